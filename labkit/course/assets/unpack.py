"""The code of a packed notebook's first cell. It can use nothing but the standard library."""


def _unpack_labkit(text: str) -> None:
    import atexit
    import base64
    import io
    import shutil
    import sys
    import tempfile
    import zipfile
    from pathlib import Path

    if sys.version_info < (3, 11):  # noqa: UP036
        raise RuntimeError("This notebook needs Python 3.11 or newer. Choose another kernel.")
    if getattr(sys.modules.get("labkit"), "_packed_as", None) != hash(text):
        home = tempfile.mkdtemp(prefix="labkit-")
        atexit.register(shutil.rmtree, home, ignore_errors=True)
        zipfile.ZipFile(io.BytesIO(base64.b64decode(text))).extractall(home)
        for name in [name for name in sys.modules if name.partition(".")[0] == "labkit"]:
            del sys.modules[name]
        sys.path.insert(0, home)
        vars(__import__("labkit"))["_packed_as"] = hash(text)
    # The notebook's own data files go beside it, where its cells look for them.
    packed = Path(sys.modules["labkit"].__path__[0], "packed")
    for file in sorted(path for path in packed.glob("data/**/*") if path.is_file()):
        copy = file.relative_to(packed)
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        elif copy.read_bytes().splitlines() != file.read_bytes().splitlines():
            raise RuntimeError(
                f"This folder already has another {copy.as_posix()}. Rename or delete that file, "
                "and run this cell again."
            )
