"""How every command writes its files: whole or not at all, and never over somebody's work."""

import hashlib
import io
import os
import secrets
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from labkit.errors import LabkitError

# For each file's name, the digests of what we wrote there.
Record = dict[str, set[str]]


@dataclass(frozen=True)
class OutputFolder:
    """A folder in which `command` writes. The file `.labkit-{command}` lists what it wrote.

    A listed file is ours until it is edited. Any other file is ours only if `is_ours` says so.
    """

    path: Path
    command: str
    is_ours: Callable[[Path], bool] = lambda path: False
    advice: str = "Move or delete it, or name another folder."

    def check(self, names: Iterable[str]) -> None:
        """Refuse now what `write` would refuse, so that no long job ends in a refusal."""
        record = self._read_record()
        for name in names:
            self._require_free(name, record)

    def write(
        self,
        files: Mapping[str, bytes],
        *,
        tidy: Iterable[str] = (),
        unlisted: Collection[str] = (),
    ) -> list[Path]:
        """Write `files`, whose names are relative to the folder and use "/".

        Our other files that match a glob pattern in `tidy` are removed. Matches that are not ours
        are left, and returned. Names in `unlisted` stay off the list, for `is_ours` to judge.
        """
        record = self._read_record()
        changed = {name: data for name, data in files.items() if not self._holds(name, data)}
        others = self._other_files(tidy, files)
        stale = [name for name in others if self._owns(name, record)]
        for name in [*changed, *stale]:
            self._require_free(name, record)

        new = {name: {_digest(data)} for name, data in files.items() if name not in unlisted}
        gone = {*stale, *files}
        kept = {n: d for n, d in record.items() if n not in gone and (self.path / n).exists()}
        both = {name: record.get(name, set()) | new.get(name, set()) for name in record | new}
        steps: list[tuple[Path, bytes | None]] = [(self.path / name, None) for name in stale]
        steps += [(self.path / name, data) for name, data in changed.items()]
        # While files change, the list names old and new, so a run that is killed disowns neither.
        if both != record:
            steps.insert(0, (self._record_path, _listing(both)))
        if kept | new != both:
            steps.append((self._record_path, _listing(kept | new) or None))
        _carry_out(steps)
        return [self.path / name for name in others if name not in gone]

    @property
    def _record_path(self) -> Path:
        return self.path / f".labkit-{self.command}"

    def _read_record(self) -> Record:
        _require_room(self._record_path)
        record = defaultdict(set)
        if self._record_path.exists():
            for line in self._record_path.read_text(encoding="utf-8").splitlines():
                digest, _, name = line.partition(" ")
                record[name].add(digest)
        return dict(record)

    def _holds(self, name: str, data: bytes) -> bool:
        path = self.path / name
        with _explained(path):
            return path.is_file() and path.read_bytes() == data

    def _owns(self, name: str, record: Record) -> bool:
        path = self.path / name
        if path.is_symlink():
            return False
        # On Windows and macOS, the file may be listed in other letter case.
        spellings = (other for other in record if other.casefold() == name.casefold())
        listed = name if name in record else next(spellings, None)
        with _explained(path):
            return _digest(path.read_bytes()) in record[listed] if listed else self.is_ours(path)

    def _require_free(self, name: str, record: Record) -> None:
        path = self.path / name
        if Path(name).anchor or ".." in Path(name).parts:
            raise LabkitError(f"{name} would lie outside {self.path}. Give it a plain name.")
        _require_room(path)
        if not os.path.lexists(path):
            return
        if not self._owns(name, record):
            raise LabkitError(
                f"{path} is in the way: it holds edits, or labkit did not write it. Nothing was "
                f"changed. {self.advice}"
            )
        with _explained(path):
            path.open("r+b").close()  # fails if the file is locked

    def _other_files(self, patterns: Iterable[str], files: Collection[str]) -> list[str]:
        """Files inside the folder that match a pattern, and are none of `files`."""
        found = {path for pattern in patterns for path in self.path.glob(pattern)}
        wanted = {name.casefold(): self.path / name for name in files}
        names, inside = [], self.path.resolve()
        for path in found - {self._record_path, *(self.path / name for name in files)}:
            name = path.relative_to(self.path).as_posix()
            twin = wanted.get(name.casefold())
            if path.is_file() and path.parent.resolve().is_relative_to(inside):
                names += [] if twin and twin.exists() and twin.samefile(path) else [name]
        return sorted(names)


def write_whole(path: Path, data: bytes) -> None:
    """Replace one file, whoever wrote it, or leave it as it was."""
    _carry_out([(path, data)])


def zipped(files: dict[str, bytes]) -> bytes:
    """A zip with no dates, in which scripts are executable even if it is made on Windows."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _carry_out(steps: list[tuple[Path, bytes | None]]) -> None:
    """Give each path its bytes, or remove it for None. All drafts are whole before one is used."""
    moves: list[tuple[Path, Path | None]] = []
    folders = {folder for path, _ in steps for folder in path.parents}
    new_folders = sorted(folder for folder in folders if not folder.exists())
    try:
        for path, data in steps:
            draft = path.with_name(f".labkit-{secrets.token_hex(8)}.draft")
            moves.append((path, None if data is None else draft))
            if data is not None:
                with _explained(path, "Nothing was changed. "):
                    _write_draft(draft, data, path)
        try:
            _put_in_place(moves)
        except KeyboardInterrupt:
            _put_in_place(moves)  # this takes a moment, and old files are not left among new
            raise
    except BaseException:
        for _, unused in moves:
            if unused:
                with suppress(OSError):
                    unused.unlink()
        for folder in reversed(new_folders):
            with suppress(OSError):
                folder.rmdir()
        raise


def _write_draft(draft: Path, data: bytes, path: Path) -> None:
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        if path.exists():
            shutil.copymode(path, draft)
        file.write(data)


def _put_in_place(moves: list[tuple[Path, Path | None]]) -> None:
    for path, draft in moves:
        with _explained(path):
            if draft is None:
                path.unlink(missing_ok=True)
            elif draft.exists():
                draft.replace(path)


def _require_room(path: Path) -> None:
    try:
        os.fsencode(path)
    except UnicodeEncodeError as error:
        raise LabkitError(
            f"This system's encoding cannot spell {path}. Set PYTHONUTF8=1, and try again."
        ) from error
    if path.is_dir():
        raise LabkitError(f"{path} is a folder, where labkit needs a file. Move or rename it.")
    above = next((parent for parent in path.parents if os.path.lexists(parent)), None)
    if above and not above.is_dir():
        raise LabkitError(f"{above} is a file, where labkit needs a folder. Move or rename it.")


@contextmanager
def _explained(path: Path, outcome: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        step = (
            "If it is open in Excel or another program, close it. If it or its folder is "
            "read-only, allow changes"
            if isinstance(error, PermissionError)
            else "Check that the disk is connected and has room"
        )
        raise LabkitError(
            f"{path} could not be written: {error.strerror}. {outcome}{step}, then try again."
        ) from error


def _listing(record: Record) -> bytes:
    lines = [f"{digest} {name}\n" for name in sorted(record) for digest in sorted(record[name])]
    return "".join(lines).encode("utf-8")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
