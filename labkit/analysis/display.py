"""Describe a result once, and show it as HTML in a notebook or as text anywhere else."""

from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Styles are inline because git hosts drop <style>. No text colour is set, so any theme works.
_CELL = "padding:2px 9px;line-height:1.3;vertical-align:middle"
_TABLE = "border-collapse:collapse;table-layout:auto;margin:4px 0 8px;font-size:0.95em"


@dataclass
class Table:
    """Rows of text. The first row and the first column are headings."""

    rows: list[list[str]]
    align: str = ""  # A letter per column: l, c or r. By default, left and then right.

    def _sides(self) -> str:
        return self.align or "l" + "r" * (len(self.rows[0]) - 1)

    def html(self) -> str:
        lines = []
        for i, row in enumerate(self.rows):
            cells = []
            for j, (text, side) in enumerate(zip(row, self._sides(), strict=True)):
                tag = "th" if i == 0 or j == 0 else "td"
                align = {"l": "left", "c": "center", "r": "right"}[side]
                style = f"{_CELL};text-align:{align}"
                cells.append(f'<{tag} style="{style}">{as_html(text)}</{tag}>')
            lines.append(f"<tr>{''.join(cells)}</tr>")
        head, body = lines[0], "".join(lines[1:])
        return f'<table style="{_TABLE}"><thead>{head}</thead><tbody>{body}</tbody></table>'

    def text(self) -> str:
        rows = [[cell.replace("\n", " ") for cell in row] for row in self.rows]
        widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
        pads = [str.rjust if side == "r" else str.ljust for side in self._sides()]
        lines = (zip(pads, row, widths, strict=True) for row in rows)
        return "\n".join("  ".join(pad(c, w) for pad, c, w in line).rstrip() for line in lines)


class Report:
    """A result that shows itself as a heading followed by sentences and tables."""

    def _parts(self) -> list[str | Table]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(p.text() if isinstance(p, Table) else p for p in self._parts())

    def _repr_html_(self) -> str:
        blocks = []
        for i, part in enumerate(self._parts()):
            if isinstance(part, Table):
                blocks.append(part.html())
            else:
                text = f"<strong>{as_html(part)}</strong>" if i == 0 else as_html(part)
                blocks.append(f'<p style="margin:4px 0">{text}</p>')
        # The classes stop MathJax from reading labels such as "$5 to $10" as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'


def as_html(text: str) -> str:
    # JupyterLab ignores the classes above, but never pairs dollar signs across elements.
    return escape(text).replace("$", "<span>$</span>").replace("\n", "<br>")


def share(value: float) -> str:
    """A rate, to three decimals."""
    return "undefined" if np.isnan(value) else f"{value:.3f}"


def number(value: float) -> str:
    """A quantity of any size, to about four figures."""
    if np.isnan(value):
        return "undefined"
    return f"{value:,.0f}" if abs(value) >= 999.95 else f"{value:#.4g}"


def literal(label: Any) -> str:
    """A label that matplotlib will not read as mathematics."""
    return str(label).replace("$", r"\$")


def axes(ax: "Axes | None", size: tuple[float, float] | None = None) -> "Axes":
    """The Axes that the caller gave, or those of a new figure."""
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=size, layout="constrained")[1]


def heatmap(ax: "Axes", values: pd.DataFrame, spec: str, size: float, **colours: Any) -> Any:
    """Draw a table as coloured cells, each with its number in a colour that can be read."""
    image = ax.imshow(values, aspect="auto", **colours)
    brightness = image.to_rgba(values.to_numpy())[..., :3] @ [0.299, 0.587, 0.114]
    for (i, j), value in np.ndenumerate(values.to_numpy()):
        colour = "white" if brightness[i, j] < 0.5 else "black"
        text = format(value, spec)
        ax.text(j, i, text, ha="center", va="center", color=colour, size=size, in_layout=False)
    names = [literal(label) for label in values.columns]
    crowded = len(names) * max(map(len, names)) > 36
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(names)), names, **(slant if crowded else {}))
    ax.set_yticks(range(len(values)), [literal(label) for label in values.index])
    ax.tick_params(length=0)
    ax.grid(False)
    ax.spines[:].set_visible(False)
    return image
