"""Read who uploaded each file, and when, from the name that a learning platform gave it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePosixPath

_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]*?)(?:_(?P<id>\d+))?__?assignsubmission_")
_BLACKBOARD = re.compile(r"(?:^|/)(?P<owner>[^/]+?)_attempt_(?P<order>\d{4}(?:-\d\d){5})")
_BRIGHTSPACE = re.compile(
    r"(?:^|/)(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - (?P<time>[^/-]*\d{4}[^/]*?)(?: - |/)"
)
_BRIGHTSPACE_TIME = re.compile(r"(\w{3})\w* (\d\d?), (\d{4}) (\d\d?)\D?(\d\d)\s([AP])M")
_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_CANVAS_NAME = r"(?P<name>[\w\x80-\U0010ffff]*?)"  # \w alone leaves out combining marks.
_CANVAS_QUIZ = re.compile(_CANVAS_NAME + r"(?P<id>\d{1,20})_question_\d+_(?P<order>\d{1,20})_.")
_CANVAS = re.compile(
    r"(?:(?P<late_anonymous>LATE_|late_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    rf"|{_CANVAS_NAME}_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*))"
    r"_(?:(?P<order>[1-9]\d{0,19})_.|(?:text|link)\.html$)"
)


@dataclass
class Upload:
    platform: str
    student: str
    platform_id: str
    order: int = 0  # Higher is later, where the platform tells.
    late: bool = False


def read_uploads(
    names: list[str], downloaded: bool, start_of: Callable[[str], bytes]
) -> dict[str, Upload]:
    """The upload behind each name that is a platform's. `start_of` gives a file's first bytes."""
    return (
        _moodle(names)
        or _blackboard(names, start_of)
        or _brightspace(names)
        or _canvas_quiz(names)
        or _canvas(names, downloaded)
    )


def _moodle(names: list[str]) -> dict[str, Upload]:
    return {
        name: Upload("Moodle", match["name"], match["id"] or "")
        for name in names
        if (match := _MOODLE.search(name))
    }


def _blackboard(names: list[str], start_of: Callable[[str], bytes]) -> dict[str, Upload]:
    found = {name: match for name in names if (match := _BLACKBOARD.search(name))}
    # Titles and usernames can both hold "_". A receipt says which is which: "Name: Ada (s_ada)".
    # With no receipt, the title is what all the names share.
    words = zip(*(match["owner"].split("_")[:-1] for match in found.values()), strict=False)
    title = "".join(f"{same[0]}_" for same in takewhile(lambda word: len(set(word)) == 1, words))
    for name, match in found.items():
        if name[match.end() :] == ".txt":
            first_line = start_of(name).decode("utf-8", "replace").partition("\n")[0]
            username = first_line.strip().removesuffix(")").rpartition("(")[2]
            if username and match["owner"].endswith(f"_{username}"):
                title = match["owner"].removesuffix(username)
                break
    uploads = {}
    for name, match in found.items():
        username, order = match["owner"].removeprefix(title), int(match["order"].replace("-", ""))
        uploads[name] = Upload("Blackboard", username, username, order)
    return uploads


def _brightspace(names: list[str]) -> dict[str, Upload]:
    return {
        name: Upload("Brightspace", match["name"], match["id"], _brightspace_order(match["time"]))
        for name in names
        if (match := _BRIGHTSPACE.search(name))
    }


def _brightspace_order(time: str) -> int:
    """Make 202701042302 of "Jan 4, 2027 1102 PM". A date in another form gives no order."""
    match = _BRIGHTSPACE_TIME.fullmatch(time)
    if not match or match[1] not in _MONTHS:
        return 0
    month, day, year, hour, minute, half = match.groups()
    hours = int(hour) % 12 + (12 if half == "P" else 0)
    return int(f"{year}{_MONTHS.index(month) + 1:02}{int(day):02}{hours:02}{minute}")


def _canvas_quiz(names: list[str]) -> dict[str, Upload]:
    return {
        name: Upload("Canvas", match["name"], match["id"], int(match["order"]))
        for name in names
        if (match := _CANVAS_QUIZ.match(PurePosixPath(name).name))
        if len(match["order"]) > 3  # Not hw7_question_1_2_ada.ipynb.
    }


def _canvas(names: list[str], downloaded: bool) -> dict[str, Upload]:
    found = {name: match for name in names if (match := _CANVAS.match(PurePosixPath(name).name))}
    if _are_named_by_hand(list(found.values()), downloaded):
        return {}
    return {
        name: Upload(
            "Canvas",
            match["name"] or f"anon_{match['anonymous'] or match['id']}",
            match["id"] or match["anonymous"],
            int(match["order"] or 0),
            late=bool(match["late"] or match["late_anonymous"]),
        )
        for name, match in found.items()
    }


def _are_named_by_hand(matches: list[re.Match[str]], downloaded: bool) -> bool:
    """Files like lab_1_2027_a.ipynb and lab_1_2027_b.ipynb are not one Canvas student's."""
    uploads = [match["order"] for match in matches if match["order"]]
    if 2 * len(set(uploads)) <= len(uploads):  # Canvas gives each upload a number of its own.
        return True
    if len({match["name"] or match["anonymous"] for match in matches}) > 1:
        return False
    # One name may be a student's or the homework's. Canvas's numbers are long; a person's are not.
    short_ids = all(len(match["id"] or "none") < 3 for match in matches)
    if downloaded:
        return short_ids and len(matches) > 1
    return short_ids or any(len(upload) < 5 for upload in uploads)
