"""Decide which cells are slides and which are speaker notes."""

from nbformat import NotebookNode


def mark_slides(cells: list[NotebookNode]) -> None:
    """Write the slide metadata that live presenting and exported decks both read.

    A Markdown cell tagged `slide`, or an exercise's prompt, starts a slide. The next code cell
    joins it, and each further code cell has a slide of its own. Other Markdown is speaker notes.

    Only three of Jupyter's slide types are used, because jupyterlab-slideshow shows a blank
    screen for "-" and "notes", and its right arrow jumps over a "subslide".
    """
    has_room = False
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if "skip" in tags or "claims" in tags or is_notes(cell):
            kind = "skip"
        elif cell.cell_type == "code":
            kind, has_room = ("fragment" if has_room and "slide" not in tags else "slide"), False
        else:
            kind, has_room = "slide", True
        cell.metadata["slideshow"] = {"slide_type": kind}


def is_notes(cell: NotebookNode) -> bool:
    """Whether a cell is prose for the speaker and the reader, and not for the screen."""
    is_tagged = {"slide", "skip"} & set(cell.metadata.get("tags", []))
    return cell.cell_type != "code" and not is_tagged and "labkit" not in cell.metadata
