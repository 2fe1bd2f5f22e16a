#!/usr/bin/env bash
# Takes and grades the course with Windows's own Python, under Wine. See docs/development.md.
set -euo pipefail
cd "$(dirname "$0")/../.."

for program in git micromamba wine wineserver; do
    command -v "$program" >/dev/null || { echo "This needs $program on the path." >&2; exit 1; }
done

scratch=$(mktemp -d)
export WINEPREFIX="$scratch/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
# Without the debugger, a crash ends its process instead of waiting at a dialogue that nobody sees.
export WINEDLLOVERRIDES="winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d"
# numpy calls crealf, which Wine 8's C runtime lacks. Microsoft's own comes with this Python.
WINEDLLOVERRIDES+=";ucrtbase=n,b"
# Wine names the home folder after this. Its code page, 1252, has é but no Ł.
export USER="José Łącki"
unset PYTHONPATH PYTHONHOME PYTHONUTF8 PYTHONIOENCODING PYTHONDONTWRITEBYTECODE DISPLAY

finish() {
    status=$?
    wineserver --kill || true  # This reaches only the processes of our own WINEPREFIX.
    if [ "$status" = 0 ]; then
        rm -rf "$scratch"
    else
        echo "Failed. The files are in $scratch" >&2
    fi
}
trap finish EXIT

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# Python under Wine needs pipes for its streams. The limit turns a hang into a failure.
windows() { : | timeout "${STEP_SECONDS:-1200}" wine "$@" 2>&1 | cat; }

step "Windows's Python, and the course where Extract All leaves it"
windows wineboot --init
drive="$WINEPREFIX/drive_c"
find "$drive/users" -type l -delete  # Wine links Downloads and the like to your real home folder.
micromamba create --quiet --yes --prefix "$drive/Python" --platform win-64 \
    --override-channels --channel conda-forge python=3.11
name=regression-and-classification-in-python-main
course="$drive/users/$USER/Downloads/$name/$name"
mkdir -p "$course"
git archive "${1:-HEAD}" | tar -x -C "$course"
cd "$course"

# Libraries written in Rust get their random bytes from a DLL that Wine 8 lacks. This one has no
# code, and only forwards that call to its older equivalent.
cat >"$drive/forward.py" <<'FORWARD'
import struct
from pathlib import Path

dll = Path("C:/windows/system32/bcryptprimitives.dll")
names = [dll.name.encode(), b"ProcessPrng", b"advapi32.SystemFunction036"]
base, size = 0x1000, 0x200  # where the one section lies in memory, and its length
own, export, target = (base + 64 + 32 * place for place in range(3))
table = struct.pack("<12x7I", own, 1, 1, 1, base + 40, base + 44, base + 48)
table += struct.pack("<2I16x32s32s32s", target, export, *names)
head = struct.pack("<2s58xI4s2H12x2H", b"MZ", 64, b"PE", 0x8664, 1, 240, 0x2022)
head += struct.pack("<H22xQ2IH6xH6x", 0x20B, 0x1_7000_0000, base, size, 6, 6)
head += struct.pack("<2I4x2H36x3I120x", 2 * base, size, 3, 0x140, 16, base, size)
head += struct.pack("<8s4I12xI", b".edata", size, base, size, size, 0x4000_0040)
if not dll.exists():
    dll.write_bytes(head.ljust(size, b"\0") + table.ljust(size, b"\0"))
FORWARD
windows "$drive/Python/python.exe" 'C:\forward.py'

# Under Wine 8, a pipe can report an empty message that a read then waits for in vain. Python's
# process pools wake themselves with such messages, and hang with or without labkit.
sed -i 's/send_bytes(b"")/send_bytes(b"x")/' "$drive/Python/Lib/concurrent/futures/process.py"

