"""What the process that runs student code reports, as one line of JSON for each event.

Student code shares that process, so a reader must expect any field to be missing or malformed.
"""

from typing import Literal, NotRequired, TypedDict

from labkit.exercises.records import Plain

Kind = Literal[
    "start",
    "cell",  # a cell begins
    "lab",  # with a student ID
    "check",  # with a name and an answer
    "variable",  # the same, from an exercise's variable
    "unreached",  # an error cut a check off
    "error",  # a cell failed, with a cause and a text
    "fatal",  # the process is about to exit
    "end",
]
# The student's own code, one of the grader's limits, or a file or package that the grader lacks.
Cause = Literal["code", "limit", "surroundings"]


class Event(TypedDict):
    event: Kind
    cell: int
    student_id: NotRequired[str]
    name: NotRequired[str]
    answer: NotRequired[Plain]
    cause: NotRequired[Cause]
    text: NotRequired[str]
