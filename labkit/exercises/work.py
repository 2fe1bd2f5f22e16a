"""One student's answers, judged so that an earlier slip is not charged again."""

import itertools
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from labkit.exercises.choices import letter
from labkit.exercises.givens import quietly
from labkit.exercises.key import Key
from labkit.exercises.lineage import Lineage, Statements, variables_in
from labkit.exercises.records import Plain
from labkit.exercises.slips import SLIP_NAMES
from labkit.exercises.stand_ins import is_degenerate, stand_in
from labkit.exercises.verdict import Verdict, correct

_MAX_READINGS = 32
_KEYS_OWN = object()


@dataclass
class _Answer:
    plain: Plain
    verdict: Verdict
    key: Key  # the reading of the earlier answers that gave this verdict
    made_by: Statements
    versions: list[Any] | None = None


class Work:
    """Judges each answer by the key and, failing that, by the student's own earlier answers."""

    def __init__(self, key: Key) -> None:
        self.key, self._source = key, key.source
        self._answers: dict[str, _Answer] = {}

    def accept(self, name: str, answer: Plain, made_by: Statements = frozenset()) -> Verdict:
        """Judge the answer that counts for `name`, which these statements made."""
        verdict, key = self._judge(name, answer)
        if verdict.status == "wrong" and verdict.mistake != "wrong_form":
            # The student may have built on an earlier answer where the key does not.
            mistake = self._source.exercises[name].mistakes.get(verdict.mistake or "")
            foreseen = self._source.reads(name) | self._source.reads(name, mistake) | {name}
            others = {other for other in variables_in(made_by) if self._is_slip(other)} - foreseen
            if self._source.is_homework or not mistake:  # In a lesson, its name is more use.
                others |= self._slips_sharing(made_by, foreseen)
            if others:
                verdict = self._unsure(self._first_slips(others), verdict)
        self._answers[name] = _Answer(answer, verdict, key, made_by)
        return verdict

    def fails_with(self, name: str, uses: Collection[str]) -> Verdict | None:
        """Code that gave no answer may have failed only for a fault in an answer that it uses."""
        earlier = itertools.takewhile(lambda other: other != name, self._source.exercises)
        faulty = [
            other
            for other in earlier
            if other in {*uses, *self._source.reads(name)}
            and (other not in self._answers or self._answers[other].verdict.status != "right")
            and not self._is_degenerate(other)
        ]
        return self._unsure(tuple(faulty[:1]), Verdict("wrong")) if faulty else None

    def judge(self, name: str, answer: Plain) -> Verdict:
        """Judge an answer, and forget it."""
        return self._judge(name, answer)[0]

    def slips_behind(self, name: str) -> tuple[str, ...]:
        """The first slips among the answers that the solution of `name` builds on."""
        return self._first_slips(self._reach(name))

    def _slips_sharing(self, made_by: Statements, foreseen: set[str]) -> set[str]:
        """A slip may lie in a step of the student's own, such as a fit, that they use again."""
        answers = self._answers.items()
        known = [a.made_by for n, a in answers if n in foreseen or a.verdict.status == "right"]
        suspect = {s for s in made_by.difference(*known) if variables_in([s]) != {"lab"}}
        shared = {name: a.made_by & suspect for name, a in answers if self._is_slip(name)}
        return {name for name, steps in shared.items() if steps and steps - self._supplied}

    @cached_property
    def _supplied(self) -> set[str]:
        return Lineage(cell.text for cell in self._source.cells if not cell.is_hidden).statements

    def _judge(self, name: str, answer: Plain) -> tuple[Verdict, Key]:
        exercise, verdict = self._source.exercises[name], self.key.judge(name, answer)
        if verdict.status != "wrong" or exercise.solve is None:
            return verdict, self.key
        found, is_followed = [], False
        for assumed in self._readings(name):
            key = self.key.assuming(assumed)
            for route in exercise.right_routes:
                used = assumed.keys() & self._source.reads(name, route, stop_at=assumed)
                if used and key.leads_to(name, route, answer):
                    slips = self._first_slips(used)
                    return self._followed(slips) if slips else correct(exercise.why), key
            if key.can_solve(name) and (again := key.judge(name, answer)).status == "wrong":
                found.append((again, key))
                is_followed |= self._stands_for_each_slip(name, assumed)
        found.append((verdict, self.key))
        # A listed mistake says most. Of equals, the student's own reading comes first.
        best, key = max(
            found, key=lambda f: (f[0].mistake in exercise.mistakes, bool(f[0].mistake))
        )
        best = replace(best, credit=max(other.credit for other, _ in found))
        # Two right routes can part ways on a wrong fit, so only a recognised mistake is charged.
        is_explained = is_followed and best.mistake in {*exercise.mistakes, *SLIP_NAMES}
        if is_explained or not any(map(self._is_slip, self._reach(name))):
            return best, key
        return self._unsure(self.slips_behind(name), best), self.key

    def _readings(self, name: str) -> Iterator[dict[str, Any]]:
        """Which earlier answers to take as the student gave them, starting with all of them."""
        routes = self._source.exercises[name].routes
        read = set().union(*(self._source.reads(name, route) for route in routes)) - {name}
        names = [other for other in self._answers if other in read]
        choices = itertools.product(*([*self._versions(other), _KEYS_OWN] for other in names))
        for choice in itertools.islice(choices, _MAX_READINGS):
            pairs = zip(names, choice, strict=True)
            if assumed := {other: value for other, value in pairs if value is not _KEYS_OWN}:
                yield assumed

    def _versions(self, name: str) -> list[Any]:
        """Objects that may stand for the student's answer, where it is not just the key's."""
        answer, exercise = self._answers[name], self._source.exercises[name]
        if answer.versions is None:
            answer.versions = []
            if answer.verdict.status == "blank" or self._is_degenerate(name):
                return []
            if mistake := exercise.mistakes.get(answer.verdict.mistake or ""):
                answer.versions.append(answer.key.value(name, mistake))
            # The answer may come from a tampered file, and then anything can go wrong.
            with suppress(Exception), quietly(), np.errstate(all="ignore"):
                if exercise.solve is None:
                    chosen = letter(answer.plain, exercise.options)
                    answer.versions += [option for option in exercise.options if option == chosen]
                elif answer.plain != answer.key.result(name, exercise.solve):
                    givens = self.key.givens(name).values()
                    answer.versions.append(stand_in(answer.plain, self.key.value(name), givens))
                elif answer.verdict.follows or any(map(self._is_slip, self._source.reads(name))):
                    # It was followed, or else found afresh without the earlier slip.
                    answer.versions.append(answer.key.value(name))
        return answer.versions

    def _is_degenerate(self, name: str) -> bool:
        with suppress(Exception):
            return is_degenerate(self._answers[name].plain)
        return False

    def _reach(self, name: str, assumed: Collection[str] = ()) -> set[str]:
        """The answers that a solution builds on, as far back as a right or an assumed one."""
        right = [other for other, a in self._answers.items() if a.verdict.status == "right"]
        return self._source.reads(name, stop_at=[*right, *assumed]) & self._answers.keys()

    def _stands_for_each_slip(self, name: str, assumed: Collection[str]) -> bool:
        """A model of another kind does not count: there is no one right way to read it."""
        return all(
            other in assumed and self._is_of_right_kind(other)
            for other in self._reach(name, assumed)
            if self._is_slip(other)
        )

    def _is_of_right_kind(self, name: str) -> bool:
        solve = self._source.exercises[name].solve
        family = self.key.result(name, solve).get("family") if solve else None
        return self._answers[name].plain.get("family") == family

    def _is_slip(self, name: str) -> bool:
        """Whether an answer is not right, and yet is one that honest work could build on."""
        status = self._answers[name].verdict.status if name in self._answers else "blank"
        return status in ("wrong", "followed", "unsure") and not self._is_degenerate(name)

    def _first_slips(self, names: set[str]) -> tuple[str, ...]:
        slips: set[str] = set()
        for name in names:
            verdict = self._answers[name].verdict
            slips.update([name] if verdict.status == "wrong" else verdict.follows)
        return tuple(name for name in self._source.exercises if name in slips)

    def _followed(self, slips: tuple[str, ...]) -> Verdict:
        message = (
            f"Your working here is right, given your own answer to {self._source.titles(slips)}. "
            "The slip is in that earlier answer, and not in this one."
        )
        return Verdict("followed", message, credit=1, follows=slips)

    def _unsure(self, slips: tuple[str, ...], best: Verdict) -> Verdict:
        message = (
            f"This builds on {self._source.titles(slips)}, where there is a slip, and the check "
            "cannot tell whether your working here is right."
        )
        return Verdict("unsure", message, credit=best.credit, follows=slips)
