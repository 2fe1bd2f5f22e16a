"""Open the course with nothing installed but Python.

    python course.py            open the lessons in JupyterLab
    python course.py test       run the tests
    python course.py COMMAND    any labkit command, such as grade or slides

The first run installs the course into the folder .venv, and needs a network. Later runs do not.
"""

import hashlib
import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install the course, unless this version of it is installed already."""
    # A moved folder, another Python or changed requirements each need a new install.
    state = f"{ROOT} {sys.version_info[:2]}".encode() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{hashlib.sha256(state).hexdigest()[:16]}{extras}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing the course into .venv. This takes a few minutes, once.", flush=True)
    # Debian and Ubuntu ship Python without the part that puts pip into a new environment.
    has_ensurepip = importlib.util.find_spec("ensurepip") is not None
    if not has_ensurepip and importlib.util.find_spec("pip") is None:
        sys.exit("This Python has no pip. Run `sudo apt install python3-venv`, then try again.")
    if not PYTHON.exists():
        venv.create(VENV, with_pip=has_ensurepip, symlinks=os.name != "nt", clear=True)
    pip = (
        [PYTHON, "-m", "pip"]
        if has_ensurepip
        else [sys.executable, "-m", "pip", "--python", PYTHON]
    )
    if run([*pip, "install", "--quiet", "--editable", f".{extras}"], ROOT):
        sys.exit("The install failed. Check your network and the message above, then try again.")
    stamp.touch()


def run(command: list, folder: "Path | None" = None) -> int:
    """Run a command to its end. It gets any Ctrl-C itself, and decides when to stop."""
    with subprocess.Popen(command, cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is the first thing an old Python meets
        sys.exit("The course needs Python 3.11 or newer. Get it from python.org, then try again.")
    if arguments[:1] == ["test"]:
        install("[test]")
        return run([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], ROOT)
    install("")
    return run([PYTHON, "-m", "labkit", *(arguments or ["start", ROOT / "my-course"])])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
