"""A student's ID, and the random numbers that it draws."""

import hashlib
import unicodedata

import numpy as np


def normalise_id(student_id: object) -> str:
    """The one spelling of an ID: case and spaces do not matter.

    >>> from labkit.exercises import normalise_id
    >>> normalise_id(" AB 123")
    'ab123'
    """
    if student_id is None or student_id is ...:
        return ""
    return "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())


class Student:
    """All that a `given` cell may ask of `lab`. The key and the grader each have one too."""

    def __init__(self, name: str, student_id: str = "") -> None:
        self.name = name  # of the homework
        self.student_id = normalise_id(student_id)

    def rng(self) -> np.random.RandomState:
        """A new random generator that gives this student the same numbers on every computer."""
        digest = hashlib.sha256(f"{self.name}/{self.student_id}".encode()).digest()
        return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))
