"""The notebook that a kernel belongs to, as it was last saved."""

import os
import re
from pathlib import Path
from typing import Any

from labkit import worked
from labkit.worked import Worked


def own_notebook(variables: dict[str, Any], name: str = "") -> Worked | None:
    """Jupyter and VS Code say which file it is. After a rename, it is the newest of that lesson."""
    for told in (variables.get("__vsc_ipynb_file__"), os.environ.get("JPY_SESSION_NAME")):
        # A session's name may be relative to the server's folder, and not to the kernel's.
        for path in [Path(told), Path(Path(told).name)] if told else []:
            if (notebook := worked.read(path)) and name in ("", notebook.name):
                return notebook
    newest_first = sorted(Path().glob("*.ipynb"), key=lambda path: -path.lstat().st_mtime)
    notebooks = map(worked.read, newest_first if name else [])
    return next((notebook for notebook in notebooks if notebook and notebook.name == name), None)


def labels_in(notebook: Worked) -> dict[str, str]:
    """Each exercise's label on the page. An earlier edition may number them otherwise."""
    return {
        worked.exercise_of(cell): label[1]
        for cell in notebook.cells
        if (label := re.match(r"\*\*((?:Exercise|Question) \d+)", cell["source"]))
        and worked.exercise_of(cell)
    }
