"""`labkit start`: copy the lessons to a student's folder and open JupyterLab there."""

import json
import os
import subprocess
import sys
from pathlib import Path

from labkit.files import OutputFolder
from labkit.paths import NOTEBOOKS

# The style sheet for live slides, and defaults that a user's own settings still override.
_LAB_FILES = str(Path(__file__).with_name("assets") / "jupyterlab")


def copy_lessons(folder: Path) -> tuple[list[str], list[str]]:
    """Copy each missing lesson, without its outputs. Return the names added and those kept."""
    added, kept = {}, []
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        if os.path.lexists(folder / lesson.name):
            kept.append(lesson.name)
            continue
        notebook = json.loads(lesson.read_text(encoding="utf-8"))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        # Without the build's mark, `labkit build` will never replace a student's copy either.
        notebook["metadata"].pop("labkit", None)
        added[lesson.name] = f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()
    OutputFolder(folder, "start").write(added, unlisted=added)  # they are the student's from now on
    return list(added), kept


def launch(folder: Path) -> int:
    """Run JupyterLab in `folder`, with its token and on loopback, until it is shut down."""
    first = min(lesson.name for lesson in NOTEBOOKS.glob("*.ipynb"))
    is_new = not (folder / ".ipynb_checkpoints").exists()
    command = [
        *[sys.executable, "-m", "jupyterlab"],
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab{f'/tree/{first}' if is_new else ''}",
        "--custom-css",
        f"--ServerApp.tornado_settings={ {'static_custom_path': [_LAB_FILES]}!r}",
        f"--LabApp.app_settings_dir={_LAB_FILES}",
        # JupyterLab would otherwise ask the network for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        # Some containers have no other user.
        "--allow-root",
    ]
    with subprocess.Popen(command, cwd=folder) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab gets the same Ctrl-C, and asks before it stops
