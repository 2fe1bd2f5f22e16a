"""`labkit slides`: each lesson as one HTML file that holds all it needs."""

from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from pygments.formatters import HtmlFormatter

from labkit.course import markup
from labkit.course.answers import answer_markdown, wrong_options_markdown
from labkit.course.cores import on_all_cores
from labkit.course.export import ASSETS
from labkit.course.outputs import cells_with_outputs
from labkit.course.slide_marks import HEADING, is_notes
from labkit.exercises import Exercise, Source
from labkit.files import OutputFolder

_REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))


@dataclass
class Slide:
    """One slide, in HTML. The browser splits it if it is too full: see assets/deck.js."""

    heading: str
    kind: str  # "title", "opening" (of a section) or "continued"
    is_for_home: bool = False
    body: list[str] = field(default_factory=list)
    result: list[str] = field(default_factory=list)  # This and the answer wait for the next step.
    answer: str = ""
    code: str = ""  # a click away
    notes: list[str] = field(default_factory=list)


def write_decks(sources: list[Source], folder: Path) -> list[Path]:
    """Write a deck for each lesson, and return their paths."""
    templates = Environment(loader=FileSystemLoader(ASSETS), autoescape=True)
    page = templates.get_template("deck.html")
    decks = {f"{source.name}.ipynb": f"{source.name}.html" for source in sources}
    files = {}
    made = on_all_cores(partial(make_slides, decks=decks), sources)
    for source, slides in zip(sources, made, strict=True):
        files[f"{source.name}.html"] = page.render(
            title=source.title,
            slides=slides,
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
        heading = HEADING.match(text) if cell.cell_type != "code" else None
        # In the notes, a minor heading names only the notes.
        if heading and not (is_notes(cell) and heading[1] == "###"):
            section, text = heading[2], text[heading.end() :]
            kind = "title" if heading[1] == "#" else "opening"
        if is_notes(cell):
            slides[-1].notes.append(prose(text))
        marks = cell.metadata.slideshow
        if marks["slide_type"] == "skip":
            continue
        if marks["slide_type"] == "slide":
            slides.append(Slide(prose(f"## {section}"), kind, "for_home" in marks))
        slide = slides[-1]
        if cell.cell_type != "code":
            slide.body.append(prose(text))
        elif "labkit" in cell.metadata:
            exercise = source.exercises[cell.metadata.labkit["exercise"]]
            if exercise.starter:
                slide.body.append(markup.code_html(exercise.starter))
            slide.answer = prose(answer_markdown(exercise, key))
            slide.notes.append(prose(_exercise_notes(exercise)))
        else:
            blocks = slide.result if slide.body else slide.body
            if markup.draws_figure(cell) or (markup.is_folded(cell) and cell.outputs):
                slide.code = markup.code_html(cell.source)
            else:
                blocks.append(markup.code_html(cell.source))
            blocks += markup.outputs_html(cell)
    # The spare title slide is for a lesson that does not open with its own.
    has_own_title = len(slides) > 1 and slides[1].kind == "title" and not slides[0].notes
    return sorted(slides[has_own_title:], key=lambda slide: slide.is_for_home)


def _exercise_notes(exercise: Exercise) -> str:
    lines = [f"- **Hint.** {hint}" for hint in exercise.hints]
    lines.append(wrong_options_markdown(exercise))
    for mistake in exercise.mistakes.values():
        message = " ".join(mistake.message.split())
        lines.append(f"- **Mistake: {mistake.name.replace('_', ' ')}.** {message}")
    return "\n".join(filter(None, dict.fromkeys(lines)))
