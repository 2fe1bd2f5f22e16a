"""The files in a source's own `data` folder: which ones students get, and which the key needs."""

import ast
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from labkit.errors import LabkitError
from labkit.exercises.source import Source

_ADVICE = (
    "Put the file in a folder called data beside the source, and name it in full, as in "
    'pd.read_csv("data/sales.csv"). Students get it only if a cell that they see names it.'
)


def data_files(source: Source) -> dict[str, Path]:
    """The files that students get. A lesson's checks run beside it, so it brings the key's too."""
    files = key_files(source)
    if not source.is_homework:
        return files
    shown = _named_in(what_students_see(source), files)
    return {name: path for name, path in files.items() if name in shown}


def key_files(source: Source) -> dict[str, Path]:
    """Only files that the source names: the folder may also hold the instructor's own."""
    paths = sorted(path for path in source.folder.glob("data/**/*") if path.is_file())
    found = {path.relative_to(source.folder).as_posix(): path for path in paths}
    shown = _named_in(what_students_see(source), found)
    text = source.whole_text
    return {
        name: path
        for name, path in found.items()
        if name in shown or any(f"{name}{quote}" in text for quote in "\"'")
    }


def withheld_files(source: Source) -> dict[str, Path]:
    """The files that the key has and students must not."""
    handed_out = data_files(source)
    return {name: path for name, path in key_files(source).items() if name not in handed_out}


def what_students_see(source: Source) -> str:
    texts = [cell.text for cell in source.all_cells if not cell.is_hidden]
    for exercise in source.exercises.values():
        texts += [exercise.prompt, exercise.starter, repr(exercise.trials)]
        texts += [option.text for option in exercise.options.values()]
        if exercise.kind == "function":
            texts.append(exercise.solution.partition(":\n")[0])  # its signature
    return "\n".join(texts)


def _named_in(text: str, names: Iterable[str]) -> set[str]:
    """The names that stand whole in `text`, and not just as a part of a longer one."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return set(re.findall(rf"(?<![\w-])(?:{longest_first})(?![\w/-]|\.\w)", text)) - {""}


def require_portable(source: Source) -> None:
    """Refuse a source that reads a file which students or the grader will not have."""
    for node in (node for cell in source.cells for node in ast.walk(ast.parse(cell.code))):
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(text, str):
            path = os.path.expanduser(text)
            if os.path.isabs(path) and os.path.isfile(path):
                raise LabkitError(
                    f"{source.path.name} reads {text}, which only you have. {_ADVICE}"
                )
    withheld = {path.name: name for name, path in withheld_files(source).items()}
    mentioned = _named_in(what_students_see(source), [*withheld, *data_files(source)])
    if unclear := sorted(mentioned & withheld.keys()):
        raise LabkitError(
            f"{source.path.name} tells students of {unclear[0]}, which they would not get. To hand "
            f"it out, write {withheld[unclear[0]]} there. To keep it back, do not mention it."
        )
    try:
        changed = _answers_changed_elsewhere(source)
    except (LabkitError, OSError) as error:
        missing = getattr(error.__cause__ or error, "filename", None) or "a file"
        raise LabkitError(
            f"{source.path.name} reads {missing}, which students and the "
            f"grader would not have. {_ADVICE}"
        ) from error
    if changed:
        raise LabkitError(
            f"In {source.path.name}, the answer to {changed[0]} depends on a file that students "
            f"would not have. {_ADVICE}"
        )


def _answers_changed_elsewhere(source: Source) -> list[str]:
    """Run the given cells among the students' files only, and the solutions among the key's."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        students, grader = Path(scratch, "students"), Path(scratch, "grader")
        copy_files(data_files(source), students)
        copy_files(key_files(source) | source.files, grader)
        moved = Source(grader / source.path.name)
        key, at_home = moved.key(), source.key()
        moved.folder = students
        for name in moved.exercises:
            key.givens(name)
        moved.folder = grader
        key.everything()
        return [
            name
            for name, exercise in moved.exercises.items()
            if exercise.solve
            and at_home.judge(name, key.result(name, exercise.solve)).status != "right"
        ]


def copy_files(files: dict[str, Path], scratch: Path) -> None:
    """Fill a temporary folder for a trial run. Commands write through `labkit.files`."""
    scratch.mkdir(exist_ok=True)
    for name, path in files.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, scratch / name)
