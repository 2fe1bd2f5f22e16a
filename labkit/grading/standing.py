"""Whose each submission in the record is, and which of a student's submissions counts."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from labkit.grading.decisions import NOBODY
from labkit.grading.identity import identify, uploaders_rows
from labkit.grading.record import Entry
from labkit.grading.result import Result, tidy
from labkit.grading.roster import Roster, Student
from labkit.grading.spelling import letters, without_copy_mark


def successors(entries: list[Entry], roster: Roster | None, assignment: str) -> dict[str, str]:
    """For each submission that a later one from another path replaces, the key of that one."""
    holders, replaced = dict[tuple, Entry](), dict[str, str]()
    for entry in entries:
        signs = _signs(entry, roster, assignment)
        for sign in signs:
            other = holders.get(sign)
            if other and other.origin != entry.origin and other.key not in replaced:
                # A platform's own order outranks the order in which downloads were graded.
                is_older = other.platform == entry.platform and _order(other) > _order(entry) > 0
                # An emailed copy of an upload adds nothing, and would hide that it was late.
                if is_older or (other.platform and not entry.platform and sign[0] == "copy"):
                    replaced[entry.key] = other.key
                    break
                replaced[other.key] = entry.key
        if entry.key not in replaced:
            holders |= dict.fromkeys(signs, entry)
    for key in replaced:
        while replaced[key] in replaced:
            replaced[key] = replaced[replaced[key]]
    return replaced


def named_results(
    entries: dict[str, Entry], roster: Roster | None, owners: dict[str, str]
) -> dict[str, Result]:
    """A copy of each result under its student's name. `owners` are the instructor's word."""
    results = {key: entry.result.copy() for key, entry in entries.items()}
    owners = {key: name for key, name in owners.items() if key in entries}
    given = {key: name for key, name in owners.items() if letters(name) != NOBODY}
    aside = owners.keys() - given.keys()
    for key, name in given.items():
        results[key].student, results[key].is_assigned = tidy(name), True
        if roster:
            [student] = students_called(name, roster)
            results[key].student, results[key].roster_rows = tidy(student.name), [student.row]
    rows = {row for key in given for row in results[key].roster_rows}
    if roster and rows:  # Assigned work takes the place of the student's own upload.
        uploaded = {key: uploaders_rows(results[key], roster) for key in results.keys() - given}
        aside |= {key for key, own in uploaded.items() if own and rows.issuperset(own)}
    identify([result for key, result in results.items() if key not in aside], roster)
    for key in aside:
        own = uploaders_rows(results[key], roster) if roster else []
        known = (
            [student.name for student in roster.students if [student.row] == own] if roster else []
        )
        name = f"{tidy(next(iter(known), results[key].student))} (set aside)"
        results[key] = replace(results[key], student=name, is_set_aside=True)
    _tell_namesakes_apart(list(results.values()))
    return dict(sorted(results.items(), key=lambda pair: pair[1].student.casefold()))


def students_called(name: str, roster: Roster) -> list[Student]:
    name = re.sub(r".* \((.+)\)$", r"\1", name) if not roster.with_name(name) else name
    return roster.with_identifier(name) or roster.with_name(name) or roster.with_platform_id(name)


def _signs(entry: Entry, roster: Roster | None, assignment: str) -> list[tuple]:
    """Submissions that share one of these are surely one student's. A typed ID alone is not."""
    result, signs = entry.result, list[tuple]()
    rows = uploaders_rows(result, roster) if roster else []
    typed = [student.row for student in roster.with_identifier(result.student_id)] if roster else []
    if typed and (rows == typed or not (rows or entry.platform)):
        signs.append(("copy", entry.version))
    if entry.platform:
        signs.append((entry.platform, entry.platform_id or entry.student))
    if rows:
        signs.append(tuple(rows))
    stem = without_copy_mark(PurePosixPath(entry.student).name.removesuffix(".ipynb"))[0]
    if not entry.platform and (result.student_id or stem != assignment):
        signs += [("name", stem, result.student_id), ("file", result.file, result.student_id)]
    return signs


def _order(entry: Entry) -> int:
    return max((file.order for file in entry.files), default=0)


def _tell_namesakes_apart(results: list[Result]) -> None:
    """Decisions go by name, so no two may be alike."""
    for tell in (lambda r, _: r.platform_id or r.file, lambda _, number: number):
        alike = dict[str, list[Result]]()
        for result in results:
            alike.setdefault(result.student, []).append(result)
        for group in (group for group in alike.values() if len(group) > 1):
            for number, result in enumerate(group, start=1):
                result.student += f" ({tell(result, number)})"
