"""Every homework suits every student's data, resists copying, and gives no key away."""

import base64
import io
import json
import os
import re
import zipfile
from functools import cache

import pytest

from labkit.course.audit import variant_faults
from labkit.course.build import build, lesson_paths
from labkit.course.cells import make_notebook, without_claims
from labkit.exercises import Source
from labkit.exercises.compare import same
from labkit.exercises.records import ANSWER_TYPE
from labkit.grading.shortcuts import speed_up_formulas
from labkit.paths import SOURCES
from labkit.worked import UNPACKING

HOMEWORK = {path.stem: path for path in sorted((SOURCES / "homework").glob("*.py"))}
every_homework = pytest.mark.parametrize("name", HOMEWORK)
STUDENTS = int(os.environ.get("STUDENT_IDS", 60))  # .ci/run tries 500


@cache
def source_of(name):
    return Source(HOMEWORK[name])


@every_homework
def test_homework_names_what_to_reteach(name):
    source = source_of(name)
    lessons = {path.stem[:2]: path.read_text(encoding="utf-8") for path in lesson_paths()}
    marked = [exercise for exercise in source.exercises.values() if exercise.points]
    for exercise in marked:
        assert exercise.options or exercise.mistakes or exercise.scoring, exercise.name
        number, _, section = exercise.reteach.partition(" ")
        assert f"\n# ## {section}\n" in lessons[number], exercise.reteach


@every_homework
def test_all_ids_make_sense_and_a_classmates_numbers_fail(name):
    source = source_of(name)
    speed_up_formulas()  # as the grader does
    assert any("claims" in cell.tags for cell in source.cells)
    numeric = [
        exercise
        for exercise in source.exercises.values()
        if exercise.kind == "value" and source.key().form(exercise.name) not in ("label", "set")
    ]
    assert numeric
    answers = {exercise.name: [] for exercise in numeric}
    for number in range(STUDENTS):
        key = source.key(f"s{number:04}")
        assert not variant_faults(key), f"ID s{number:04}"
        for exercise in numeric:
            answers[exercise.name].append(key.result(exercise.name, exercise.solve))

    # Each student copies from the next few classmates in turn.
    steps = range(1, min(STUDENTS, 4000 // STUDENTS + 1))
    pairs = [(i, (i + step) % STUDENTS) for i in range(STUDENTS) for step in steps]
    rates = {}
    for exercise in numeric:
        own = answers[exercise.name]
        passes = sum(same(own[j], own[i], exercise.tolerance) for i, j in pairs)
        rates[exercise.name] = passes / len(pairs)
    print(f"{name}: a copied answer passes at most {max(rates.values()):.2%} of the time")
    assert max(rates.values()) < 0.01, rates


@every_homework
def test_handout_holds_no_key(name, tmp_path):
    source = source_of(name)
    handout = build(source, tmp_path)
    assert list(tmp_path.iterdir()) == [handout]
    cells = json.loads(handout.read_text(encoding="utf-8"))["cells"]
    text = " ".join("".join("".join(cell["source"]) + "\n" for cell in cells).split())
    packed = base64.b64decode(re.search(rf'{UNPACKING}\("(.*?)"\)', text)[1])
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        assert not [name for name in archive.namelist() if "checks" in name or "mistakes" in name]
        text += " ".join(b" ".join(map(archive.read, archive.namelist())).decode().split())
    assert not any(cell.get("outputs") for cell in cells)
    for exercise in source.exercises.values():
        secrets = [exercise.solution, exercise.why, *exercise.hints]
        secrets += [mistake.message for mistake in exercise.mistakes.values()]
        secrets += [option.why for option in exercise.options.values()]
        for secret in filter(None, secrets):
            assert " ".join(secret.split()) not in text, exercise.name


@every_homework
def test_homework_runs_without_a_warning_blank_and_solved(name, student):
    source = source_of(name)
    for solved, statuses in [(False, {"blank"}), (True, {"right", "recorded"})]:
        cells = without_claims(make_notebook(source, solved).cells)
        replies = [student.run(cell.source) for cell in cells if cell.cell_type == "code"]
        assert not [r.printed + r.complaints for r in replies if r.failed or r.complaints]
        saved = [card[ANSWER_TYPE] for r in replies for card in r.cards if ANSWER_TYPE in card]
        assert [record["name"] for record in saved] == list(source.exercises)
        assert {source.key().judge(r["name"], r["answer"]).status for r in saved} == statuses
        student.restart()
