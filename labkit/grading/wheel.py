"""Pack the installed labkit into a wheel, with no need of a checkout or a build tool."""

import base64
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import labkit
from labkit.paths import DATASETS, NOTEBOOKS

_DISTRIBUTION = "regression_classification_course"
_WHEEL = "Wheel-Version: 1.0\nGenerator: labkit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def make_wheel(leave_out: Path) -> tuple[str, bytes]:
    """The wheel's name and bytes. It has the code and the data; lessons hold keys, and stay out."""
    installed = distribution(_DISTRIBUTION)
    stem = f"{_DISTRIBUTION}-{installed.version}"
    files = {}
    for prefix, folder in [("labkit", Path(labkit.__path__[0])), ("labkit/datasets", DATASETS)]:
        for path in sorted(folder.resolve().rglob("*")):
            is_secret = path == leave_out or path.is_relative_to(NOTEBOOKS)
            if path.is_file() and not is_secret and "__pycache__" not in path.parts:
                files[f"{prefix}/{path.relative_to(folder.resolve()).as_posix()}"] = (
                    path.read_bytes()
                )
    for file in installed.files or []:
        is_about = file.parts[0].endswith(".dist-info")
        if is_about and file.parts[1] in ("METADATA", "entry_points.txt", "licenses"):
            files[file.as_posix()] = file.read_binary()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{stem}.dist-info/RECORD"] = "".join([*record, f"{stem}.dist-info/RECORD,,\n"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def zipped(files: dict[str, bytes]) -> bytes:
    """A zip in which scripts are executable, even if it is made on Windows."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
