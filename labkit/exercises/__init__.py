"""What an exercise is, how an answer is judged, and what the student is told."""

from labkit.exercises.exercise import Exercise, exercise, question, right, written, wrong
from labkit.exercises.homework import Homework, normalise_id
from labkit.exercises.key import Key
from labkit.exercises.lab import Lab
from labkit.exercises.source import Source, find_source
from labkit.exercises.verdict import Verdict
from labkit.exercises.work import Work

__all__ = [
    "Exercise",
    "Homework",
    "Key",
    "Lab",
    "Source",
    "Verdict",
    "Work",
    "exercise",
    "find_source",
    "normalise_id",
    "question",
    "right",
    "written",
    "wrong",
]
