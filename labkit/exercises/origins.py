"""What a source's data is made with, so that another version of it can be told apart."""

import hashlib
from pathlib import Path

from labkit.exercises.contents import Contents
from labkit.exercises.lineage import Lineage, Statements
from labkit.exercises.routes import parameters


def given_statements(source: Contents) -> dict[str, dict[str, Statements]]:
    """For each exercise, the statements that make each given variable that its solution needs."""
    lineage, own = Lineage(), {}
    for cell in source.cells:
        if "given" in cell.tags:
            lineage.read(cell.body)
        for name, exercise in source.exercises.items() if "exercise" in cell.tags else ():
            if exercise.kind == "value" and exercise.solve and f"def {name}(" in cell.body:
                # Each student's `lab` line is their own.
                own[name] = {
                    variable: lineage.behind[variable] - lineage.behind.get("lab", frozenset())
                    for variable in lineage.behind.keys() & parameters(exercise.solve)
                }
    return {
        name: {v: s for other in [*source.reads(name), name] for v, s in own.get(other, {}).items()}
        for name in own
    }


def altered(given: dict[str, Statements], notebook: Lineage) -> list[str]:
    """The given variables that a notebook makes in some other way."""
    return sorted(
        variable
        for variable, statements in given.items()
        if variable in notebook.behind and not statements <= notebook.statements
    )


def made_with(source: Contents, files: dict[str, Path]) -> dict[str, str]:
    """A digest of each data file, and of the code behind each given variable."""
    code: dict[str, set[str]] = {}
    for given in given_statements(source).values():
        for variable, statements in given.items():
            code.setdefault(variable, set()).update(statements)
    digests = {name: _digest(" ".join(sorted(code[name])).encode()) for name in sorted(code)}
    return digests | {name: file_digest(path) for name, path in sorted(files.items())}


def file_digest(path: Path) -> str:
    """Line ends play no part, since git and some editors change them."""
    return _digest(path.read_bytes().replace(b"\r\n", b"\n")) if path.is_file() else "missing"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]
