"""Find out who handed in what, from a notebook, a folder or a learning platform's zip.

Archives are read in place and never unpacked, so no path in them can lead anywhere.
"""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from labkit.errors import LabkitError
from labkit.grading.file_names import read_uploads
from labkit.grading.result import encodable

MAX_ARCHIVE_GB = 10
MAX_ENTRIES = 20_000

_CLUTTER = re.compile(r"(^|/)(\.[^./][^/]*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)(/|$)")


@dataclass
class File:
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    order: int = 0  # Higher is later, where the platform tells.

    def start(self) -> bytes:
        with suppress(Exception), self.open() as stream:  # A damaged entry can raise anything.
            return stream.read(2000)
        return b""

    def looks_like_a_notebook(self) -> bool:
        if self.name.lower().endswith(".ipynb"):
            return True
        return bool(re.match(rb'\W*\{\s*"(cells|nbformat|metadata)"', self.start()))


@dataclass
class Submission:
    student: str
    files: list[File] = field(default_factory=list)
    platform: str = ""
    platform_id: str = ""
    late: bool = False
    may_run: bool = True


@contextmanager
def collect(path: Path, ignore: Path) -> Iterator[tuple[list[Submission], list[str]]]:
    """Yield the submissions and the names of the files that belong to nobody.

    A notebook that no platform has named comes as a submission of its own.
    """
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
        file = _on_disk(path, path.name)
        yield _group([file], downloaded=False)[0] or [_loose(file)], []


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
    return File(encodable(name), path.stat().st_size, lambda: path.open("rb"))


def _group(files: list[File], downloaded: bool) -> tuple[list[Submission], list[str]]:
    files = sorted((f for f in files if not _CLUTTER.search(f.name)), key=lambda f: f.name)
    by_name = {file.name: file for file in files}
    uploads = read_uploads(list(by_name), downloaded, lambda name: by_name[name].start())
    submissions: dict[tuple[str, str], Submission] = {}
    loose, strays = [], []
    for file in files:
        if upload := uploads.get(file.name):
            student = unicodedata.normalize("NFC", upload.student)  # macOS takes accents apart.
            first = Submission(student, [], upload.platform, upload.platform_id)
            submission = submissions.setdefault((student, upload.platform_id), first)
            file.order = upload.order
            submission.files.append(file)
            submission.late |= upload.late
        elif file.looks_like_a_notebook() or file.name.lower().endswith(".zip"):
            loose.append(_loose(file))
        else:
            strays.append(file.name)
    return [*submissions.values(), *loose], strays


def _loose(file: File) -> Submission:
    return Submission(PurePosixPath(file.name).stem, [file])
