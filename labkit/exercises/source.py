"""Read the exercises out of a lesson or homework source, without running its lecture."""

import ast
import contextlib
import re
import textwrap
import traceback
from functools import cached_property
from pathlib import Path
from typing import Any

from labkit.errors import LabkitError
from labkit.exercises.contents import Contents
from labkit.exercises.exercise import Exercise, Retired
from labkit.exercises.key import Key
from labkit.exercises.lineage import Lineage
from labkit.exercises.percent import Cell, read_cells
from labkit.paths import SOURCES

# An instructor's own lesson brings its checks in this folder, beside the notebook.
CHECKS = "checks"
# A source may keep its mistakes in this folder, in a file of its own name.
MISTAKES = "mistakes"


class Source(Contents):
    """A percent-format Python file. Loading it runs its imports and defines its exercises."""

    def __init__(self, path: str | Path) -> None:
        path = Path(path).resolve()
        self.text = path.read_text(encoding="utf-8-sig")
        self._lines = self.text.split("\n")
        self.all_cells = list(read_cells(self.text))
        folder = path.parents[1 if path.parent.name in ("source", CHECKS) else 0]
        super().__init__(path, folder, [cell for cell in self.all_cells if cell.kind == "code"])
        self.title = _title(self.all_cells) or self.name
        self.is_homework = any("\nlab = labkit.Homework(" in f"\n{c.body}" for c in self.cells)
        self.has_own_checks = not self.is_homework and self.path.parent != SOURCES
        # Solutions see imports and key cells only, so they must name every variable they read.
        self._definitions: dict[str, Any] = {}
        self._given_names: set[str] = set()
        for cell in self.cells:
            try:
                self._load(cell)
            except Exception as error:
                line = max(cell.line - 1, 1)
                raise LabkitError(
                    f"{self.path.name}, in the cell at line {line}: {type(error).__name__}: {error}"
                ) from error
        # The files that make the key, by their places beside the source.
        self.files = {self.path.name: self.path}
        if (mistakes := self.path.parent / MISTAKES / self.path.name).is_file():
            self.files[f"{MISTAKES}/{self.path.name}"] = mistakes
            self._load_mistakes(mistakes)

    @property
    def whole_text(self) -> str:
        """The source with its mistakes."""
        return "\n".join(path.read_text(encoding="utf-8-sig") for path in self.files.values())

    def key(self, student_id: str = "") -> Key:
        """The answer key for the data that `student_id` draws."""
        return Key(self, student_id) if student_id else self._usual_key

    @cached_property
    def _usual_key(self) -> Key:
        """A lesson's only key, and the one that building a homework needs again and again."""
        return Key(self)

    def _load(self, cell: Cell) -> None:
        if "claims" in cell.tags:
            return
        statements = ast.parse(cell.code).body
        imports = [s for s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
        exec(compile(ast.Module(list(imports), []), self.path, "exec"), self.imports)
        self._definitions.update(self.imports)
        if "given" in cell.tags:
            # The key has a `lab` of its own, made with each student's ID.
            kept = [s for s in statements if defined_name(s) != "lab"]
            self.steps.append(compile(ast.Module(kept, []), self.path, "exec"))
            self._given_names.update(Lineage([cell.body]).behind)
        elif "key" in cell.tags or "exercise" in cell.tags:
            with contextlib.chdir(self.folder):
                for statement in statements:
                    exec(compile(ast.Module([statement], []), self.path, "exec"), self._definitions)
                    made = self._definitions.get(defined_name(statement))
                    if isinstance(made, Exercise):
                        self._add(made, statement, cell)
                    elif isinstance(made, Retired):
                        self.retired[defined_name(statement)] = made.note

    def _load_mistakes(self, path: Path) -> None:
        try:
            with contextlib.chdir(self.folder):
                exec(compile(path.read_bytes(), path, "exec"), self._definitions)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
            raise LabkitError(
                f"{MISTAKES}/{path.name}{''.join(lines[:1])}: {type(error).__name__}: {error}"
            ) from error

    def _add(self, exercise: Exercise, statement: ast.stmt, cell: Cell) -> None:
        exercise.name, exercise.section = defined_name(statement), cell.section
        if exercise.name in self.exercises:
            raise ValueError(f"two exercises are called {exercise.name}. Rename one.")
        if isinstance(statement, ast.FunctionDef):
            exercise.solution = _solution(statement, self._lines, exercise.kind == "function")
        is_code = exercise.solve is not None
        number = 1 + sum(is_code == (other.solve is not None) for other in self.exercises.values())
        exercise.label = f"{'Exercise' if is_code else 'Question'} {number}"
        exercise.known_before = self._given_names | self.exercises.keys()
        self.exercises[exercise.name] = exercise
        self.steps.append(exercise)


def defined_name(statement: ast.stmt) -> str:
    """The name that `def name` or `name = ...` defines, or "" for any other statement."""
    match statement:
        case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return name
    return ""


def _title(cells: list[Cell]) -> str:
    """The first `# Heading`, in a comment or in triple-quoted Markdown."""
    for cell in (cell for cell in cells if not cell.is_hidden):
        prose = cell.text if cell.kind == "markdown" else ""
        if found := re.search(r"(?m)^# # (.+)", cell.body) or re.search(r"(?m)^# (.+)", prose):
            return found[1].strip()
    return ""


def _solution(function: ast.FunctionDef, lines: list[str], is_the_answer: bool) -> str:
    """The code that a student would write: the body, with `return` made an assignment."""
    docstring, last = function.body[0], function.body[-1]
    body = lines[docstring.end_lineno : function.end_lineno]
    if is_the_answer:
        return "\n".join(lines[function.lineno - 1 : docstring.lineno - 1] + body)
    if not isinstance(last, ast.Return):
        raise ValueError(f"the solution of {function.name} must end in a return statement.")
    at = last.lineno - 1 - (docstring.end_lineno or 0)
    body[at] = body[at].replace("return", f"{function.name} =", 1)
    solution = textwrap.dedent("\n".join(body)).strip()
    return solution.removesuffix(f"\n{function.name} = {function.name}")


def own_sources() -> list[Path]:
    """The course's own lessons, and then its homework where that is installed."""
    return [*sorted(SOURCES.glob("*.py")), *sorted(SOURCES.glob("homework/*.py"))]


def find_source(name: str | Path) -> Path:
    """The source file that a path, or the name of one of the course's own, stands for."""
    path = Path(name)
    if path.suffix == ".py" and path.is_file():
        return path
    own = own_sources()
    for candidate in own:
        if len(path.parts) == 1 and candidate.stem == path.stem:
            return candidate
    raise LabkitError(
        f"There is no source called {name}. Give the path of a .py source file, or one of: "
        f"{', '.join(candidate.stem for candidate in own)}."
    )
