"""Keep the links between lessons pointing at the student's own copies."""

import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from labkit.worked import Cell, link

# A mended link keeps the lesson's name as its title, so that it can be mended again.
_LINK = re.compile(
    r'\]\((?P<file>[^()\s"]+\.ipynb)(?P<part>#[^()\s]*)?(?: "(?P<name>\d\d_\w+)")?\)'
)


def mend_links(cells: list[Cell], folder: Path, home_of: Callable[[str], Path | None]) -> bool:
    """Point each broken link in a notebook of `folder` at its lesson. Return whether any was."""

    def mended(found: re.Match[str]) -> str:
        name = found["name"] or found["file"].removesuffix(".ipynb")
        is_broken = (
            re.fullmatch(r"\d\d_\w+", name) and not (folder / unquote(found["file"])).exists()
        )
        if not is_broken or not (home := home_of(name)):
            return found[0]
        return f']({link(home, folder)}{found["part"] or ""} "{name}")'

    texts = [cell["source"] for cell in cells]
    for cell in (cell for cell in cells if cell["cell_type"] == "markdown"):
        cell["source"] = _LINK.sub(mended, cell["source"])
    return texts != [cell["source"] for cell in cells]


def as_built(text: str) -> str:
    """A cell's text with its links as the lesson had them."""
    return _LINK.sub(
        lambda f: f"]({f['name']}.ipynb{f['part'] or ''})" if f["name"] else f[0], text
    )
