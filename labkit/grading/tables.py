"""Read and write CSV files that pass through people's spreadsheets."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from labkit.errors import LabkitError

MAX_TABLE_MB = 50
BOM = "\ufeff"  # Without this mark at the start, Excel garbles accents.
Row = list[str]


@dataclass
class Table:
    header: Row
    rows: list[Row]
    preamble: list[Row]  # a title, or anything else above the header
    delimiter: str = ","
    has_bom: bool = True
    ending: str = "\r\n"

    def with_rows(self, rows: Iterable[Row]) -> bytes:
        """A file in the same style. `rows` begin with the header."""
        text = io.StringIO(newline="")
        text.write(BOM if self.has_bom else "")
        writer = csv.writer(text, delimiter=self.delimiter, lineterminator=self.ending)
        writer.writerows([*self.preamble, *rows])
        return text.getvalue().encode("utf-8", "surrogateescape")


def read_table(
    path: Path, fit: Callable[[Row, list[Row]], int], strict: bool = False
) -> Table | None:
    """The header is the row that fits best, under any separator. `fit` sees the rows below too."""
    if path.stat().st_size > MAX_TABLE_MB * 10**6:
        raise LabkitError(f"{path.name} is larger than {MAX_TABLE_MB} MB.")
    # With surrogateescape, bytes that are not UTF-8 are written back as they came.
    text = path.read_bytes().decode("utf-8", "surrogateescape")
    style = text.startswith(BOM), "\r\n" if "\r\n" in text else "\n"
    best, most = None, 0
    for delimiter in "" if "\0" in text else ",;\t|":  # Not a workbook, nor UTF-16.
        lines = io.StringIO(text.removeprefix(BOM), newline="")
        try:
            rows = list(csv.reader(lines, delimiter=delimiter, strict=strict))
        except csv.Error:
            continue
        for top, row in enumerate(rows[:50]):
            if (score := fit(row, rows[top + 1 : top + 20])) > most:
                best, most = Table(row, rows[top + 1 :], rows[:top], delimiter, *style), score
    return best


def new_csv(rows: Iterable[Row]) -> bytes:
    return Table([], [], []).with_rows([*map(as_text, row)] for row in rows)


def as_text(text: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula, even if it splits lines at ";"."""
    if re.fullmatch(r"-\d+([.,]\d+)?", text):
        return text
    return re.sub(r"""(^|;)(?=[\s"]*[=+\-@])""", r"\1'", text)


def from_text(text: str) -> str:
    """Undo `as_text`."""
    return re.sub(r"""(^|;)'(?=[\s"]*[=+\-@])""", r"\1", text)


def cell(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def shown(text: str) -> str:
    """A cell as text that can be printed, whatever bytes it came from."""
    return text.strip().encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def number_in(text: str) -> float | None:
    """None if it is no number, or is like 1,000, which could be one or a thousand."""
    plain = re.fullmatch(r"(?![1-9]\d*[.,]\d{3}$)[+-]?(\d+|\d*[.,]\d+)(E[+-]\d\d)?", text)
    return float(text.replace(",", ".")) if plain else None


def number_text(value: float | None) -> str:
    return "" if value is None else f"{value:g}"
