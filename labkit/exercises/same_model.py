"""Decide whether two plain descriptions are of one model."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from labkit.exercises.models import unpack
from labkit.exercises.records import Model
from labkit.exercises.terms import INTERCEPT, coefficient_names, spelling

_MAX_CODINGS = 5_000
_YES_OR_NO = {"false": "0", "no": "0", "0.0": "0", "true": "1", "yes": "1", "1.0": "1"}


class Coefficient(NamedTuple):
    value: float
    name: str
    slack: float = 0


def same_model(answer: Model, expected: Model) -> bool:
    """Whether two models have the same coefficients or nodes, in any order."""
    answer = answer.get("meant", answer)
    if not same_numbers(answer, expected):
        return False
    if "tree" in expected["family"]:
        return same_first_column(answer, expected) and same_leaves(answer, expected)
    return _pair_up(_coefficients(answer), _coefficients(expected), coefficient_names(expected))


def same_numbers(answer: Model, expected: Model, sign: int = 1) -> bool:
    """Whether two models hold the same numbers, whatever they are attached to."""
    if not _alike(answer, expected) or len(answer["numbers"]) != len(expected["numbers"]):
        return False
    order = np.argsort(expected["numbers"])
    gaps = np.sort(sign * np.array(answer["numbers"], dtype=float)) - np.sort(expected["numbers"])
    return bool(np.all(np.abs(gaps) <= _slack(expected)[order]))


def recoded(answer: Model, expected: Model) -> bool:
    """Whether two models are one model, with its categories coded differently."""
    answer = answer.get("meant", answer)
    if not _alike(answer, expected) or same_numbers(answer, expected) or "fitted" not in expected:
        return False
    if "fitted" in answer:
        return bool(np.allclose(answer["fitted"], expected["fitted"], rtol=1e-6, atol=1e-8))
    given = _coefficients(answer)
    if ones := [c.value for c in given if c.name == INTERCEPT]:  # a column of ones adds a second
        given = [c for c in given if c.name != INTERCEPT] + [Coefficient(sum(ones), INTERCEPT)]
    codings = itertools.islice(_codings(expected, given), _MAX_CODINGS)
    return any(_pair_up(given, coding, coefficient_names(expected)) for coding in codings)


def same_first_column(answer: Model, expected: Model) -> bool:
    """Whether two trees with the same nodes begin by splitting the same column."""
    if not all(tree.get("nodes") and tree["columns"] for tree in (answer, expected)):
        return True
    given, wanted = (
        spelling(tree["columns"][max(int(unpack(tree["nodes"])[0, 2]), 0)])
        for tree in (answer, expected)
    )
    return given == wanted or given not in map(spelling, expected["columns"])


def same_leaves(answer: Model, expected: Model) -> bool:
    """Whether two trees with the same nodes predict the same, and not the opposite."""
    if not (answer.get("nodes") and expected.get("nodes")):
        return True
    given, wanted = (np.sort(unpack(tree["nodes"])[:, 4:], axis=0) for tree in (answer, expected))
    given_classes, classes = (
        [_YES_OR_NO.get(label.casefold(), label) for label in tree["classes"]]
        for tree in (answer, expected)
    )
    if given_classes != classes:  # under other labels the classes may come in any order
        given, wanted = np.sort(given, axis=None), np.sort(wanted, axis=None)
    return given.shape == wanted.shape and bool(np.allclose(given, wanted))


def _alike(answer: Model, expected: Model) -> bool:
    return (
        answer["family"] == expected["family"]
        and len(answer["numbers"]) > 0
        and len({model["rows"] for model in (answer, expected) if "rows" in model}) <= 1
        and expected.get("robust", "nonrobust") in ("nonrobust", answer.get("robust"))
    )


def _slack(model: Model) -> np.ndarray:
    slack = np.maximum(1e-5 * np.abs(model["numbers"]), 1e-9)
    if model["family"] in ("logistic", "multinomial"):
        # Optimisers stop at slightly different places, but well within a standard error.
        return np.maximum(slack, 0.05 * np.array(model.get("errors", 0.1)))
    return slack


def _coefficients(model: Model) -> list[Coefficient]:
    return list(map(Coefficient, model["numbers"], coefficient_names(model), _slack(model)))


def _pair_up(given: list[Coefficient], wanted: list[Coefficient], names: list[str]) -> bool:
    """One of the key's `names` must have the key's value. The rest are paired by size."""
    shared = {c.name for c in given} & {*names}
    given, wanted = (
        sorted(c._replace(name=c.name if c.name in shared else "") for c in side)
        for side in (given, wanted)
    )
    given, wanted = (sorted(side, key=lambda c: c.name) for side in (given, wanted))
    return len(given) == len(wanted) and all(
        g.name == w.name and abs(g.value - w.value) <= w.slack
        for g, w in zip(given, wanted, strict=True)
    )


def _codings(model: Model, given: list[Coefficient]) -> Iterator[list[Coefficient]]:
    """A statsmodels fit's coefficients, with each other reference level or with every dummy."""
    coefficients = _coefficients(model)
    if len(coefficients) != len(model["terms"]):
        return
    groups: dict[str, list[Coefficient]] = {}
    for term, coefficient in zip(model["terms"], coefficients, strict=True):
        dummy = re.fullmatch(r"([^:]+)\[T\.[^:]+\]", term)
        groups.setdefault(dummy[1] if dummy else "", []).append(coefficient)
    others = groups.pop("", [])
    slopes = [c for c in others if c.name != INTERCEPT]
    has_intercept = any(c.name == INTERCEPT for c in given)
    for choice in itertools.product(*(_shifts(group, given) for group in groups.values())):
        dummies = [dummy for _, levels in choice for dummy in levels]
        slack = sum(c.slack for c in [*others, *dummies] if c not in slopes)
        rest = sum(c.value for c in others if c not in slopes) - sum(by for by, _ in choice)
        if has_intercept:
            yield [*slopes, *dummies, Coefficient(rest, INTERCEPT, slack)]
        elif abs(rest) <= slack:
            yield [*slopes, *dummies]
        else:
            yield [*slopes, *dummies, Coefficient(rest, "", slack)]


def _shifts(
    dummies: list[Coefficient], given: list[Coefficient]
) -> list[tuple[float, list[Coefficient]]]:
    """What is added to all of one category's levels can be taken from the intercept."""
    slack = 2 * max(dummy.slack for dummy in dummies)
    levels = [Coefficient(0, ""), *dummies]

    def shifted(by: float, kept: list[Coefficient]) -> tuple[float, list[Coefficient]]:
        return by, [Coefficient(c.value + by, c.name, slack + 1e-9 * abs(by)) for c in kept]

    references = [shifted(-r.value, [c for c in levels if c is not r]) for r in levels]
    return references + [shifted(c.value, levels) for c in given]
