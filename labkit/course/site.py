"""`labkit site`: the lessons and the reference pages as a static website, built by Sphinx."""

import io
import posixpath
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from labkit.course import markup
from labkit.course.answers import answer_markdown, wrong_options_markdown
from labkit.course.cores import on_all_cores
from labkit.course.export import ASSETS
from labkit.course.outputs import cells_with_outputs
from labkit.exercises import Exercise, Key, Source
from labkit.files import OutputFolder
from labkit.paths import DATASETS, DOCS
from labkit.prose import mathml

REFERENCE = ["studying", "glossary", "formulas", "r-to-python", "api", "explorers", "data"]

_SETTINGS = {
    "project": "Regression and classification",
    "html_title": "Regression and classification",
    "extensions": ["myst_parser", __name__],
    "myst_enable_extensions": ["dollarmath", "strikethrough"],
    "myst_dmath_allow_digits": False,
    "myst_dmath_double_inline": True,
    "myst_fence_as_directive": ["math"],
    "myst_heading_anchors": 4,
    "suppress_warnings": ["myst.header", "myst.strikethrough", "misc.highlighting_failure"],
    "html_math_renderer": "mathml",
    "html_theme": "furo",
    "html_static_path": [str(ASSETS / name) for name in ("site.css", "frames.css", "frames.js")],
    "html_css_files": ["site.css", "frames.css"],
    "html_js_files": ["frames.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    # A browser may not fetch a page's text from a file: address.
    "html_show_search_summary": False,
}


def write_site(sources: list[Source], folder: Path) -> Path:
    """Write the site, and return the path of its front page."""
    # Pages keep the places that they have in the course's own folder, so their links still hold.
    places = [f"notebooks/{source.name}.md" for source in sources]
    lessons = dict(zip(places, on_all_cores(_lesson_page, sources), strict=True))
    reference = _read([DOCS / f"{name}.md" for name in REFERENCE])
    cards = _read(sorted(DATASETS.glob("*.md")))
    contents = {"Lessons": lessons, "Reference": reference, "Data cards": cards}
    pages = lessons | reference | cards | {"index.md": _front_page(contents)}
    with tempfile.TemporaryDirectory() as scratch:
        texts, html = Path(scratch, "texts"), Path(scratch, "html")
        for name, text in pages.items():
            (texts / name).parent.mkdir(parents=True, exist_ok=True)
            linked = markup.relink(text, partial(_address, pages, name))
            (texts / name).write_text(linked, encoding="utf-8")
        with patch_docutils(), docutils_namespace():
            cache, quiet = Path(scratch, "cache"), io.StringIO()
            Sphinx(texts, None, html, cache, "html", _SETTINGS, quiet, sys.stderr).build()
        paths = [path for path in html.rglob("*") if path.is_file()]
        files = {path.relative_to(html).as_posix(): path.read_bytes() for path in paths}
    # Without this file, GitHub Pages leaves out the _static folder.
    OutputFolder(folder, "site").write(files | {".nojekyll": b""}, tidy=["**/*"])
    return folder / "index.html"


def _read(paths: list[Path]) -> dict[str, str]:
    return {f"{p.parent.name}/{p.name}": p.read_text(encoding="utf-8") for p in paths if p.exists()}


def _address(pages: dict[str, str], here: str, link: str) -> str | None:
    link = link.replace(".ipynb", ".md")
    target = posixpath.normpath(posixpath.join(posixpath.dirname(here), link))
    return link if target in pages else None


def _front_page(contents: dict[str, dict[str, str]]) -> str:
    parts = [(ASSETS / "front_page.md").read_text(encoding="utf-8")]
    for caption, pages in contents.items():
        names = "\n".join(pages)
        parts.append(f"```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n{names}\n```")
    return "\n\n".join(parts)


def _lesson_page(source: Source) -> str:
    parts, key = [], source.key()
    for cell in cells_with_outputs(source):
        if cell.cell_type != "code":
            parts.append(cell.source)
        elif "labkit" in cell.metadata:
            parts += _answer(source.exercises[cell.metadata.labkit["exercise"]], key)
        elif cell.source.strip() != "lab.progress()":
            parts += _code(cell)
    if not any(part.startswith("# ") for part in parts):
        parts.insert(0, f"# {source.title}")
    return markup.with_images("\n\n".join(parts), source)


def _code(cell: NotebookNode) -> list[str]:
    code = f"`````python\n{cell.source}\n`````"
    # Long plotting code is seldom the point, so the reader opens it if they want it.
    if markup.is_folded(cell) or (markup.draws_figure(cell) and cell.source.count("\n") > 12):
        code = _folded(
            "code", "Code for this figure" if markup.draws_figure(cell) else "Code", code
        )
    return [code, *(f"`````{{raw}} html\n{html}\n`````" for html in markup.outputs_html(cell))]


def _answer(exercise: Exercise, key: Key) -> list[str]:
    parts = [f"```python\n{exercise.starter}\n```"] if exercise.starter else []
    for number, hint in enumerate(exercise.hints, start=1):
        parts.append(_folded("hint-text", f"Hint {number}", hint))
    answer = [answer_markdown(exercise, key), wrong_options_markdown(exercise)]
    return [*parts, _folded("answer", "Answer", "\n\n".join(answer))]


def _folded(kind: str, summary: str, markdown: str) -> str:
    return f'<details class="{kind}"><summary>{summary}</summary>\n\n{markdown}\n\n</details>'


def setup(sphinx: Sphinx) -> None:
    """Sphinx calls this. Its own way of showing maths loads a script from the network."""

    def write_maths(writer: Any, node: nodes.Element) -> None:
        is_block = isinstance(node, nodes.math_block)
        maths = mathml(node.astext(), is_block)
        writer.body.append(f'<span class="formula">{maths}</span>' if is_block else maths)
        raise nodes.SkipNode

    sphinx.add_html_math_renderer("mathml", (write_maths, None), (write_maths, None))
