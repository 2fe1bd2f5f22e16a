"""What an exercise is, and how an answer is judged."""

from labkit.exercises.exercise import Exercise, exercise, question, retired, right, written, wrong
from labkit.exercises.key import Key
from labkit.exercises.scoring import beats_baseline, near_ours
from labkit.exercises.source import Source, find_source
from labkit.exercises.student import normalise_id
from labkit.exercises.verdict import Verdict
from labkit.exercises.work import Work

__all__ = [
    "Exercise",
    "Key",
    "Source",
    "Verdict",
    "Work",
    "beats_baseline",
    "exercise",
    "find_source",
    "near_ours",
    "normalise_id",
    "question",
    "retired",
    "right",
    "written",
    "wrong",
]
