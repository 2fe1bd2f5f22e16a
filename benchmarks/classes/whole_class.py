"""A seeded class: who has which accident, and who copies from whom."""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import numpy as np
from classes import accidents, platforms
from classes.students import read_routes, work

from labkit.exercises import Source, find_source

HAS_ACCIDENT = 0.2


@cache
def materials(handout):
    source = Source(find_source(handout.stem))
    cells = json.loads(handout.read_text(encoding="utf-8"))["cells"]
    cells = [cell | {"source": "".join(cell["source"])} for cell in cells]
    return source, cells, read_routes(source)


def make_student(handout, seed, number, accident):
    source, cells, routes = materials(handout)
    rng = np.random.RandomState([seed, number, *source.name.encode()])
    typed_id = accidents.TYPED.get(accident, str)(platforms.student_id(number))
    student = work(source, cells, routes, number, typed_id, rng)
    if accident in accidents.AFTERWARDS:
        answered = [
            name for name in student.points if student.points[name] or name in student.slips
        ]
        accidents.AFTERWARDS[accident](student, rng.choice(answered), routes, rng)
    student.accident = accident or student.accident
    return student


def make_class(handout, size, seed, has_accident=HAS_ACCIDENT):
    rng = np.random.RandomState([seed, *handout.stem.encode()])
    count = round(has_accident * size)
    planned = [*np.resize(rng.permutation(accidents.ALL), count), *[""] * (size - count)]
    with ProcessPoolExecutor() as pool:
        make = partial(make_student, handout, seed)
        students = list(pool.map(make, range(size), map(str, rng.permutation(planned))))
    honest = [student for student in students if not student.accident]
    for student in (student for student in students if student.accident == "copied"):
        student.cells = honest[rng.randint(len(honest))].cells
    return students
