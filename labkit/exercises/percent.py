"""Split a percent-format file into cells. The key, the notebook and the build's checks share it."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from labkit.errors import LabkitError

HIDDEN_TAGS = {"exercise", "key", "claims"}
# A folded cell shows only its first line.
_FOLDED = "# Run this cell. Its code is folded, as you need not read it.\n"

_MARKER = r"[ \t]*#[ \t]*(?:%%(?:%*[ \t]|(?=tags\b)|$)|(?:<codecell>|In\[[\d ]*\]:?)[ \t]*$)"
_ANY_MARKER = re.compile(_MARKER, re.MULTILINE)
_PLAIN_MARKER = re.compile(r"# ?%%(?!%)")
# Indented, and above indented code, a marker is only a comment in the middle of a block.
_IN_BLOCK = r"[ \t](?!.*tags).*\n(?:[ \t]*(?:#.*)?\n)*[ \t]+[^\s#]"
_NEXT_CELL = rf"\n(?={_MARKER})(?!{_IN_BLOCK})"
_STRING = "|".join(
    rf"{q * 3}[^{q}\\]*(?:(?:\\[\s\S]|{q}(?!{q * 2}))[^{q}\\]*)*{q * 3}"
    rf"|{q}[^{q}\\\n]*(?:\\[\s\S][^{q}\\\n]*)*{q}"
    for q in "\"'"
)
# A fence that runs on over code or tags was left open by mistake, and must not swallow them.
_FENCE = r"\n# *(?P<fence>```|~~~).*\n(?:(?!.*%%.*tags)(?:#.*)?\n)*?# *(?P=fence)[`~]* *$"
# Each finds the next cell, and steps over whatever may hold a marker that starts none.
_IN_CODE = re.compile(rf"#.*|{_STRING}|{_NEXT_CELL}", re.MULTILINE)
_IN_PROSE = re.compile(rf"{_FENCE}|{_NEXT_CELL}", re.MULTILINE)
_WHOLE_STRING = re.compile(rf"\s*[rR]?(?:{_STRING})(?=\s*\Z|\s*{_NEXT_CELL})", re.MULTILINE)

_QUOTED_PROSE = re.compile(r"""\s*[rR]?("{3}|'{3})\n?(.*?)\n?\1\s*""", re.DOTALL)
_HEADER = re.compile(
    r"(?:#!.*\n)?(?:[ \t]*#.*coding[:=][ \t]*utf-8.*\n)?"
    r"(?:(?:# *\n)*# ?--- *\n(?P<yaml>(?:(?!# ?%%)#.*\n)*?)# ?--- *\n(?:#? *\n)?)?"
)
# What IPython runs and Python cannot, so that a source has to keep it in a comment.
_MAGIC = re.compile(
    r"""
      \s*(\#\ ?)+ %{1,3}[a-zA-Z] (?!.*\#\s*noescape)              # %time
    | \s*(\#\ ?)+ \s*[!?]\s*[a-zA-Z.~$\\/{}]                      # !pip list
    | (\#\ ?)+ \s*[a-zA-Z_]\w*\s*=\s*(%{1,3}|!)[a-zA-Z]           # names = !ls
    | \s*(\#\ )*\S*\?\s*$                                         # len?
    | (\#\ ?)+ (cat|cd|copy|cp|[dl]dir|echo|ls|mkdir|mv|ren|rm|rmdir) (\s?$|\s[^=,])
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Cell:
    """One cell of a source."""

    kind: str  # "code", "markdown" or "raw"
    metadata: dict[str, Any]
    line: int  # the line of the file on which `body` starts
    body: str  # as the file has it, without the marker
    section: str = ""  # the last `## Heading` so far

    @property
    def tags(self) -> list[str]:
        return self.metadata.get("tags", [])

    @property
    def is_hidden(self) -> bool:
        """Whether the cell is kept out of the notebook that students get."""
        return not HIDDEN_TAGS.isdisjoint(self.tags)

    @property
    def code(self) -> str:
        """The cell as Python, padded so that errors point at the file's own lines."""
        return "\n" * (self.line - 1) + self.body + "\n"

    @cached_property
    def text(self) -> str:
        """The cell as a notebook has it."""
        if self.kind != "code":
            quoted = _QUOTED_PROSE.fullmatch(self.body)
            return quoted[2].removesuffix("\n") if quoted else _uncomment(_with_magics(self.body))
        if (language := self.metadata.get("language", "python")) != "python":
            magic = f"%%{language} {self.metadata.get('magic_args', '')}".strip()
            return f"{magic}\n{_uncomment(self.body)}"
        return _FOLDED * ("folded" in self.tags) + _with_magics(self.body)


def read_cells(text: str) -> Iterator[Cell]:
    """Every cell, in order. Lines of `text` end in "\\n", as `Path.read_text` gives them."""
    text = text.removesuffix("\n") + "\n"
    header = _HEADER.match(text)
    assert header  # each of its parts is optional
    yaml = re.sub(r"(?m)^jupyter\s*:.*\n(?:(?:[ \t].*)?\n)*", "", _uncomment(header["yaml"] or ""))
    if yaml:
        yield Cell("raw", {}, 1, f"---\n{yaml}---")
    start, line = header.end(), header[0].count("\n") + 1
    section, roles = "", list[str]()
    while start < len(text):
        marker = text[start : text.index("\n", start)] if _ANY_MARKER.match(text, start) else ""
        kind, metadata = _read_marker(marker, line)
        # A sub-cell or an odd marker may be meant as a comment, so it never ends what is hidden.
        if roles and kind == "code" and not _PLAIN_MARKER.match(marker):
            metadata.setdefault("tags", roles)
        end = _cell_end(text, start + len(marker), kind)
        lines = _without_gap(text[start:end].split("\n"))
        body = "\n".join(lines[bool(marker) :])
        if kind != "code" and "##" in body:
            headings = re.findall(r"(?m)^## (.+)", Cell(kind, {}, line, body).text)
            section = [section, *headings][-1].strip()
        cell = Cell(kind, metadata, line + bool(marker), body, section)
        yield cell
        roles = [tag for tag in cell.tags if kind == "code" and tag in {"given", *HIDDEN_TAGS}]
        start, line = end + 1, line + text.count("\n", start, end + 1)


def _cell_end(text: str, start: int, kind: str) -> int:
    """The place of the cell's last newline."""
    if kind != "code" and (quoted := _WHOLE_STRING.match(text, start)):
        start = quoted.end()
    found = (_IN_CODE if kind == "code" else _IN_PROSE).finditer(text, start)
    return next((each.start() for each in found if each[0] == "\n"), len(text) - 1)


def _without_gap(lines: list[str]) -> list[str]:
    """One blank line parts two cells, or two as around a function. More belong to the cell."""
    if [bool(line.strip()) for line in lines[-3:]] == [True, False, False]:
        return lines[:-2]
    return lines if lines[-1] else lines[:-1]


def _read_marker(marker: str, line: int) -> tuple[str, dict[str, Any]]:
    """The kind and metadata in `# %% A title [markdown] name=value`, or with them as JSON."""
    title, rest = "", marker
    metadata: dict[str, Any] = {}
    while found := re.search(r"([\w.-]+) *= *|(?=\{.)", rest):
        value, after = _leading_value(rest[found.end() :])
        read = {found[1]: value} if found[1] else value
        if value is not ... and isinstance(read, dict):
            title, rest, metadata = title + rest[: found.start()], after, metadata | read
        else:
            title, rest = title + rest[: found.end() + 1], rest[found.end() + 1 :]
    title += rest
    tags = metadata.get("tags", [])
    are_names = isinstance(tags, list) and all(isinstance(tag, str) for tag in tags)
    if not are_names or re.search(r"""\btags["']? *(=|: *\[)""", title):
        raise LabkitError(f'Line {line}: put each tag in quotes, as in tags=["exercise"].')
    named = re.search(r"\[(markdown|md|raw)\]", title)
    kind = metadata.pop("cell_type", named[1] if named else "code")
    return kind if kind in ("code", "raw") else "markdown", metadata


def _leading_value(text: str) -> tuple[Any, str]:
    """The JSON or Python value that opens `text`, or `...` if none does, and what follows it."""
    with suppress(ValueError):
        value, end = json.JSONDecoder().raw_decode(text)
        return value, text[end:]
    for gap in re.finditer(r" |$", text):
        with suppress(ValueError, SyntaxError, TypeError):
            return ast.literal_eval(text[: gap.start()]), text[gap.start() :]
    return ..., text


def _uncomment(text: str) -> str:
    return re.sub(r"(?m)^# ?", "", text)


def _with_magics(body: str) -> str:
    """Take each magic out of its comment, with the lines on which it continues."""

    def restore(found: re.Match[str]) -> str:
        if found["comment"] is None:
            return found[0]
        lines, continues = found[0].split("\n"), False
        for number, line in enumerate(lines):
            if continues or _MAGIC.match(line):
                lines[number] = re.sub(r"^(\s*)# ?", r"\1", line)
                continues = line.rstrip().endswith("\\")
        return "\n".join(lines)

    return re.sub(rf"(?m)(?P<comment>^[ \t]*#.*(?:\n[ \t]*#.*)*)|#.*|{_STRING}", restore, body)
