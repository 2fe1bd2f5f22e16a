"""Decide whose each submission is, and whether the student ID typed in it is theirs.

Whoever uploaded a file owns it. Doubts and notes reach the student, so a classmate's name goes
only into `Result.for_instructor`.
"""

from collections import Counter, defaultdict
from pathlib import PurePosixPath

from labkit.grading.result import Result, tidy
from labkit.grading.roster import Roster, Student
from labkit.grading.spelling import (
    id_key,
    id_shape,
    letters,
    name_keys,
    within_one_slip,
    without_copy_mark,
    words,
)

_ANONYMOUS = (
    "Canvas imports no grades while an assignment is anonymous, and its files do not say whose "
    "they are. Lift the anonymity, then download the submissions and export the gradebook again."
)


def identify(results: list[Result], roster: Roster | None) -> None:
    """Give each result its rows and its name from the roster, and raise any doubt about them."""
    if roster is None:
        _flag_shared_ids(results, _groups_in_folder_names(results), {})
    else:
        nameless = [r for r in results if not (r.is_assigned or _place_by_uploader(r, roster))]
        _place_by_typed_id(nameless, results, roster)
        students = {student.row: student for student in roster.students}
        _flag_shared_rows(results)
        _check_typed_ids(results, roster, students)


def uploaders_rows(result: Result, roster: Roster) -> list[int]:
    """The rows that the upload or the file's name points to, whatever ID is typed in it."""
    _place_by_uploader(trial := result.copy(), roster)
    return trial.roster_rows


def check_against_account(result: Result, identifiers: list[str]) -> str:
    """Check an ID with no class to compare it with, as on Gradescope, and return any remark."""
    typed = result.student_id
    if not typed or id_key(typed) in map(id_key, identifiers):
        return ""
    # A number of quite another length is another kind of ID, which the class may have been given.
    if any(
        id_shape(known) == id_shape(typed) and abs(_digits(known) - _digits(typed)) <= 1
        for known in identifiers
    ):
        result.doubts.append(f"The student ID {typed} is not that of the account that uploaded it.")
        return result.doubts[-1]
    result.notes.append(f"The student ID {typed} was not checked: the account has none like it.")
    return result.notes[-1]


def _digits(identifier: str) -> int:
    return sum(map(str.isdigit, id_key(identifier)))


def _place_by_uploader(result: Result, roster: Roster) -> bool:
    """False if nothing says who uploaded it."""
    if result.platform == "Canvas" and result.student == f"anon_{result.platform_id}":
        result.doubts.append(_ANONYMOUS)
        return True
    if result.platform == "Moodle" and (members := roster.in_group(result.student)):
        result.student = tidy(members[0].group)
        result.roster_rows = [member.row for member in members]
        return True
    found = _possible_uploaders(result, roster)
    if len(found) == 1:
        _place(result, found[0])
    elif found:
        result.doubts.append("It could belong to more than one student on the roster.")
        result.for_instructor.append(f"It fits {_listed(found)}.")
    elif result.platform:
        result.doubts.append("Nobody on the roster matches the name under which it was uploaded.")
    return bool(found or result.platform)


def _possible_uploaders(result: Result, roster: Roster) -> list[Student]:
    name, number = result.student, result.platform_id
    if not result.platform:
        return roster.named_by(result.file)
    if result.platform == "Blackboard":
        return roster.with_identifier(name)
    if result.platform == "Brightspace" or result.platform != roster.platform:
        return roster.with_name(name)
    if result.platform == "Moodle":
        # A group's number can equal a participant's, so the name must bear the number out.
        return [
            student
            for student in roster.with_platform_id(number)
            if set(words(name)) & set(words(f"{student.name} {student.internal_label}"))
        ]
    # A Canvas quiz runs the name into the number, and the name may itself end in digits.
    joined = [
        student
        for cut in range(len(number) if "_question_" in result.file else 0)
        for student in roster.with_platform_id(number[cut:])
        if letters(name + number[:cut]) in name_keys(student.name)
    ]
    return joined or roster.with_platform_id(number)


def _place(result: Result, student: Student) -> None:
    result.student, result.roster_rows = tidy(student.name), [student.row]


