"""What a lesson's check and a homework's have in common."""

from collections.abc import Collection
from difflib import get_close_matches

from labkit.exercises.feedback import show_verdict
from labkit.exercises.lineage import Statements
from labkit.exercises.records import ANSWER_FORMAT, Plain, SavedAnswer
from labkit.exercises.verdict import Verdict


def require_known(name: str, names: Collection[str]) -> None:
    """Refuse a name that is no exercise's, suggesting the nearest."""
    if not isinstance(name, str):
        raise TypeError('The exercise\'s name comes first, in quotes: lab.check("slope", slope).')
    if name not in names:
        nearest = get_close_matches(name, list(names), n=1)
        advice = f'Did you mean "{nearest[0]}"?' if nearest else "lab.progress() lists them."
        raise ValueError(f'There is no exercise called "{name}". {advice}')


def reply(
    verdict: Verdict, lab: str, student_id: str, name: str, answer: Plain, made_by: Statements
) -> Verdict:
    """Show the verdict, and save the answer in the notebook with the statements that made it."""
    saved = SavedAnswer(
        format=ANSWER_FORMAT,
        lab=lab,
        student_id=student_id,
        name=name,
        answer=answer,
        status=verdict.status,
        made_by=sorted(made_by),
    )
    show_verdict(verdict, saved)
    return verdict
