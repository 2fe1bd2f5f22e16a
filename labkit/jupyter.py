"""Open JupyterLab in a folder: a student's lessons, or an instructor's marks."""

import os
import subprocess
import sys
from pathlib import Path

# The extension for live slides, and defaults that a user's own settings still override.
_LAB_FILES = str(Path(__file__).parent / "course" / "assets" / "jupyterlab")
_KERNEL_START = str(Path(__file__).parent / "tutor" / "kernel_start.py")


def launch(folder: Path, notebook: str = "") -> int:
    """Run JupyterLab in `folder`, with its token and on loopback, until it is shut down."""
    command = [
        *[sys.executable, "-m", "jupyterlab"],
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab{f'/tree/{notebook}' if notebook else ''}",
        "--ServerApp.contents_manager_class=labkit.course.contents.Contents",
        f"--LabApp.extra_labextensions_path={_LAB_FILES}",
        f"--LabApp.app_settings_dir={_LAB_FILES}",
        # JupyterLab would otherwise ask the network for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        # Some containers have no other user.
        "--allow-root",
    ]
    startup = {"PYTHONSTARTUP": _KERNEL_START}
    if os.environ.get("PYTHONSTARTUP", _KERNEL_START) != _KERNEL_START:
        startup["LABKIT_OWN_STARTUP"] = os.environ["PYTHONSTARTUP"]
    with subprocess.Popen(command, cwd=folder, env=os.environ | startup) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab gets the same Ctrl-C, and asks before it stops
