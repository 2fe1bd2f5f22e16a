"""Open the course with nothing installed but Python.

    python course.py            open the lessons in JupyterLab
    python course.py test       run the tests
    python course.py COMMAND    any labkit command, such as pack, grade or slides

The first run installs what a student needs, and an instructor's first command fetches the rest.
Only those runs need a network.
"""

import hashlib
import importlib.util
import io
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
FOR_STUDENTS = """
    ipython ipywidgets jupyterlab matplotlib numpy pandas patsy pillow scikit-learn scipy seaborn
    statsmodels
""".split()  # noqa: SIM905
LEVELS = ["student", "instructor", "test"]  # Each has all that the one before it has.
# Windows allows paths of 259 characters. The libraries' own take 162, and need room to grow.
LONGEST_ROOT = 70


def environment_folder() -> Path:
    """The folder .venv, unless its paths would be too long for Windows."""
    own = ROOT / ".venv"
    if os.name != "nt" or len(str(ROOT)) <= LONGEST_ROOT or any(own.glob("installed-*")):
        return own
    name = hashlib.sha256(os.fsencode(ROOT)).hexdigest()[:8]
    return Path(os.environ.get("LOCALAPPDATA", Path.home()), "labkit", name)


VENV = environment_folder()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(level: str) -> None:
    """Install what `level` needs, unless this version of it is installed already."""
    # A moved folder, another Python or changed requirements each need a new install.
    state = ascii((ROOT, sys.version_info[:2])).encode() + (ROOT / "pyproject.toml").read_bytes()
    version = hashlib.sha256(state).hexdigest()[:16]
    stamps = [VENV / f"installed-{version}-{each}" for each in LEVELS[LEVELS.index(level) :]]
    if any(stamp.exists() for stamp in stamps) and PYTHON.exists():
        return
    print(f"Installing the {level}'s libraries into {VENV}. This happens once.", flush=True)
    # Debian and Ubuntu ship Python without the part that puts pip into a new environment.
    has_ensurepip = importlib.util.find_spec("ensurepip") is not None
    if not has_ensurepip and importlib.util.find_spec("pip") is None:
        sys.exit("This Python has no pip. Run `sudo apt install python3-venv`, then try again.")
    if not PYTHON.exists():
        venv.create(VENV, with_pip=has_ensurepip, symlinks=os.name != "nt", clear=True)
    pip = [PYTHON, "-m", "pip"]
    pip = pip if has_ensurepip else [sys.executable, "-m", "pip", "--python", PYTHON]
    # Compiling every file would take as long again. Python compiles those that are used.
    pip += ["install", "--no-compile", "--disable-pip-version-check"]
    # uv is several times faster. It must copy, since a OneDrive folder refuses hard links.
    uv = [PYTHON, "-m", "uv", "pip", "install", "--link-mode=copy", "--system-certs"]
    if run([*pip, "--quiet", "uv>=0.14"], ROOT) or run([*uv, *wanted(level)], ROOT):
        print("Trying pip, which is slower but knows any mirror that you have set.", flush=True)
        if run([*pip, *wanted(level)], ROOT):
            sys.exit("The install failed. Check your network and the message above, and try again.")
    make_labkit_importable()
    stamps[0].touch()


def wanted(level: str) -> list:
    import tomllib

    if level != "student":
        return ["--editable", ".[test]" if level == "test" else "."]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [line for line in project["dependencies"] if re.split("[<>=;]", line)[0] in FOR_STUDENTS]


def make_labkit_importable() -> None:
    """Windows reads a .pth file in its own encoding, so a folder such as José is spelt in ASCII."""
    for folder in [*VENV.glob("Lib/site-packages"), *VENV.glob("lib/*/site-packages")]:
        for path in [folder / "labkit.pth", *folder.glob("*regression_classification*.pth")]:
            path.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def run(command: list, folder: "Path | None" = None) -> int:
    """Run a command to its end. It gets any Ctrl-C itself, and decides when to stop."""
    # macOS may mark .pth files as hidden, and Python then skips them.
    paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": paths, "LABKIT_COMMAND": "python course.py"}
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is the first thing an old Python meets
        sys.exit("The course needs Python 3.11 or newer. Get it from python.org, then try again.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pipe on Windows cannot spell every path.
    if arguments[:1] == ["test"]:
        install("test")
        return run([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], ROOT)
    is_students = not arguments or arguments[0] in ("start", "-h", "--help")
    install("student" if is_students else "instructor")
    return run([PYTHON, "-m", "labkit", *(arguments or ["start", ROOT / "my-course"])])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to go on.")
