"""Find out who handed in what, from a notebook, a folder or a learning platform's zip.

Archives are read in place and never unpacked, so no path in them can lead anywhere.
"""

import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import IO

from labkit.errors import LabkitError

MAX_ARCHIVE_GB = 10
MAX_ENTRIES = 20_000

_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_")
_BLACKBOARD = re.compile(r"(?P<owner>[^/]+?)_attempt_(?P<order>\d{4}(?:-\d\d){5})")
_CANVAS = re.compile(
    r"(?:(?P<late_anonymous>LATE_|late_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>\w*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*))"
    r"_(?:(?P<order>[1-9]\d*)_.|(?:text|link)\.html$)"
)
_CLUTTER = re.compile(r"(^|/)(\.[^./][^/]*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)(/|$)")


@dataclass
class File:
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    order: int = 0  # Higher is later, where the platform tells.

    def looks_like_a_notebook(self) -> bool:
        if self.name.lower().endswith(".ipynb"):
            return True
        with suppress(Exception), self.open() as stream:  # A damaged entry can raise anything.
            start = stream.read(2000)
            return bool(re.match(rb'\W*\{\s*"(cells|nbformat|metadata)"', start))
        return False


@dataclass
class Submission:
    student: str
    files: list[File] = field(default_factory=list)
    platform: str = ""
    platform_id: str = ""
    late: bool = False


@contextmanager
def collect(path: Path, ignore: Path) -> Iterator[tuple[list[Submission], list[str]]]:
    """Yield the submissions and the names of the files that belong to nobody."""
    if not path.exists():
        raise LabkitError(f"{path} does not exist. Give a notebook, a folder or a zip file.")
    path = path.absolute()
    if path.is_dir():
        yield _group(_folder_files(path, ignore), downloaded=False)
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        with _open_archive(path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            files = [
                File(
                    entry.filename.replace("\\", "/"), entry.file_size, partial(archive.open, entry)
                )
                for entry in entries
            ]
            yield _group(files, downloaded=True)
    else:
        yield [Submission(_printable(path.stem), [_on_disk(path, path.name)])], []


def _open_archive(path: Path) -> zipfile.ZipFile:
    too_large = f"{path.name} holds more than {MAX_ARCHIVE_GB} GB. Grade it in parts."
    if path.stat().st_size > MAX_ARCHIVE_GB * 1e9:
        raise LabkitError(too_large)
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise LabkitError(f"{path.name} is not a whole zip file. Download it again.") from error
    if len(archive.infolist()) > MAX_ENTRIES:
        archive.close()
        raise _too_many(path)
    if sum(entry.file_size for entry in archive.infolist()) > MAX_ARCHIVE_GB * 1e9:
        archive.close()
        raise LabkitError(too_large)
    return archive


def _too_many(path: Path) -> LabkitError:
    return LabkitError(f"{path.name} holds more than {MAX_ENTRIES:,} files. Grade it in parts.")


def _folder_files(folder: Path, ignore: Path) -> list[File]:
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not _CLUTTER.search(name) and Path(parent, name).resolve() != ignore.resolve()
        ]
        paths = [Path(parent, name) for name in names]
        files += [_on_disk(p, p.relative_to(folder).as_posix()) for p in paths if p.is_file()]
        if len(files) > MAX_ENTRIES:
            raise _too_many(folder)
    return files


def _on_disk(path: Path, name: str) -> File:
    return File(_printable(name), path.stat().st_size, lambda: path.open("rb"))


def _printable(name: str) -> str:
    return name.encode("utf-8", "replace").decode("utf-8")


def _group(files: list[File], downloaded: bool) -> tuple[list[Submission], list[str]]:
    files = sorted((f for f in files if not _CLUTTER.search(f.name)), key=lambda f: f.name)
    owners = _moodle(files) or _blackboard(files) or _canvas(files, downloaded)
    submissions: dict[tuple[str, str], Submission] = {}
    others = []
    for file in files:
        if owner := owners.get(file.name):
            submission = submissions.setdefault((owner.student, owner.platform_id), owner)
            submission.files.append(file)
            submission.late |= owner.late
        else:
            others.append(file)
    loose, strays = _loose(others)
    return [*submissions.values(), *loose], strays


def _moodle(files: list[File]) -> dict[str, Submission]:
    return {
        file.name: Submission(match["name"], platform="Moodle", platform_id=match["id"])
        for file in files
        if (match := _MOODLE.search(file.name))
    }


def _blackboard(files: list[File]) -> dict[str, Submission]:
    found = [(file, match) for file in files if (match := _BLACKBOARD.search(file.name))]
    # Assignment titles and usernames can both hold "_". The title is what all the names share.
    words = zip(*(match["owner"].split("_")[:-1] for _, match in found), strict=False)
    title = "".join(f"{same[0]}_" for same in takewhile(lambda word: len(set(word)) == 1, words))
    owners = {}
    for file, match in found:
        file.order = int(match["order"].replace("-", ""))
        username = match["owner"].removeprefix(title)
        owners[file.name] = Submission(username, platform="Blackboard", platform_id=username)
    return owners


def _canvas(files: list[File], downloaded: bool) -> dict[str, Submission]:
    found = [(f, match) for f in files if (match := _CANVAS.match(PurePosixPath(f.name).name))]
    # Files named by hand, like lab_1_2027_a.ipynb and lab_1_2027_b.ipynb, are not one student's.
    uploads = [match["order"] for _, match in found if match["order"]]
    names = {match["name"] or match["anonymous"] for _, match in found}
    is_numbering = len(found) > 1 and all(len(match["id"] or "none") < 3 for _, match in found)
    if (
        2 * len(set(uploads)) <= len(uploads)
        or len(names) == 1
        and (is_numbering or not downloaded)
    ):
        return {}
    owners = {}
    for file, match in found:
        file.order = int(match["order"] or 0)
        owners[file.name] = Submission(
            match["name"] or f"anon_{match['anonymous'] or match['id']}",
            platform="Canvas",
            platform_id=match["id"] or match["anonymous"],
            late=bool(match["late"] or match["late_anonymous"]),
        )
    return owners


def _loose(files: list[File]) -> tuple[list[Submission], list[str]]:
    """With no platform to say whose a file is, each notebook is a submission of its own."""
    wanted = [f.looks_like_a_notebook() or f.name.lower().endswith(".zip") for f in files]
    notebooks = [file for file, keep in zip(files, wanted, strict=True) if keep]
    per_folder = Counter(PurePosixPath(file.name).parent for file in notebooks)
    submissions = []
    for file in notebooks:
        path = PurePosixPath(file.name)
        has_own_folder = per_folder[path.parent] == 1 and path.parent.name not in ("", "..")
        submissions.append(Submission(path.parent.name if has_own_folder else path.stem, [file]))
    names = Counter(submission.student for submission in submissions)
    for submission in submissions:
        if names[submission.student] > 1:
            submission.student = submission.files[0].name
    return submissions, [file.name for file, keep in zip(files, wanted, strict=True) if not keep]
