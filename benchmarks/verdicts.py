"""Do wrong answers get the same verdicts after the mistakes or the judge have been changed?

    python benchmarks/verdicts.py record DIR [NAME ...]     before the change
    python benchmarks/verdicts.py compare DIR [-v] [NAME ...]

It records the value of every listed mistake and of every answer in `wrong_answers/`, with its
verdict, and later judges the same values again. `-v` shows each message that has changed.
"""

import argparse
import contextlib
import json
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

import matplotlib.pyplot as plt
from diagnosis import KINDS, attempts, kind_of

from labkit.exercises import Source, find_source
from labkit.exercises.source import own_sources

# A homework's mistakes must hold on any student's data.
STUDENT_IDS = ["", "s1", "s2"]


def entry(key, name, label, answer):
    verdict = key.judge(name, answer)
    return {
        "exercise": name,
        "label": label,
        "answer": answer,
        "kind": kind_of(verdict, key.source.exercises[name]),
        "mistake": verdict.mistake,
        "credit": verdict.credit,
        "message": " ".join(verdict.message.split()),
    }


def record(source):
    for student_id in STUDENT_IDS if source.is_homework else [""]:
        key = source.key(student_id)
        for name, exercise in source.exercises.items():
            for label, mistake in exercise.mistakes.items():
                yield entry(key, name, label, key.result(name, mistake)) | {"id": student_id}
    yield from blind(source)


def blind(source):
    path = Path(__file__).resolve().with_name("wrong_answers") / f"{source.name}.toml"
    answers, key = tomllib.loads(path.read_text(encoding="utf-8")), source.key()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, answer, plain in attempts(source, answers):
            if plain:
                yield entry(key, name, f"blind: {answer['thinking']}", plain) | {"id": ""}


def compare(source, entries, is_verbose):
    keys, counts = {student_id: source.key(student_id) for student_id in STUDENT_IDS}, Counter()
    again = iter(
        list(blind(source))
    )  # These are run again, so that they pass through the whole check.
    for old in entries:
        if old["label"].startswith("blind: "):
            new = next(again)
            assert new["label"] == old["label"], "An answer that ran before now raises."
        else:
            new = entry(keys[old["id"]], old["exercise"], old["label"], old["answer"])
        if "passed" in (old["kind"], new["kind"]) and old["kind"] != new["kind"]:
            change = "STATUS"
        elif new["credit"] != old["credit"]:
            change = "CREDIT"
        elif new["kind"] != "passed" and KINDS.index(new["kind"]) > KINDS.index(old["kind"]):
            change = "VAGUER"
        else:
            change = "same" if new["message"] == old["message"] else "reworded"
        counts[change] += not old["id"] or change.isupper()
        if change.isupper() or is_verbose and change == "reworded" and not old["id"]:
            print(f"{change} {old['exercise']}.{old['label']} {old['id']} -> {new['mistake']}")
            print(f"    was: {old['message']}\n    now: {new['message']}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("action", choices=["record", "compare"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("-v", "--verbose", action="store_true")
    arguments = parser.parse_intermixed_args()
    plt.switch_backend("agg")
    total = Counter()
    for source in map(Source, [find_source(name) for name in arguments.names] or own_sources()):
        path = arguments.folder.resolve() / f"{source.name}.json"
        if arguments.action == "record":
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(list(record(source))), encoding="utf-8")
        else:
            counts = compare(source, json.loads(path.read_bytes()), arguments.verbose)
            print(source.name, dict(counts), flush=True)
            total += counts
    print("In all:", dict(total)) if total else None


if __name__ == "__main__":
    main()
