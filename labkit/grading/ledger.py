"""The class's marks as they stand: the record's automatic marks, with the decisions applied."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from labkit.grading.assignment import Task
from labkit.grading.decisions import (
    ACCEPT,
    DECISIONS,
    NOBODY,
    Basis,
    Decision,
    History,
    read_decisions,
    read_rubric,
)
from labkit.grading.doubts import exercises_in
from labkit.grading.record import Record, digest
from labkit.grading.result import Result, tidy, total
from labkit.grading.roster import Roster, Student
from labkit.grading.spelling import id_key, letters, name_keys
from labkit.grading.standing import named_results, students_called, successors
from labkit.grading.tables import number_in


class Impossible(Exception):
    """A decision cannot be carried out. The message says why."""


class Ledger:
    """Reading the decisions also notes, for each new one, the work that it was made on."""

    def __init__(self, record: Record, roster: Roster | None) -> None:
        self.record, self.roster, self.tasks = record, roster, record.assignment.tasks
        self.history, self.problems = History(record.folder), list[str]()
        self._versions = {entry.key: entry.version for entry in record.entries}
        self._later = successors(record.entries, roster, record.assignment.name)
        self._tasks = {_spelling(t.label): name for name, t in self.tasks.items()}
        self._tasks |= {_spelling(name): name for name in self.tasks} | {"": ""}
        self._read_rubric()
        decisions = read_decisions(record.folder)

        # New decisions use the names in grades.csv, which the earlier assignments gave.
        self._name(owners := self._owners(decisions))
        self.note([decision for decision in decisions if decision not in self.history.bases])
        if owners != (with_new := self._owners(decisions)):
            self._name(with_new)
        self.decisions = defaultdict[str, list[Decision]](list)
        for decision in decisions:
            if key := self.key_of(decision):
                self.decisions[key].append(decision)
            else:
                self.problems.append(
                    f"{decision.place}: no one student is called “{tidy(decision.student)}”. "
                    f"{decision.fault or 'Copy the name from grades.csv.'}"
                )
        self.results = {key: self.decided(key) for key in self._automatic}
        self.problems += [problem for r in self.results.values() for problem in r.problems]

    def _read_rubric(self) -> None:
        self.rubric = defaultdict[str, dict[str, tuple[float, str]]](dict)
        faulty = []
        for item in read_rubric(self.record.folder):
            name, mark = self.task_of(item.exercise), letters(item.item)
            value = (number_in(item.points or "0"), item.comment)
            if item.fault or not name or not mark or value[0] is None:
                fault = (
                    item.fault or "It needs an exercise, an item's letter and a number of points."
                )
                self.problems.append(f"{item.place}: {fault}")
            elif self.rubric[name].setdefault(mark, (value[0], value[1])) != value:
                self.problems.append(f"{item.place}: item {mark} is given twice. Keep one.")
                faulty.append((name, mark))
        for name, mark in faulty:
            self.rubric[name].pop(mark, None)

    def task_of(self, exercise: str) -> str | None:
        """The exercise's name, "" for the whole score, or None if there is no such exercise."""
        return exercise if exercise in self.tasks else self._tasks.get(_spelling(exercise))

    def exercise_of(self, decision: Decision) -> str | None:
        """As `task_of`, but a label keeps the meaning that it had when the decision was made."""
        basis = self.history.bases.get(decision)
        return self.task_of(basis.exercise if basis and basis.exercise else decision.exercise)

    def key_of(self, decision: Decision) -> str:
        """The submission that a decision is about, or ""."""
        basis = self.history.bases.get(decision)
        return self.live(basis.key if basis else "") or self._called(decision.student)

    def note(self, decisions: list[Decision], key: str = "") -> None:
        """Take these to be made on the work as it now stands."""
        found = {d: key or self._called(d.student) for d in decisions}
        self.history.note({d: self._basis(k, d.exercise) for d, k in found.items() if k})

    def keep(self, key: str) -> None:
        """Let its decisions stand on the work as it now is, each on the exercise that it meant."""
        meant = {decision: self.exercise_of(decision) for decision in self.decisions[key]}
        self.history.note({d: self._basis(key, n) for d, n in meant.items() if n is not None})

    def is_stale(self, decision: Decision, key: str) -> bool:
        basis, result = self.history.bases.get(decision), self._automatic[key]
        allowed = (self._basis(key, self.exercise_of(decision) or "").version, _outline(result))
        return basis is not None and basis.version not in allowed

    def check(self, key: str, decision: Decision) -> None:
        """Raise `Impossible` if this decision could not be carried out."""
        self._apply(self._automatic[key].copy(), decision.exercise, [decision])

    def decided(self, key: str) -> Result:
        result, by_task = self._automatic[key].copy(), defaultdict(list)
        stale, settled = set[str](), set[str]()
        for decision in self.decisions[key]:
            name = self.exercise_of(decision)
            if name is None:
                fault = f"There is no exercise called “{tidy(decision.exercise)}”."
                result.problems.append(f"{decision.place}: {decision.fault or fault}")
            elif self.is_stale(decision, key):
                stale.add(self.tasks[name].label if name else "the whole score")
            else:
                by_task[name].append(decision)
        for name in sorted(by_task, reverse=True):  # The whole score comes last.
            try:
                settled |= {name} if self._apply(result, name, by_task[name]) else set()
            except Impossible as error:
                places = " and ".join(filter(None, (d.place for d in by_task[name])))
                result.problems.append(f"{places or DECISIONS} ({result.student}): {error}")
        result.settle(lambda doubt: settled >= (exercises_in(doubt, self.tasks) or {"?"}))
        if stale and result.override is None:
            listing = " and ".join(sorted(stale))
            result.doubts.append(f"The work has been replaced since a decision on {listing}.")
        if result.problems:
            result.doubts.append("A decision on this work could not be carried out.")
        return result

    def _apply(self, result: Result, name: str, decisions: list[Decision]) -> bool:
        """Say whether the decisions give points, and not a comment alone."""
        task = self.tasks.get(name)
        for decision in decisions:
            self._check_owner(decision)
        if len({letters(d.belongs_to) for d in decisions if d.belongs_to}) > 1:
            raise Impossible("These give the work to different students. Keep one.")
        values = {self._points(d, task) for d in decisions if d.points or d.rubric}
        if len(values) > 1:
            listing = " and ".join(sorted(v if isinstance(v, str) else f"{v:g}" for v in values))
            raise Impossible(f"These conflict: {listing}. Keep one.")
        comments = [self.rubric[name][mark][1] for d in decisions for mark in _items(d)]
        comments += [decision.comment for decision in decisions]
        comment, value = "\n".join(filter(None, dict.fromkeys(comments))), next(iter(values), None)
        if value == ACCEPT and not result.marks:
            raise Impossible("It has no automatic marks to accept. Give it a score.")
        if task:
            if name not in result.marks:
                raise Impossible("The work has no mark for that exercise. Give a whole score.")
            mark = result.marks[name] = replace(result.marks[name], comment=comment)
            if value == ACCEPT and mark.is_waiting:
                raise Impossible("A written answer has no automatic mark. Give it points.")
            if value is not None:
                mark.decide(mark.points if isinstance(value, str) else value, task.points)
            return value is not None
        result.comment = comment
        if value == ACCEPT:  # This settles only the doubts that the instructor saw.
            bases = [self.history.bases.get(decision) for decision in decisions]
            seen = {_gist(doubt) for b in bases for doubt in (b.doubts if b else result.doubts)}
            result.settle(lambda doubt: _gist(doubt) in seen)
        elif isinstance(value, float):
            result.override = value
            result.settle(lambda doubt: True)
        return False

    def _points(self, decision: Decision, task: Task | None) -> float | str:
        items = self.rubric[task.name] if task else {}
        if unknown := [mark for mark in _items(decision) if mark not in items]:
            raise Impossible(f"The rubric has no item “{tidy(unknown[0])}”.")
        if letters(decision.points) in (ACCEPT, "ok"):
            return ACCEPT
        typed = number_in(decision.points or "0")
        if typed is None:
            raise Impossible(f"“{tidy(decision.points)}” is not a plain number of points.")
        if decision.points.isdecimal() and decision.comment.isdecimal():
            raise Impossible("Its comment is a number. Did a decimal comma split the points?")
        points = round(typed + sum(items[mark][0] for mark in _items(decision)), 6)
        most = task.points if task else self.record.assignment.out_of
        if not 0 <= points <= most:
            raise Impossible(f"{points:g} points is impossible: the mark is from 0 to {most:g}.")
        return points + 0.0  # never -0

    def _check_owner(self, decision: Decision) -> None:
        if decision.fault:
            raise Impossible(decision.fault)
        if decision.belongs_to and decision.exercise:
            raise Impossible("belongs_to is about the whole submission. Leave exercise empty.")
        is_named = letters(decision.belongs_to) not in ("", NOBODY)
        if self.roster and is_named and len(students_called(decision.belongs_to, self.roster)) != 1:
            raise Impossible(
                f"No one student on the roster is “{tidy(decision.belongs_to)}”. Try their login."
            )

    def _owners(self, decisions: list[Decision]) -> dict[str, str]:
        """What `belongs_to` says of each submission, unless its files have changed since."""
        owners = {}
        outlines = {e.key: _outline(e.result) for e in self.record.entries}
        for decision in decisions:
            if decision.belongs_to and (basis := self.history.bases.get(decision)):
                with suppress(Impossible):
                    self._check_owner(decision)
                    for key in {basis.key, self._later.get(basis.key, "")} & outlines.keys():
                        if basis.version in (self._versions[key], outlines[key]):
                            owners[key] = decision.belongs_to
        return owners

    def _name(self, owners: dict[str, str]) -> None:
        # Work that is set aside replaces nothing.
        counted = [e for e in self.record.entries if letters(owners.get(e.key, "")) != NOBODY]
        self._successors = self._later
        if len(counted) < len(self.record.entries):
            self._successors = successors(counted, self.roster, self.record.assignment.name)
        self.entries = {e.key: e for e in self.record.entries if e.key not in self._successors}
        self._automatic = named_results(self.entries, self.roster, owners)
        self._by_name = {result.student: key for key, result in self._automatic.items()}
        self._by_spelling = defaultdict[object, list[str]](list)
        for key, result in self._automatic.items():
            name = re.sub(r" \((?!set aside).*\)$", "", result.student)  # Namesakes share this.
            own_row = result.roster_rows if len(result.roster_rows) == 1 else []
            spellings = {
                *name_keys(name),
                letters(result.student),
                id_key(result.student),
                *own_row,
            }
            for spelling in spellings:
                self._by_spelling[spelling].append(key)
        self._earlier_names = {d.student: basis.key for d, basis in self.history.bases.items()}

    def live(self, key: str) -> str:
        """The submission that now stands for this one, or ""."""
        key = self._successors.get(key, key)
        return key if key in self._automatic else ""

    def _called(self, name: str) -> str:
        """By the name in grades.csv, by a name that the work once had, or by the roster."""
        if name in self._by_name or not letters(name):
            return self._by_name.get(name, "")
        keys = self._by_spelling.get(letters(name)) or self._by_spelling.get(id_key(name), [])
        if keys:
            return keys[0] if len(keys) == 1 else ""
        students = students_called(name, self.roster) if self.roster else []
        if len(students) != 1:
            return self.live(self._earlier_names.get(name, ""))
        if not (keys := self._by_spelling[students[0].row]):
            keys.append(self._add_absent(students[0]))
        return keys[0] if len(keys) == 1 else ""

    def _add_absent(self, student: Student) -> str:
        """A mark for work on paper, or for one member of a group, needs a row of its own."""
        assert self.roster
        name, label = tidy(student.name), [*student.identifiers, student.internal_label][0]
        name += f" ({tidy(label)})" * (len(self.roster.with_name(name)) > 1)
        result = Result(name, roster_rows=[student.row], is_assigned=True)
        result.doubts.append("Nothing was handed in under this name.")
        self._automatic[f"absent {name}"] = result
        return f"absent {name}"

    def _basis(self, key: str, exercise: str) -> Basis:
        result, entry = self._automatic[key], self.entries.get(key)
        name = self.task_of(exercise) or ""
        if entry and not entry.files:  # An earlier labkit kept no files.
            version = _outline(result)
        elif name in result.marks:
            mark = result.marks[name]
            version = digest((result.student_id, mark.text.split() or (mark.code, mark.answer)))
        else:
            version = self._versions.get(key, "")
        return Basis(key, version, [] if name else result.doubts, name)


def scores(ledger: Ledger) -> dict[str, tuple[str, str]]:
    """Each submission's student and mark, to be compared before and after a grading."""
    found = {}
    for key, result in ledger.results.items():
        automatic = total(ledger.entries[key].result.marks) if key in ledger.entries else None
        mark = (
            result.status
            if result.score is None
            else f"{result.score:g} of {ledger.record.assignment.out_of:g}"
        )
        is_other = result.marks and automatic is not None and automatic != result.score
        found[key] = result.student, f"{mark} (automatic marks {automatic:g})" if is_other else mark
    return found


def _outline(result: Result) -> str:
    return digest(f"{result.file} {result.saved_score or 0:g}")


def _items(decision: Decision) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\w+", decision.rubric.casefold())))


def _gist(doubt: str) -> str:
    """A mended key may change the numbers in a doubt."""
    return re.sub(r"scores? [\d.]+", "", doubt)


@lru_cache(maxsize=1_000)
def _spelling(exercise: str) -> str:
    return letters(exercise.removesuffix(" (exercise)"))
