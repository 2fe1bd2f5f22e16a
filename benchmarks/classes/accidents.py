"""What goes wrong between doing the work and handing it in. Each changes a finished notebook."""

import copy
import re

from classes.kernel import LAPTOP_ONLY, Kernel
from classes.students import checked


def run_all(cells):
    kernel = Kernel()
    for cell in cells:
        kernel.run(cell)
    return kernel


def run_as(student, cell, source):
    """Run the notebook with other code in one cell, and then type over it."""
    final, cell["source"] = cell["source"], source
    run_all(student.cells)
    cell["source"] = final


def with_id(student, student_id):
    opening = student.find("labkit.Homework(")
    return opening, opening["source"].replace(f'"{student.typed_id}"', f'"{student_id}"')


def id_typed_late(student, name, routes, rng):
    opening, blank = with_id(student, "")
    final, opening["source"] = opening["source"], blank
    first_answer = next(i for i, cell in enumerate(student.cells) if "labkit" in cell["metadata"])
    kernel = run_all(student.cells[:first_answer])
    opening["source"] = final
    for cell in [opening, student.find("lab.expect("), *student.cells[first_answer:]]:
        kernel.run(cell)


def id_edited_after_its_run(student, name, routes, rng):
    run_as(student, *with_id(student, student.typed_id[:-1]))


def code_edited_after_its_run(student, name, routes, rng):
    others = routes[name, name in student.slips]
    run_as(student, student.cell(name), checked(name, others[rng.randint(len(others))][1]))


def package_the_grader_lacks(student, name, routes, rng):
    cell, line = student.cell(name), f"import {LAPTOP_ONLY}\n"
    inside = re.sub(rf"(def {name}\(.*\n)( +)", rf"\1\2{line}\2", cell["source"])
    ways = [line + cell["source"], f"{name} = ...\n{line}{cell['source']}", inside]
    cell["source"] = ways[2] if inside != cell["source"] else ways[rng.randint(2)]
    run_all(student.cells)


def as_markdown(cell, text):
    cell.update(cell_type="markdown", source=text)
    del cell["outputs"], cell["execution_count"]


def cell_turned_to_markdown(student, name, routes, rng):
    as_markdown(student.cell(name), student.cell(name)["source"])
    run_all(student.cells)


def words_in_markdown(student, name, routes, rng):
    as_markdown(student.find(student.words), student.words)


def words_without_quotes(student, name, routes, rng):
    cell = student.find(student.words)
    cell["source"] = cell["source"].replace('"""\n', "").replace('\n"""', "")
    run_all(student.cells)


def typing_error_left_in(student, name, routes, rng):
    student.cell(name)["source"] = checked(name, f"{name} = resutl")
    student.points[name] = 0
    run_all(student.cells)


def outputs_cleared(student, name, routes, rng):
    for cell in (cell for cell in student.cells if cell["cell_type"] == "code"):
        cell.update(outputs=[], execution_count=None)


def handed_in_twice(student, name, routes, rng):
    first = copy.deepcopy(student)
    typing_error_left_in(first, name, routes, rng)
    student.earlier_upload = first.cells


AFTERWARDS = {
    accident.__name__: accident
    for accident in [
        id_typed_late,
        id_edited_after_its_run,
        code_edited_after_its_run,
        package_the_grader_lacks,
        cell_turned_to_markdown,
        words_in_markdown,
        words_without_quotes,
        typing_error_left_in,
        outputs_cleared,
        handed_in_twice,
    ]
}
# IDs run in sequence, so a wrong last digit is usually a classmate's.
TYPED = {
    "digit_mistyped": lambda own: own[:-1] + str((int(own[-1]) + 1) % 10),
    "zeros_left_off": lambda own: own.lstrip("0"),
}
ALL = [*AFTERWARDS, *TYPED, "copied"]