# Wine shows this machine's files as drive Z.
[[ ${PIP_CERT:-} != /* ]] || export PIP_CERT="Z:$PIP_CERT"
[[ ${PIP_FIND_LINKS:-} != /* ]] || export PIP_FIND_LINKS="Z:$PIP_FIND_LINKS"

cat >"$drive/checks.py" <<'PYTHON'
"""Each function is one check. It runs in the course's environment, without course.py."""

import copy
import csv
import json
import os
import runpy
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from importlib.util import cache_from_source
from pathlib import Path

ROOT = Path.cwd()
MAX_PATH = 259
LESSON, HOMEWORK = "01_simple_regression", "hw01_simple_regression"
CLASS_SIZE = 25


def paths():
    """Wine has no limit on paths, so they are measured. Any module may come to be compiled."""
    files = [str(path) for path in Path(sys.prefix).rglob("*")]
    files += [cache_from_source(file) for file in files if file.endswith(".py")]
    longest = max(files, key=len)
    inside = os.path.join(".venv", os.path.relpath(longest, sys.prefix))
    room = MAX_PATH - len(os.sep + inside)
    allowed = runpy.run_path("course.py")["LONGEST_ROOT"]
    print(f"The longest path has {len(longest)} characters: {longest!a}")
    print(f"That leaves {room} for the course's folder, and LONGEST_ROOT is {allowed}.")
    assert len(longest) <= MAX_PATH and allowed <= room


def imports():
    code = "import labkit; print(ascii(labkit.__file__))"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT.anchor, text=True)
    assert found.strip() == ascii(str(ROOT / "labkit" / "__init__.py")), found


def solved(path, name):
    """A student's notebook, with the solutions typed in."""
    import nbformat

    from labkit.course.cells import make_notebook
    from labkit.exercises import Source, find_source

    notebook = nbformat.read(path, 4)
    solutions = answer_cells(make_notebook(Source(find_source(name)), solved=True).cells)
    for exercise, cell in answer_cells(notebook.cells).items():
        cell.source = solutions[exercise].source
    return notebook


def answer_cells(cells):
    from labkit.worked import exercise_of

    return {exercise_of(c): c for c in cells if c.cell_type == "code" and exercise_of(c)}


def run(notebook, folder):
    from nbclient import NotebookClient

    NotebookClient(notebook, timeout=300, startup_timeout=300).execute(cwd=str(folder))


def lesson():
    import matplotlib

    matplotlib.use("agg")  # The key draws too, and this Python has no Tk.
    from labkit.course.build import saved_answers
    from labkit.exercises import Source, find_source

    notebook = solved(ROOT / "my-course" / f"{LESSON}.ipynb", LESSON)
    run(notebook, ROOT / "my-course")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    complaints = [output.text for output in outputs if output.get("name") == "stderr"]
    assert not complaints, complaints
    figures = sum("image/png" in output.get("data", {}) for output in outputs)
    key, answers = Source(find_source(LESSON)).key(), saved_answers(notebook)
    verdicts = {name: key.judge(name, answer).status for name, answer in answers.items()}
    assert figures and verdicts.keys() == answer_cells(notebook.cells).keys()
    assert set(verdicts.values()) <= {"right", "recorded"}, verdicts
    print(f"{figures} figures were drawn, and all {len(verdicts)} answers were accepted.")


def jupyterlab():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex()
    settings = {"JUPYTER_PORT": str(port), "JUPYTER_PORT_RETRIES": "0", "JUPYTER_TOKEN": token}
    config = Path.home() / ".jupyter" / "jupyter_server_config.json"
    config.parent.mkdir(exist_ok=True)
    config.write_text(json.dumps({"LabApp": {"open_browser": False}}))
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(path, data=None):
        headers = {"Authorization": f"token {token}"}
        request = urllib.request.Request(f"http://127.0.0.1:{port}/{path}", data, headers)
        with opener.open(request, timeout=120) as response:
            return response.read()

    # With no arguments, as a student types it.
    server = subprocess.Popen([sys._base_executable, "course.py"], env=os.environ | settings)
    while True:
        assert server.poll() is None, "JupyterLab stopped."
        try:
            ask("api/status")
            break
        except OSError:
            time.sleep(1)
    assert b"JupyterLab" in ask("lab")
    assert json.loads(ask(f"api/contents/{LESSON}.ipynb"))["content"]["cells"]
    ask("api/shutdown", b"")
    assert server.wait(120) == 0
    print("JupyterLab served its page and a lesson, and shut down.")


def solve():
    """Each student has their own ID, and every third gets a one-point exercise wrong."""
    import nbformat

    handout, notebooks = solved(ROOT / "release" / f"{HOMEWORK}.ipynb", HOMEWORK), []
    for number in range(CLASS_SIZE):
        notebooks.append(notebook := copy.deepcopy(handout))
        for cell in notebook.cells:
            cell.source = cell.source.replace('student_id=""', f'student_id="{1000 + number}"')
        if number % 3 == 0:
            wrong = 'late_by = 1234.5\n\nlab.check("late_by", late_by)'
            answer_cells(notebook.cells)["late_by"].source = wrong
    # They share one kernel, which is slow to start, and it is emptied for each.
    together = nbformat.v4.new_notebook(metadata=handout.metadata)
    for notebook in notebooks:
        together.cells += [*notebook.cells, nbformat.v4.new_code_cell("%reset -f")]
    (folder := ROOT / "class").mkdir()
    run(together, folder)
    for number, notebook in enumerate(notebooks):
        nbformat.write(notebook, folder / f"Zoë Łącka {1000 + number}.ipynb")


def marks():
    with open("marks/grades.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert sorted(int(row["student_id"]) - 1000 for row in rows) == list(range(CLASS_SIZE))
    for row in rows:
        lost = (int(row["student_id"]) - 1000) % 3 == 0
        assert row["status"] == "graded" and "Zoë Łącka" in row["student"], row
        assert float(row["score"]) == float(row["out_of"]) - lost, row
        assert Path("marks", row["feedback"]).is_file(), row
    print(f"All {len(rows)} marks are right, with {os.cpu_count()} cores.")


assert sys.platform == "win32" and not sys.flags.utf8_mode and ROOT.is_relative_to(Path.home())
globals()[sys.argv[1]]()
PYTHON

course() { windows "$drive/Python/python.exe" course.py "$@"; }
check() { windows "$drive/users/$USER"/AppData/Local/labkit/*/Scripts/python.exe 'C:\checks.py' "$1"; }

step "The student's install"
course start --no-launch
check paths
check imports

step "A lesson in a kernel"
check lesson

step "JupyterLab"
check jupyterlab

step "The instructor's install, and a handout"
course release hw01_simple_regression --out release
check paths
check imports

step "A class solves the handout"
check solve

step "Grading"
course grade hw01_simple_regression class --saved --out marks
check marks

step "Passed"
