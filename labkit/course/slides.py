"""`labkit slides`: each lesson as one HTML file that holds all it needs."""

import re
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from labkit.course import markup
from labkit.course.export import ASSETS
from labkit.course.outputs import cells_with_outputs
from labkit.course.slide_marks import is_notes
from labkit.exercises import Exercise, Source
from labkit.files import OutputFolder

_HEADING = re.compile(r"\A\s*(#{1,3}) (.+)")
_REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))


@dataclass
class Slide:
    """One slide, in HTML. The browser splits it if it is too full: see assets/deck.js."""

    heading: str
    kind: str  # "title", "opening" (of a section) or "continued"
    body: list[str] = field(default_factory=list)
    answer: str = ""
    notes: list[str] = field(default_factory=list)


def write_decks(sources: list[Source], folder: Path) -> list[Path]:
    """Write a deck for each lesson, and return their paths."""
    templates = Environment(loader=FileSystemLoader(ASSETS), autoescape=True)
    page = templates.get_template("deck.html")
    decks = {f"{source.name}.ipynb": f"{source.name}.html" for source in sources}
    files = {}
    for source in sources:
        files[f"{source.name}.html"] = page.render(
            title=source.title,
            slides=make_slides(source, decks),
            code_colours=HtmlFormatter(style="default").get_token_style_defs("pre"),
            reveal_url=lambda name: markup.data_url(_REVEAL / name),
            reveal_text=lambda name: (_REVEAL / name).read_text(encoding="utf-8"),
        ).encode("utf-8")
    OutputFolder(folder, "slides").write(files)
    return [folder / name for name in files]


def make_slides(source: Source, decks: dict[str, str]) -> list[Slide]:
    """The slides of a lesson. `decks` gives the deck to which a link to each notebook leads."""

    def prose(markdown: str) -> str:
        return markup.prose_html(markup.relink(markup.with_images(markdown, source), decks.get))

    slides = [Slide(prose(f"## {source.title}"), "title")]
    section, key = source.title, source.key()
    for cell in cells_with_outputs(source):
        text, kind = cell.source, "continued"
        heading = _HEADING.match(text) if cell.cell_type != "code" else None
        # In the notes, a minor heading names only the notes.
        if heading and not (is_notes(cell) and heading[1] == "###"):
            section, text = heading[2], text[heading.end() :]
            kind = "title" if heading[1] == "#" else "opening"
        if is_notes(cell):
            slides[-1].notes.append(prose(text))
        if cell.metadata.slideshow["slide_type"] == "skip":
            continue
        if cell.metadata.slideshow["slide_type"] == "slide":
            slides.append(Slide(prose(f"## {section}"), kind))
        slide = slides[-1]
        if cell.cell_type != "code":
            slide.body.append(prose(text))
        elif "labkit" in cell.metadata:
            exercise = source.exercises[cell.metadata.labkit["exercise"]]
            slide.answer = prose(markup.answer_markdown(exercise, key))
            slide.notes.append(prose(_exercise_notes(exercise)))
        else:
            slide.body += _code_blocks(cell)
    # The spare title slide is for a lesson that does not open with its own.
    has_own_title = len(slides) > 1 and slides[1].kind == "title" and not slides[0].notes
    return slides[1:] if has_own_title else slides


def _code_blocks(cell: NotebookNode) -> list[str]:
    code = [] if markup.draws_figure(cell) else [markup.code_html(cell.source)]
    return code + markup.outputs_html(cell)


def _exercise_notes(exercise: Exercise) -> str:
    lines = [f"- **Hint.** {hint}" for hint in exercise.hints]
    lines.append(markup.wrong_options_markdown(exercise))
    for mistake in exercise.mistakes.values():
        message = " ".join(mistake.message.split())
        lines.append(f"- **Mistake: {mistake.name.replace('_', ' ')}.** {message}")
    return "\n".join(filter(None, dict.fromkeys(lines)))
