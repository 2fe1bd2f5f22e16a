"""Turn a lesson's prose, maths and outputs into markup that needs no network."""

import base64
import io
import mimetypes
import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from urllib.parse import unquote

from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from labkit.exercises import Source
from labkit.prose import lesson_reader

SLIDER = "text/vnd.labkit.slider"  # an output's frames, as HTML

_IMAGE = re.compile(r"(!\[[^\]]*\]\()(?!\w+:)([^)\s]+)")
_FILE_LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\((?!\w+:)([^)#\s]+\.(?:md|ipynb|py|csv))(#[^)]*)?\)")


def code_html(code: str) -> str:
    """Python code, coloured. Its width is noted, so that a long line can be set smaller."""
    coloured = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    columns = max(len(line) for line in code.split("\n"))
    return f'<pre style="--columns:{columns}"><code>{coloured}</code></pre>'


def _fence_html(code: str, language: str, _: str) -> str:
    return code_html(code) if language == "python" else ""  # "" leaves it plain


_MARKDOWN = lesson_reader(highlight=_fence_html)


def prose_html(markdown: str) -> str:
    """Markdown with maths, as JupyterLab reads it."""
    return _MARKDOWN.render(markdown)


def data_url(path: Path) -> str:
    """A file's content as an address, so that a page can carry the file inside it."""
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode('ascii')}"


def with_images(markdown: str, source: Source) -> str:
    """Put the pictures that the prose takes from beside the notebook into the text itself."""
    folder = source.folder
    return _IMAGE.sub(lambda image: image[1] + data_url(folder / unquote(image[2])), markdown)


def relink(markdown: str, address_of: Callable[[str], str | None]) -> str:
    """Point each link to a file at its exported page. Where there is none, keep only the words."""

    def replace(link: re.Match[str]) -> str:
        address = address_of(unquote(link[2]))
        return f"[{link[1]}](<{address}{link[3] or ''}>)" if address else link[1]

    return _FILE_LINK.sub(replace, markdown)


def draws_figure(cell: NotebookNode) -> bool:
    """Whether a code cell has a picture among its outputs."""
    return any("image/png" in output.get("data", {}) for output in cell.outputs)


def is_folded(cell: NotebookNode) -> bool:
    return "folded" in cell.metadata.get("tags", [])


def outputs_html(cell: NotebookNode) -> list[str]:
    """One element for each output of a code cell."""
    return [_output_html(out, cell) for out in cell.outputs if out.get("name") != "stderr"]


def figure_html(png: bytes, alt: str, width: int | None = None) -> str:
    width = width or Image.open(io.BytesIO(png)).width
    return (
        f'<figure><img src="data:image/png;base64,{base64.b64encode(png).decode("ascii")}" '
        f'alt="{escape(alt)}" style="--width:{width}px"></figure>'
    )


def _output_html(output: NotebookNode, cell: NotebookNode) -> str:
    data = output.get("data", {})
    text = strip_ansi(output.get("text") or data.get("text/plain", "")).strip("\n")
    if SLIDER in data:
        return str(data[SLIDER])
    if "image/png" in data:
        width = output.metadata.get("image/png", {}).get("width")  # set by retina figures
        alt = cell.metadata.get("alt", text)
        return figure_html(base64.b64decode(data["image/png"]), alt, width)
    if "text/html" in data:
        content = data["text/html"]
    elif "image/svg+xml" in data:
        content = data["image/svg+xml"]
    elif "text/markdown" in data or "text/latex" in data:
        content = prose_html(data.get("text/markdown") or data["text/latex"])
    else:
        content = f"<pre>{escape(text)}</pre>"
    return f'<div class="output">{content}</div>'
