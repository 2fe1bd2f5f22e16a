"""Decide which cells are slides, which are speaker notes, and which are left for home."""

import re

from nbformat import NotebookNode

from labkit.exercises import Source

HEADING = re.compile(r"\A\s*(#{1,3}) (.+)")

# Minutes, by rule of thumb. All but the first come on top of their slide's own time.
_SLIDE, _QUESTION, _EXERCISE, _EXPLORER = 1.25, 1, 3, 2


def mark_slides(cells: list[NotebookNode]) -> None:
    """Write the slide metadata that live presenting and exported decks both read.

    A Markdown cell tagged `slide`, or an exercise's prompt, starts a slide. The next code cell
    joins it, and each further code cell has a slide of its own. Other Markdown is speaker notes.
    The tag `home` marks a slide, or from a heading its whole section, as no part of the lecture.
    """
    has_room, is_home, home_level = False, False, 0
    for cell in cells:
        tags = set(cell.metadata.get("tags", []))
        if cell.cell_type != "code" and (heading := HEADING.match(cell.source)):
            level = len(heading[1])
            if not home_level or level <= home_level:
                home_level = level if "home" in tags else 0
        if {"skip", "claims"} & tags or is_notes(cell):
            kind = "skip"
        elif cell.cell_type == "code":
            joins = has_room and not {"slide", "home"} & tags
            kind, has_room = "fragment" if joins else "slide", False
        else:
            kind, has_room = "slide", True
        if kind == "slide":
            is_home = bool(home_level) or "home" in tags
        for_home = {"for_home": True} if is_home and kind == "slide" else {}
        cell.metadata["slideshow"] = {"slide_type": kind} | for_home


def is_notes(cell: NotebookNode) -> bool:
    """Whether a cell is prose for the speaker and the reader, and not for the screen."""
    is_tagged = {"slide", "skip"} & set(cell.metadata.get("tags", []))
    return cell.cell_type != "code" and not is_tagged and "labkit" not in cell.metadata


def lecture_minutes(cells: list[NotebookNode], source: Source) -> float:
    """Roughly how long the slides take, without those for home."""
    minutes, is_home = 0.0, False
    for cell in cells:
        marks = cell.metadata.slideshow
        if marks["slide_type"] == "slide":
            is_home = "for_home" in marks
            minutes += _SLIDE * (not is_home)
        if is_home or marks["slide_type"] == "skip" or cell.cell_type != "code":
            continue
        if "labkit" in cell.metadata:
            is_question = source.exercises[cell.metadata.labkit["exercise"]].options
            minutes += _QUESTION if is_question else _EXERCISE
        elif "explore." in cell.source:
            minutes += _EXPLORER
    return minutes
