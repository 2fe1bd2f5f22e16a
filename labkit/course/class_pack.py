"""`labkit pack`: notebooks that each run alone, and a page that tells students how to open them."""

from pathlib import Path

from labkit.course.audit import audit
from labkit.course.built import stamped
from labkit.course.cells import make_notebook, without_claims
from labkit.course.pack import with_pack
from labkit.exercises import Source
from labkit.exercises.data_files import require_portable
from labkit.files import OutputFolder
from labkit.paths import SOURCES
from labkit.prose import lesson_reader

PAGE = "READ_ME_FIRST.html"
_FRAME = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>How to open the course</title>
<body style="font:17px/1.5 system-ui,sans-serif;max-width:42em;margin:2em auto;padding:0 1em">
<style>pre {{ white-space: pre-wrap; background: #8882; padding: .6em }}</style>
{}</body></html>
"""


def write_pack(sources: list[Source], folder: Path) -> list[Path]:
    """Write each source's notebook, and the page. Return their paths."""
    files = {}
    for source in sources:
        if source.path.parent != SOURCES:  # The course's own lessons are audited by its tests.
            audit(source)
            require_portable(source)
        notebook = make_notebook(source)
        notebook.cells = without_claims(notebook.cells)
        files[f"{source.name}.ipynb"] = stamped(with_pack(notebook, source))
    words = Path(__file__).with_name("assets").joinpath("class_pack.md").read_text(encoding="utf-8")
    files[PAGE] = _FRAME.format(lesson_reader(highlight=lambda *_: "").render(words)).encode()
    OutputFolder(folder, "pack").write(files)
    return [folder / name for name in files]
