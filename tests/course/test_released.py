"""Notebooks and handouts that people have kept still fit this version of the course.

A worked notebook names its lesson and exercises, and holds letters for its questions. A handout's
ID must draw the same data for ever. To record new material, run this file as a script.
"""

import hashlib
import json
from pathlib import Path

import pandas as pd
import pytest

from labkit.exercises import Source, find_source
from labkit.exercises.source import own_sources

RECORD = Path(__file__).with_name("released.json")
RELEASED = json.loads(RECORD.read_text(encoding="utf-8"))


def promises(name):
    source = Source(find_source(name))
    key = source.key("s0001")
    found = {
        exercise.name: key.value(exercise.name) if exercise.options else key.form(exercise.name)
        for exercise in source.exercises.values()
    }
    if source.is_homework:
        for variable, value in key.everything().items():
            if isinstance(value, pd.DataFrame) and variable not in source.exercises:
                text = value.to_csv(float_format="%.6g", lineterminator="\n")
                found[f"data in {variable}"] = hashlib.sha256(text.encode()).hexdigest()[:16]
    return found


@pytest.mark.parametrize("name", RELEASED)
def test_released_names_letters_and_data_are_unchanged(name):
    now, retired = promises(name), Source(find_source(name)).retired
    kept = {item: promise for item, promise in RELEASED[name].items() if item not in retired}
    assert {item: now.get(item) for item in kept} == kept and not retired.keys() & now.keys()


def test_every_source_is_recorded():
    assert sorted(RELEASED) == sorted(path.stem for path in own_sources())


if __name__ == "__main__":
    names = sorted(path.stem for path in own_sources())
    record = {name: promises(name) | RELEASED.get(name, {}) for name in names}
    RECORD.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
