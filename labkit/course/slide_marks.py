"""Decide which cells are slides and which are speaker notes."""

from nbformat import NotebookNode


def mark_slides(cells: list[NotebookNode]) -> None:
    """Write the standard slide metadata, which live presenting and exported decks both read.

    A Markdown cell tagged `slide`, or an exercise's prompt, starts a slide. The next code cell
    joins it, and each further code cell has a slide of its own. Other Markdown is speaker notes.
    """
    has_room = False
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if "skip" in tags or "claims" in tags:
            kind = "skip"
        elif cell.cell_type == "code":
            kind, has_room = ("-" if has_room and "slide" not in tags else "subslide"), False
        elif "slide" in tags or "labkit" in cell.metadata:
            kind, has_room = "slide", True
        else:
            kind = "notes"
        cell.metadata["slideshow"] = {"slide_type": kind}
