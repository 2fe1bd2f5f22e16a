"""How often does a wrong answer, written without sight of the checker, get its own diagnosis?

    python benchmarks/diagnosis.py [-v] [FILE.toml ...]

Each file is named after a lesson or homework, and lists answers under their exercise's name:

    [[slope_by_hand]]
    thinking = "takes the correlation for the slope"
    code = "slope_by_hand = x.corr(y)"

The code runs at that point of the notebook, with earlier exercises solved. `right = true` marks
a right route, which must pass. The files in `wrong_answers/` are model-written.
"""

import contextlib
import io
import sys
import tempfile
import tomllib
import warnings
from collections import Counter
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

from labkit.course.cells import make_notebook, without_claims
from labkit.exercises import Source, find_source
from labkit.exercises.plain import to_plain

KINDS = ["own message", "common slip", "nudge only", "generic"]
# These say where an answer is off, but not why, so they do not count as a specific diagnosis.
NUDGES = {"wrong_length", "wrong_shape", "too_few", "too_many", "partly_right"}


def run(code, variables):
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(record=True):
        exec(code, variables)
    plt.close("all")


def kind_of(verdict, exercise):
    if verdict.status != "wrong":
        return "passed"
    if verdict.mistake in exercise.mistakes or exercise.options:
        return "own message"
    if verdict.mistake is None:
        return "generic"
    return "nudge only" if verdict.mistake in NUDGES else "common slip"


def attempts(source, answers):
    """Each answer with its plain value. That is None if it raised, and so reached no check."""
    variables = {}
    for cell in without_claims(make_notebook(source, solved=True).cells):
        if cell.cell_type != "code":
            continue
        name = cell.metadata.get("labkit", {}).get("exercise")
        for answer in answers.get(name, []):
            exercise = source.exercises[name]
            own = {k: v.copy() if isinstance(v, pd.DataFrame) else v for k, v in variables.items()}
            try:
                run(answer["code"], own)
                yield name, answer, to_plain(own[name], exercise.trials)
            except Exception:
                yield name, answer, None
        run(cell.source, variables)


def row(name, counts):
    judged = sum(counts[kind] for kind in KINDS)
    specific = (counts["own message"] + counts["common slip"]) / max(judged, 1)
    numbers = "".join(f"{counts[kind]:>14}" for kind in KINDS)
    routes = f"{counts['accepted']}/{counts['accepted'] + counts['refused']}"
    return (
        f"{name:30}{numbers}{specific:>10.0%}{counts['passed']:>8}{counts['raised']:>8}{routes:>14}"
    )


def main(arguments):
    plt.switch_backend("agg")
    paths = [Path(argument).resolve() for argument in arguments if argument != "-v"]
    rows, total = [], Counter()
    for path in paths or sorted(Path(__file__).resolve().with_name("wrong_answers").glob("*.toml")):
        source, counts = Source(find_source(path.stem)), Counter()
        key = source.key()
        answers = tomllib.loads(path.read_text(encoding="utf-8"))
        if unknown := answers.keys() - source.exercises.keys():
            sys.exit(f"{path.name} answers exercises that do not exist: {sorted(unknown)}")
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for name, answer, plain in attempts(source, answers):
                verdict = key.judge(name, plain) if plain else None
                kind = kind_of(verdict, source.exercises[name]) if verdict else "raised"
                if answer.get("right"):
                    kind = "accepted" if kind == "passed" else "refused"
                counts[kind] += 1
                if "-v" in arguments and kind != "accepted":
                    said = " ".join(verdict.message.split())[:160] if verdict else ""
                    print(f"[{kind}] {name}: {answer['thinking']}\n    -> {said}")
        rows.append(row(path.stem, counts))
        total += counts
    heading = "".join(f"{kind:>14}" for kind in KINDS)
    print(f"{'':30}{heading}{'specific':>10}{'passed':>8}{'raised':>8}{'right routes':>14}")
    print(*rows, row("all", total), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
