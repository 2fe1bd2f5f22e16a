"""Every public name has an example in its docstring, and every example prints what it shows."""

import doctest
from importlib import import_module
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pandas as pd
import pytest

import labkit
import labkit.exercises

matplotlib.use("agg")
PACKAGE = Path(labkit.__file__).parent
AUTHORS_WORDS = ["exercise", "question", "right", "wrong", "written"]
PUBLIC = {
    f"{package.__name__}.{name}": thing
    for package in (labkit, labkit.data, labkit.explore)
    for name in package.__all__
    if callable(thing := getattr(package, name))
} | {name: getattr(labkit.exercises, name) for name in AUTHORS_WORDS}


def docstrings_with_examples():
    for path in sorted(PACKAGE.rglob("*.py")):
        if ">>>" in path.read_text(encoding="utf-8"):
            parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
            module = import_module(".".join(parts).removesuffix(".__init__"))
            # An example may assume `import labkit` and nothing else, so that it can be copied.
            found = doctest.DocTestFinder().find(module, globs={"labkit": labkit})
            yield from (docstring for docstring in found if docstring.examples)


EXAMPLES = {docstring.name: docstring for docstring in docstrings_with_examples()}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_with_output(name):
    home = f"{PUBLIC[name].__module__}.{PUBLIC[name].__qualname__}"
    assert home in EXAMPLES, f"Add an example to the docstring of {home}."
    assert any(example.want for example in EXAMPLES[home].examples)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_prints_what_it_shows(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    report = []
    # Left alone, pandas fits a table to the terminal's width.
    with matplotlib.rc_context(), pd.option_context("display.max_columns", 20):
        outcome = runner.run(EXAMPLES[name], out=report.append, clear_globs=False)
    plt.close("all")
    assert not outcome.failed, "".join(report)
