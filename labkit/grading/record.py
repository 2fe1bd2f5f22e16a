"""The assignment's record: every file that was handed in, and the automatic marks for it.

It lives in `record/`, inside the marks folder. All that people read is made from it and from
their decisions, and can be made again without running a notebook.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any, Self

from labkit.errors import LabkitError
from labkit.files import write_whole
from labkit.grading.assignment import Assignment
from labkit.grading.loose import typed_ids
from labkit.grading.notebook import Unreadable, content_of
from labkit.grading.result import Result
from labkit.grading.roster import Roster
from labkit.grading.submissions import File, Submission

FORMAT = 1
RECORD, ROSTER = "record/record.json", "record/roster.csv"


def digest(content: object) -> str:
    data = content if isinstance(content, bytes) else ascii(content).encode("ascii")
    return hashlib.sha256(data).hexdigest()[:24]


@dataclass
class KeptFile:
    name: str
    size: int
    order: int
    digest: str = ""  # Only notebooks are kept, and this names the copy.
    problem: str = ""  # why it could not be read


@dataclass
class Entry:
    """One student's submission, as it came from one path."""

    key: str
    origin: str
    student: str
    platform: str
    platform_id: str
    late: bool
    files: list[KeptFile]
    mode: str = "saved"  # as its path was last graded: "saved", "confined" or "unconfined"
    graded_with: str = ""  # a digest of the key
    result: Result = field(default_factory=lambda: Result(""))
    page: str = ""  # the student's work, as a page in the marks folder

    @property
    def version(self) -> str:
        return digest([file.digest or (file.name, file.size) for file in self.files])


@dataclass
class Record:
    folder: Path
    assignment: Assignment
    entries: list[Entry] = field(default_factory=list)  # in the order that they first arrived
    strays: dict[str, list[str]] = field(default_factory=dict)  # by origin
    roster_name: str = ""
    column: str | None = None
    shows_solutions: bool = False
    changes: list[str] = field(default_factory=list)  # what the last grading changed

    def __post_init__(self) -> None:
        self.folder = self.folder.absolute()  # Grading works in the source's folder.

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        if not (folder / RECORD).is_file():
            return None
        try:
            data = json.loads((folder / RECORD).read_bytes())
            if data.pop("format") > FORMAT:
                raise LabkitError(f"A newer labkit wrote {folder}. Update yours, and try again.")
            for entry in data["entries"]:
                entry["files"] = [KeptFile(**file) for file in entry["files"]]
                entry["result"] = Result.from_json(entry["result"])
            data["entries"] = [Entry(**entry) for entry in data["entries"]]
            return cls(folder, Assignment.from_json(data.pop("assignment")), **data)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise LabkitError(
                f"{folder / RECORD} is damaged. Restore it from a backup, or grade into a new "
                "folder and copy decisions.csv and rubric.csv there."
            ) from error

    def as_bytes(self) -> bytes:
        data: dict[str, Any] = vars(self) | {"format": FORMAT}
        del data["folder"]
        return json.dumps(data, default=asdict).encode("ascii")

    def roster(self) -> Roster | None:
        return Roster(self.folder / ROSTER, self.roster_name) if self.roster_name else None

    def take_in(self, origin: str, submissions: list[Submission], mode: str) -> None:
        """Put these in place of all that came from `origin`, and keep a copy of their notebooks."""
        # A second download repeats old files, which are no newer for that. One file by itself is.
        is_alone = len(submissions) == 1 and not submissions[0].platform
        earlier = [(n, e) for n, e in enumerate(self.entries) if e.origin == origin or not is_alone]
        arrivals = {entry.version: place for place, entry in reversed(earlier)}
        places = {id(entry): place for place, entry in enumerate(self.entries)}
        entries = [entry for entry in self.entries if entry.origin != origin]
        for s in submissions:
            files = [self._keep(file) for file in s.files]
            # Two students' loose files may be saved at one path, one after the other.
            typed = [] if s.platform else sorted(set().union(*map(typed_ids, s.files)))
            key = digest((origin, s.student, s.platform_id, typed))
            entries.append(
                Entry(key, origin, s.student, s.platform, s.platform_id, s.late, files, mode)
            )
            places[id(entries[-1])] = arrivals.get(entries[-1].version, len(self.entries))
        self.entries = sorted(entries, key=lambda entry: places[id(entry)])

    def submission(self, entry: Entry) -> Submission:
        files = [File(f.name, f.size, partial(self._open, f), f.order) for f in entry.files]
        return Submission(entry.student, files, entry.platform, entry.platform_id, entry.late)

    def copy_of(self, file: KeptFile) -> Path:
        # Not named .ipynb, so that nobody runs one by a slip of the hand.
        return self.folder / "record" / "work" / f"{file.digest}.json"

    def _keep(self, file: File) -> KeptFile:
        kept = KeptFile(file.name, file.size, file.order)
        if file.looks_like_a_notebook():
            try:
                content = content_of(file)
            except Unreadable as error:
                kept.problem = str(error.__cause__)
                return kept
            kept.digest = digest(content)
            if not self.copy_of(kept).exists():
                write_whole(self.copy_of(kept), content)
        return kept

    def _open(self, file: KeptFile) -> IO[bytes]:
        if not file.digest:
            raise OSError(file.problem)
        return self.copy_of(file).open("rb")
