"""Sort notebooks that no platform has named into submissions, and give each a name."""

from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import PurePosixPath

from labkit.grading.notebook import Unreadable, read_notebook
from labkit.grading.roster import Roster
from labkit.grading.spelling import within_one_slip, without_copy_mark
from labkit.grading.submissions import File, Submission


def join_loose_files(submissions: list[Submission], roster: Roster | None) -> list[Submission]:
    """Make one submission of each student's several versions. A platform's stay as they are."""
    files = [file for found in submissions if not found.platform for file in found.files]
    by_student, unnamed = defaultdict(list), []
    for file in files:
        named = roster.named_by(file.name) if roster else []
        if len(named) == 1:
            by_student[named[0].row].append(file)
        else:
            unnamed.append(file)
    groups = sorted([*by_student.values(), *_versions(unnamed)], key=lambda group: group[0].name)
    loose = [Submission(name, group) for name, group in zip(_names(groups), groups, strict=True)]
    return [found for found in submissions if found.platform] + loose


def _versions(files: list[File]) -> list[list[File]]:
    """Copies of one name are one student's, and so is a folder with a file named as others' are."""
    places = {file.name: (PurePosixPath(file.name).parent, _original(file)) for file in files}
    folders_using = Counter(name for _, name in set(places.values()))
    personal = {folder for folder, name in places.values() if folders_using[name] > 1}
    alike = defaultdict(list)
    for file in files:
        folder, name = places[file.name]
        alike[folder, "" if folder.name and folder in personal else name].append(file)
    # A browser also numbers different students' files, so the typed IDs must agree. Where most
    # students have a folder to themselves, an ID may have been mended.
    typed = {
        place: set().union(*map(typed_ids, group))
        for place, group in alike.items()
        if len(group) > 1
    }
    alone = sum(not name and len(typed.get((folder, name), [])) < 2 for folder, name in alike)
    groups = []
    for (folder, name), group in alike.items():
        ids = typed.get((folder, name), set())
        is_mended = not name and 2 * alone >= len(alike) and _differ_by_a_slip(ids)
        groups += [group] if len(ids) == 1 or is_mended else [[file] for file in group]
    return groups


def _differ_by_a_slip(ids: set[str]) -> bool:
    return len(ids) == 2 and bool(set.intersection(*map(within_one_slip, ids)))


def _original(file: File) -> str:
    return without_copy_mark(PurePosixPath(file.name).stem)[0]


def typed_ids(file: File) -> set[str]:
    with suppress(Unreadable):
        return read_notebook(file).student_ids
    return set()


def _names(groups: list[list[File]]) -> list[str]:
    """The outermost folder that holds nobody else's work, or failing that the file's own name."""
    paths = [PurePosixPath(group[0].name) for group in groups]
    users = Counter(folder for path in paths for folder in path.parents)
    names = []
    for group, path in zip(groups, paths, strict=True):
        own = [f.name for f in path.parents if users[f] == 1 and f.name not in ("", "..")]
        names.append(own[-1] if own else _original(group[0]) if len(group) > 1 else path.stem)
    uses = Counter(names)
    return [name if uses[name] == 1 else str(path) for name, path in zip(names, paths, strict=True)]
