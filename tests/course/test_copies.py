"""`labkit start` knows a student's lessons by their contents, and loses none of their work."""

import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from labkit import worked
from labkit.cli import main
from labkit.course.editions import EDITION
from labkit.paths import NOTEBOOKS

FIRST, SECOND = "00_start_here.ipynb", "01_simple_regression.ipynb"


@pytest.fixture
def start(tmp_path, capsys):
    def run():
        assert main(["start", str(tmp_path), "--no-launch"]) == 0
        return capsys.readouterr().out

    run()
    return run


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook)
    nbformat.write(notebook, path)


def as_earlier_edition(notebook):
    """An edition with one other paragraph and one other exercise, from before copies had a mark."""
    del notebook.metadata[EDITION]
    texts = {
        "An old paragraph.": new_markdown_cell,
        "old_lecture = 1": new_code_cell,
        'gone = ...\n\nlab.check("gone", gone)': new_code_cell,
    }
    for text, new in reversed(texts.items()):
        notebook.cells.insert(4, new(text, id=worked.cell_id(text)))
    notebook.cells[6].metadata["labkit"] = {"exercise": "gone"}


def test_a_renamed_lesson_is_not_replaced_and_links_follow_it(start, tmp_path):
    (tmp_path / "week 1").mkdir()
    for name, address in [
        ("week 1/José (mine).ipynb", "week%201/Jos%C3%A9%20%28mine%29.ipynb"),
        ("b.ipynb",) * 2,
    ]:
        [copy] = [c for c in worked.notebooks_in(tmp_path) if c.name == SECOND[:-6]]
        copy.path.rename(tmp_path / name)
        said = start()
        assert f"{name} (lesson 01)" in said and "Added" not in said and "New" not in said
        assert not (tmp_path / SECOND).exists()
        assert f"]({address} " in (tmp_path / FIRST).read_text(encoding="utf-8")


def test_a_second_start_changes_nothing_even_after_a_cell_is_deleted(start, tmp_path):
    edit(tmp_path / SECOND, lambda notebook: notebook.cells.pop(0))
    (tmp_path / FIRST).write_text("{ damaged", encoding="utf-8")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.ipynb")}
    start()
    assert {path: path.read_bytes() for path in tmp_path.glob("*.ipynb")} == before


def test_a_lesson_that_was_never_begun_is_updated_in_its_place(start, tmp_path):
    current = (tmp_path / SECOND).read_bytes()
    edit(tmp_path / SECOND, as_earlier_edition)
    assert "Updated" in start() and (tmp_path / SECOND).read_bytes() == current


def test_a_new_edition_has_all_that_the_student_typed_and_the_old_file_is_kept(start, tmp_path):
    def work(notebook):
        as_earlier_edition(notebook)
        cells = notebook.cells
        cells[5].source += "  # ``` my edit"
        cells[6].source = cells[6].source.replace("...", "41")
        place = next(i for i, c in enumerate(cells) if c.source.startswith("mean_residuals ="))
        cells[place].source = cells[place].source.replace("...", "helper(revenue)")
        cells.insert(place + 1, new_markdown_cell("My note"))
        cells.insert(place - 1, new_code_cell("def helper(x):\n    return x - x.mean()"))

    edit(tmp_path / SECOND, work)
    old = (tmp_path / SECOND).read_bytes()
    assert "with your work carried over" in start()
    assert (tmp_path / SECOND).read_bytes() == old
    new = nbformat.read(tmp_path / "01_simple_regression (new edition).ipynb", as_version=4)
    nbformat.validate(new)
    lesson = [cell.source for cell in nbformat.read(NOTEBOOKS / SECOND, as_version=4).cells]
    own = [(cell.cell_type, cell.source) for cell in new.cells if cell.source not in lesson]
    assert len(new.cells) == len(lesson) + 4
    expected = [
        ("markdown", "````python\nold_lecture = 1  # ``` my edit"),
        ("markdown", "gone = 41"),
        ("code", "def helper"),
        ("code", "mean_residuals = helper(revenue)"),
        ("markdown", "My note"),
    ]
    for (kind, text), (wanted_kind, words) in zip(own, expected, strict=True):
        assert kind == wanted_kind and words in text
    assert "New editions" not in start()


def test_another_lesson_of_the_same_name_and_a_checkpoint_do_not_count(start, tmp_path):
    (tmp_path / ".ipynb_checkpoints").mkdir()
    shutil.copy(tmp_path / SECOND, tmp_path / ".ipynb_checkpoints")
    text = json.dumps(worked.read(tmp_path / SECOND).content)
    adapted = text.replace('regression\\")', 'regression\\", own_checks=True)')
    (tmp_path / "adapted.ipynb").write_text(adapted, encoding="utf-8")
    (tmp_path / SECOND).unlink()
    assert f"Added: {SECOND}" in start()