def _place_by_typed_id(nameless: list[Result], results: list[Result], roster: Roster) -> None:
    """A typed ID may choose the row, unless the work could be that of a student who has none.

    Whoever mistypes a classmate's ID leaves their own row empty, which gives the slip away.
    """
    taken = {row for result in results for row in result.roster_rows}
    owners = [roster.with_identifier(result.student_id) for result in nameless]
    claims = Counter(found[0].row for found in owners if len(found) == 1)
    absent_by_word: dict[str, Student] = {}
    absent_by_slip: dict[str, Student] = {}
    for student in roster.students:
        if student.row not in taken and student.row not in claims:
            absent_by_word |= dict.fromkeys(_words_for(student), student)
            for identifier in student.identifiers:
                absent_by_slip |= dict.fromkeys(within_one_slip(identifier), student)
    for result, found in zip(nameless, owners, strict=True):
        unnamed = "The file's name does not say whose it is, and"
        if len(found) != 1:
            result.doubts.append(f"{unnamed} no one student on the roster has its student ID.")
            continue
        owner, in_path, typed = found[0], _words_in_path(result.file), result.student_id
        rivals = [absent_by_word.get(word) for word in sorted(in_path - _words_for(owner))]
        if all(word in absent_by_word for word in in_path & _words_for(owner)):
            rivals += [absent_by_slip.get(key) for key in sorted(within_one_slip(typed))]
        if owner.row in taken or claims[owner.row] > 1:
            result.doubts.append(f"{unnamed} other work also claims the student ID {typed}.")
            result.for_instructor.append(f"The ID belongs to {_listed(found)}.")
        elif rival := next(filter(None, rivals), None):
            result.doubts.append(f"{unnamed} the student ID {typed} may be mistyped.")
            result.for_instructor.append(
                f"The ID belongs to {_listed(found)}, but {_listed([rival])} has no submission, "
                "and has a similar ID or is in the file's name. Name the file after its owner."
            )
        else:
            _place(result, owner)
            result.notes.append("Its row was found by the typed student ID alone.")


def _words_for(student: Student) -> set[str]:
    return {*words(student.name), *name_keys(student.name), *map(id_key, student.identifiers)}


def _words_in_path(file: str) -> set[str]:
    path = PurePosixPath(file)
    keys = map(id_key, words(f"{path.parent} {without_copy_mark(path.stem)[0]}"))
    return {key for key in keys if len(key) > 1}


def _flag_shared_rows(results: list[Result]) -> None:
    claims = Counter(row for result in results for row in result.roster_rows)
    for result in results:
        if any(claims[row] > 1 for row in result.roster_rows):
            result.doubts.append("Another submission fits the same row of the roster.")


def _check_typed_ids(results: list[Result], roster: Roster, students: dict[int, Student]) -> None:
    typists = [r for r in results if r.student_id and r.roster_rows and not r.is_assigned]
    parties = {id(result): _party(students[result.roster_rows[0]]) for result in typists}
    owners = {typed: roster.with_identifier(typed) for typed in {r.student_id for r in typists}}
    owning_parties = {typed: set(map(_party, found)) for typed, found in owners.items()}
    is_own = {id(r): parties[id(r)] in owning_parties[r.student_id] for r in typists}
    typed_shapes = Counter(id_shape(result.student_id) for result in typists)
    right_shapes = Counter(id_shape(r.student_id) for r in typists if is_own[id(r)])
    for result in typists:
        typed, shape = result.student_id, id_shape(result.student_id)
        if is_own[id(result)]:
            continue
        if owners[typed]:
            result.doubts.append(f"The student ID {typed} is another student's.")
            result.for_instructor.append(f"It belongs to {_listed(owners[typed])}.")
        elif 2 * right_shapes[shape] >= typed_shapes[shape]:
            result.doubts.append(f"The student ID {typed} is not the one that the roster gives.")
        else:  # The class may have been told to type something that the roster lacks.
            result.notes.append(f"The student ID {typed} is not on the roster.")
    sole_owners = {typed: found for typed, found in owning_parties.items() if len(found) == 1}
    _flag_shared_ids(results, parties, sole_owners)


def _party(student: Student) -> str:
    """Those who hand in one piece of work, and so may share an ID: a group, or one student."""
    return f"group {student.group}" if student.group else f"row {student.row}"


def _groups_in_folder_names(results: list[Result]) -> dict[int, str]:
    """Older Moodles give each member a folder, "Group-Name". Only in team work do all have "-"."""
    groups = {id(r): r.student.rpartition("-")[0] for r in results if r.platform == "Moodle"}
    return groups if all(groups.values()) else {}


def _flag_shared_ids(
    results: list[Result], parties: dict[int, str], sole_owners: dict[str, set[str]]
) -> None:
    """`parties` gives each result's group or row, and `sole_owners` the party that owns an ID."""
    users = defaultdict(list)
    for result in results:
        if result.student_id and not result.is_assigned:
            users[result.student_id].append(result)
    for typed, sharing in users.items():
        # Where the roster names an ID's owner, everyone else who typed it is in doubt already.
        if typed in sole_owners or len({parties.get(id(r), id(r)) for r in sharing}) == 1:
            continue
        for result in sharing:
            others = ", ".join(other.student for other in sharing[:5] if other is not result)
            result.doubts.append(f"The student ID {typed} is shared with another submission.")
            more = " and others" if len(sharing) > 5 else ""
            result.for_instructor.append(f"It is also used by {others}{more}.")


def _listed(students: list[Student]) -> str:
    labels = [
        " ".join([s.name, *(f"({text})" for text in s.identifiers[:1])]) for s in students[:5]
    ]
    return tidy(" and ".join(labels))
