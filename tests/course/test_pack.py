"""A packed notebook runs alone, and a class pack gives no homework key away."""

import base64
import io
import json
import os
import re
import subprocess
import sys
import zipfile

import pytest
from markdown_it import MarkdownIt

from labkit import worked
from labkit.cli import main
from labkit.course.build import lesson_paths
from labkit.exercises import Source
from labkit.exercises.source import own_sources
from labkit.paths import NOTEBOOKS
from labkit.tutor.markup import to_html

OWN = """
# %%
import pandas as pd
import labkit
lab = labkit.{opening}
# %% tags=["key"]
from labkit.exercises import exercise
# %% tags=["given"]
sales = pd.read_csv("data/sales.csv")
# %% tags=["exercise"]
@exercise
def total(sales):
    "Add them up."
    return int(sales["units"].sum() + 0 * len(pd.read_csv("data/secret.csv")))
"""
# Only the scientific stack, and no labkit but the notebook's own.
ALONE = """
import json, sys
sys.modules.update(dict.fromkeys(["markdown_it", "jinja2", "psutil", "nbformat", "nbclient"]))
variables = {}
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        for again in range(2):
            exec("".join(cell["source"]).replace("total = ...", "total = 7"), variables)
assert "labkit-" in variables["labkit"].__file__
"""


def contents(path):
    """Every file that a packed notebook holds, and the notebook itself."""
    text = path.read_text(encoding="utf-8")
    packed = re.search(rf'{worked.UNPACKING}\(\\"([^"]+)\\"\)', text)[1]
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(packed))) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    return files | {path.name: "\n".join(cell["source"] for cell in worked.read(path).cells)}


def run_alone(path):
    command = [sys.executable, "-c", ALONE, path.name]
    environment = os.environ | {"PYTHONUTF8": "1"}
    options = {"capture_output": True, "encoding": "utf-8"}
    return subprocess.run(command, cwd=path.parent, env=environment, **options)


def test_the_class_pack_has_every_lesson_and_no_homework_key(tmp_path):
    assert main(["pack", "--out", str(tmp_path)]) == 0
    notebooks = sorted(tmp_path.glob("*.ipynb"))
    assert [path.stem for path in notebooks] == [path.stem for path in lesson_paths()]
    assert "Upload notebook" in (tmp_path / "READ_ME_FIRST.html").read_text(encoding="utf-8")
    files = {name: text for path in notebooks for name, text in contents(path).items()}
    everything = " ".join(" ".join([*files, *files.values()]).split())
    for source in (Source(path) for path in own_sources() if path.parent.name == "homework"):
        assert source.name not in everything
        for exercise in source.exercises.values():
            assert " ".join(exercise.prompt.split()) not in everything
    assert max(path.stat().st_size for path in notebooks) < 700_000
    assert not any(worked.UNPACKING in p.read_text("utf-8") for p in NOTEBOOKS.glob("*.ipynb"))


@pytest.mark.parametrize(
    ("opening", "reply"), [('Lab("own")', "✓ Right."), ('Homework("own", "")', "● Recorded.")]
)
def test_an_instructors_notebook_runs_alone_under_any_name(opening, reply, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/sales.csv").write_text("units\n3\n4\n", encoding="utf-8")
    (tmp_path / "data/secret.csv").write_text("hush\n1\n", encoding="utf-8")
    (tmp_path / "own.py").write_text(OWN.format(opening=opening), encoding="utf-8")
    assert main(["pack", str(tmp_path / "own.py"), "--out", str(tmp_path / "out")]) == 0
    (tmp_path / "José").mkdir()
    notebook = (tmp_path / "out/own.ipynb").rename(tmp_path / "José/copy (1).ipynb")
    assert reply in run_alone(notebook).stdout
    is_lesson = opening.startswith("Lab")
    assert (
        any("hush" in text or "secret.csv" in text for text in contents(notebook).values())
        == is_lesson
    )

    (tmp_path / "José/data/sales.csv").write_text("my own", encoding="utf-8")
    assert "already has another data/sales.csv" in run_alone(notebook).stderr
    assert (tmp_path / "José/data/sales.csv").read_text(encoding="utf-8") == "my own"


def test_the_grader_reads_no_packed_copy_but_keeps_a_students_line_beside_it(tmp_path, capsys):
    assert main(["release", "hw01_simple_regression", "--out", str(tmp_path)]) == 0
    assert "open practice" in capsys.readouterr().out
    cells = json.loads((tmp_path / "hw01_simple_regression.ipynb").read_bytes())["cells"]
    code = next("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    assert worked.without_pack(f"{code}\nmine = 1").splitlines()[1:] == ["mine = 1"]


def test_cards_are_rendered_as_a_markdown_library_renders_them():
    reference = MarkdownIt("commonmark", {"html": False}).disable(["link", "image", "autolink"])
    texts = ["a\n\n1. `x * y`\n2. *b*", "```python\nx < 1\n```\n\nafter", r"p\_q \* <b>"]
    for exercise in (e for path in own_sources() for e in Source(path).exercises.values()):
        texts += [exercise.why, *exercise.hints, *(m.message for m in exercise.mistakes.values())]
        texts += [option.why for option in exercise.options.values()]

    def bare(html):
        return "".join(html.replace("&quot;", '"').replace(' class="language-python"', "").split())

    assert [t for t in set(texts) if bare(to_html(t)) != bare(reference.render(t))] == []
