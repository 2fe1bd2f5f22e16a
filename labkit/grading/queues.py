"""What the marking desk goes through, and what a line typed there means."""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, replace

from labkit.grading.decisions import ACCEPT, NOBODY, Decision, RubricItem
from labkit.grading.ledger import Impossible, Ledger
from labkit.grading.record import digest
from labkit.grading.result import Mark
from labkit.grading.tables import number_in

DOUBTFUL, ALIKE, EVERYONE = "Doubtful work", "Unexplained wrong answers", "Everyone"


@dataclass
class Case:
    """One decision to make: on an exercise or the whole work, for one submission or several."""

    keys: list[str]
    exercise: str = ""


def queues(ledger: Ledger) -> dict[str, list[Case]]:
    results = ledger.results
    found = {DOUBTFUL: [Case([k]) for k, r in results.items() if r.doubts and not r.is_set_aside]}
    # Shuffled, so that the order neither names a student nor always favours the same ones.
    shuffled = sorted((k for k, r in results.items() if not r.is_set_aside), key=digest)
    for name, task in ledger.tasks.items():
        if task.is_written:
            marks = {key: results[key].marks.get(name) for key in shuffled}
            keys = [k for k, m in marks.items() if m and (m.text or m.is_waiting or m.is_decided)]
            found[f"{task.label}, written"] = [Case([key], name) for key in keys]
    alike = [case for name in ledger.tasks for case in _alike(ledger, shuffled, name)]
    found[ALIKE] = sorted(alike, key=lambda case: -len(case.keys))
    return found | {EVERYONE: [Case([key]) for key in results]}


def _alike(ledger: Ledger, keys: list[str], name: str) -> list[Case]:
    """Those who gave one value or, as each has their own data, who wrote the same code."""
    by_value, groups = defaultdict(list), defaultdict(list)
    for key in keys:
        mark = ledger.entries[key].result.marks.get(name) if key in ledger.entries else None
        if mark and mark.status == "wrong" and not mark.mistake:
            by_value[mark.fingerprint].append((key, mark))
    for value, sharing in by_value.items():
        for key, mark in sharing:
            groups[value if len(sharing) > 1 else _tree(mark) or key].append(key)
    return [Case(group, name) for group in groups.values()]


def _tree(mark: Mark) -> str:
    try:
        return ast.unparse(ast.parse(mark.code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""


def in_question(ledger: Ledger, key: str) -> list[str]:
    """The exercises that the desk shows with a whole submission."""
    marks, tasks = ledger.results[key].marks, ledger.tasks
    return [
        n for n, m in marks.items() if n in tasks and (m.is_decided or m.points < tasks[n].points)
    ]


def understand(line: str, case: Case, ledger: Ledger) -> Decision | RubricItem:
    """Read `2`, `a c`, `ok`, `to Ada`, `exercise 4: 1.5` or `a = 1`, and any comment after `;`."""
    words, _, comment = (part.strip() for part in line.partition(";"))
    exercise = case.exercise
    if not exercise and ":" in words:
        label, _, words = (part.strip() for part in words.partition(":"))
        exercise = ledger.task_of(label) or ledger.task_of(f"exercise {label}") or ""
        if not exercise and label.casefold() != "whole":
            raise Impossible(f"There is no exercise called “{label}”.")
    elif not exercise:
        _refuse_if_ambiguous(words, in_question(ledger, case.keys[0]), ledger)
    if exercise and (item := re.fullmatch(r"([a-zA-Z])\s*=\s*(\S*)", words)):
        if number_in(item[2]) is None or not comment:
            raise Impossible("A rubric item needs its points and its words: a = 1; Names the cost")
        return RubricItem(exercise, item[1].lower(), item[2], comment)
    decision = Decision("", exercise, comment=comment)
    if words.casefold() in ("ok", ACCEPT):
        return replace(decision, points=ACCEPT)
    if not exercise and (owner := re.fullmatch(r"(?i)to\s+(.+)|aside", words)):
        return replace(decision, points=ACCEPT, belongs_to=owner[1] or NOBODY)
    numbers = [word for word in words.split() if number_in(word) is not None]
    marks = "".join(
        word for word in words.lower().replace(",", ".").split() if number_in(word) is None
    )
    marks = marks.replace(".", "")
    if (
        not (numbers or marks or comment)
        or len(numbers) > 1
        or not {*marks} <= ledger.rubric[exercise].keys()
        or len({*marks}) < len(marks)
    ):
        raise Impossible(f"“{words}” is neither points nor rubric letters. A comment goes after ;")
    return replace(decision, points="".join(numbers).replace(",", "."), rubric=" ".join(marks))


def _refuse_if_ambiguous(words: str, shown: list[str], ledger: Ledger) -> None:
    """A mark meant for an exercise on the screen must never become the whole score."""
    points = number_in(words)
    for task in (ledger.tasks[name] for name in shown):
        is_mark = points is not None and points <= task.points
        if is_mark or (words and {*words.lower().split()} <= ledger.rubric[task.name].keys()):
            whole = f", or “whole: {words}” for the whole score" * is_mark
            raise Impossible(f"Type “{task.label.lower()}: {words}” for that one mark{whole}.")
