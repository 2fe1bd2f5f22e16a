"""Show feedback in a notebook, as a coloured card and as plain text."""

from html import escape
from typing import Any

from IPython import get_ipython
from IPython.display import display

from labkit import style
from labkit.exercises.records import ANSWER_TYPE, SavedAnswer
from labkit.exercises.verdict import Verdict
from labkit.tutor.markup import to_html

# A word and a mark carry the meaning; colour only repeats it.
LOOKS = {
    "right": ("✓", "Right.", style.GREEN),
    "followed": ("↳", "Follows from an earlier slip.", style.ORANGE),
    "unsure": ("✗", "Not yet.", style.RED),
    "wrong": ("✗", "Not yet.", style.RED),
    "stale": ("↻", "Out of date.", style.ORANGE),
    "blank": ("○", "Not attempted.", style.GREY),
    "retired": ("–", "No longer checked.", style.GREY),
    "recorded": ("●", "Recorded.", style.BLUE),
}


def show(
    heading: str, message: str, colour: str = style.BLUE, folded: str = "", **extra: Any
) -> None:
    """Show a Markdown message as a card. `folded` is a traceback, which opens on a click."""
    body = to_html(f"**{heading}** {message}").replace("<p>", '<p style="margin:0.3em 0">')
    body = body.replace("<pre>", '<pre style="margin:0.5em 0;padding:0.5em">')
    if folded:
        body += (
            '<details><summary style="cursor:pointer">Python\'s own report</summary>'
            f'<pre style="margin:0.5em 0;padding:0.5em">{escape(folded)}</pre></details>'
        )
    _show_card(f"{heading} {message}".strip(), body, colour, **extra)


def _show_card(text: str, body: str, colour: str, **extra: Any) -> None:
    if get_ipython() is None:
        print(text)
        return
    # The tint is see-through and the text keeps the theme's colour, so it suits any theme.
    card = (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {colour};'
        f'background:{colour}1f;padding:0.3em 0.8em;max-width:52em">{body}</div>'
    )
    display({"text/html": card, "text/plain": text, **extra}, raw=True)


def show_verdict(verdict: Verdict, saved: SavedAnswer) -> None:
    """Show a verdict, and store the answer beside it."""
    mark, word, colour = LOOKS[verdict.status]
    show(f"{mark} {word}", verdict.message, colour, "", **{ANSWER_TYPE: saved})


def show_progress(heading: str, sections: dict[str, dict[str, str]]) -> None:
    """Show each section's exercises, which come as their labels and statuses."""
    text, body = heading, f"<b>{escape(heading)}</b>"
    for section, statuses in sections.items():
        labels, chips = [], []
        for label, status in statuses.items():
            mark, _, colour = LOOKS.get(status, LOOKS["blank"])
            labels.append(f"{mark} {label}")
            chips.append(
                f'<span style="display:inline-block;margin:2px;padding:0 0.5em;border-radius:4px;'
                f'border:1px solid {colour};background:{colour}33">{mark} {escape(label)}</span>'
            )
        text += f"\n{section}\n    {', '.join(labels)}"
        body += f'<div style="margin-top:0.5em">{escape(section)}<br>{" ".join(chips)}</div>'
    _show_card(text, body, style.BLUE)


def show_course(lessons: list[tuple[str, str, int, int]]) -> None:
    """Show each lesson's title and link, with how many of how many exercises are done."""
    done, count = sum(lesson[2] for lesson in lessons), sum(lesson[3] for lesson in lessons)
    text = f"The whole course: {done} of {count} done."
    body = f"<b>{text}</b>"
    for title, link, done, count in lessons:
        text += f"\n{title}: {done} of {count}"
        name = f'<a href="{escape(link)}">{escape(title)}</a>' if link else escape(title)
        body += (
            '<div style="margin-top:0.3em"><span style="display:inline-block;width:10em;'
            f'background:#8884"><span style="display:block;height:0.6em;background:{style.GREEN};'
            f'width:{done / max(count, 1):.0%}"></span></span> <span style="display:inline-block;'
            f'width:5.5em;margin-left:0.5em">{done} of {count}</span>{name}</div>'
        )
    _show_card(text, body, style.BLUE)
