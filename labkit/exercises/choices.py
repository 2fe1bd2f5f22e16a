"""Read and judge the letters that answer a question."""

import re
from collections.abc import Mapping

from labkit.exercises.compare import grid, token
from labkit.exercises.exercise import Exercise, Option
from labkit.exercises.records import Plain
from labkit.exercises.verdict import Verdict, correct, mistaken


def letter(answer: Plain, options: Mapping[str, Option] | None = None) -> str:
    """The letter chosen, however it is written: "b", "B", "(b)" or "b) and its text"."""
    if answer["kind"] not in ("single", "list", "set") or grid(answer).size != 1:
        return ""
    found = re.fullmatch(r"\(?([a-z])(?:[).:](.*))?", str(grid(answer).item()))
    if not found:
        return ""
    chosen, words = found[1], _bare(found[2] or "")
    texts = {choice: _bare(option.text) for choice, option in (options or {}).items()}
    if words in (texts.get(chosen), ""):
        return chosen
    # A second option, as in "b. or c.", is no choice at all. But "a" is also a word.
    rest = (found[2] or "").replace(texts.get(chosen, ""), "")
    others = re.findall(r"(?<![\w'’-])(?:[b-h](?![\w'’-])|a(?![\w'’-]| (?!or |and |is )\w))", rest)
    is_hedged = set(others) & set(texts or "abcde") - {chosen} or words in texts.values()
    return "" if is_hedged else chosen


def _bare(text: str) -> str:
    return str(token(re.sub(r"[`*$]", "", text).strip(" .")))


def letters(answer: Plain) -> set[str]:
    """The letters chosen, however they are written: "ac", "a, c", "(a) and (c)" or a list."""
    if answer["kind"] not in ("single", "list", "set"):
        return set()
    text = " ".join(str(value) for value in grid(answer).ravel())
    text = re.sub(r"\band\b|[\s,;&+().\[\]'\"]", "", text)
    is_choice = re.fullmatch("[a-z]+", text) and len(set(text)) == len(text)
    # Such a question has at most eight options, so few words could pass as letters.
    return set(text) if is_choice and max(text) <= "h" else set()


def judge_choice(exercise: Exercise, answer: Plain) -> Verdict:
    """The verdict on an answer to a question."""
    options = exercise.options
    chosen = letters(answer) if exercise.takes_several else {letter(answer, options)}
    if not chosen or not chosen <= options.keys():
        choices = ", ".join(f'`"{choice}"`' for choice in options)
        wanted = 'your letters, as in `"a, b"`, from' if exercise.takes_several else "one letter"
        ending = " in quotes:" * (not exercise.takes_several)
        return mistaken("wrong_form", f"Answer with {wanted}{ending} {choices}.")
    right = {choice for choice, option in options.items() if option.is_right}
    if chosen == right:
        return correct(reasons(exercise, right))
    # Wrong choices count against right ones, so that choosing everything earns nothing.
    share = len(chosen & right) / len(right) - len(chosen - right) / len(options.keys() - right)
    credit = max(share, 0) if exercise.part_marks else 0
    if wrong := chosen - right:
        missing = " Something is missing, too." * (exercise.takes_several and not right <= chosen)
        return mistaken(f"chose_{min(wrong)}", reasons(exercise, wrong) + missing, credit)
    return mistaken("too_few", "All that you chose is right, but so is another option.", credit)


def reasons(exercise: Exercise, chosen: set[str]) -> str:
    """What the author says of each of these options."""
    lead = "({}) " if exercise.takes_several else ""
    return " ".join(lead.format(choice) + exercise.options[choice].why for choice in sorted(chosen))
