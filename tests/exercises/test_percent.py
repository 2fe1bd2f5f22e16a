"""Our reading of the percent format, against jupytext's and where it is safer than that."""

import random

import jupytext
import pytest

from labkit.errors import LabkitError
from labkit.exercises import Source
from labkit.exercises.percent import read_cells
from labkit.exercises.source import own_sources

KEPT = ("tags", "alt", "jupyter")


def ours(text):
    return [
        (cell.kind, cell.text, {k: v for k, v in cell.metadata.items() if k in KEPT})
        for cell in read_cells(text)
    ]


def theirs(text):
    return [
        (cell.cell_type, cell.source, {k: v for k, v in cell.metadata.items() if k in KEPT})
        for cell in jupytext.reads(text, fmt="py:percent").cells
    ]


@pytest.mark.parametrize("path", own_sources(), ids=lambda path: path.stem)
def test_the_course_is_read_as_jupytext_reads_it(path):
    # The tag gives a cell a first line of our own.
    text = path.read_text(encoding="utf-8").replace('"folded"', '"shut"')
    assert ours(text) == theirs(text)


HEADERS = [
    *[""] * 4,
    "\n",
    '"""A docstring."""\n\n',
    "#!/usr/bin/env python\n# -*- coding: utf-8 -*-\n",
    "# ---\n# jupyter:\n#   kernelspec:\n#     name: python3\n#     display_name: P\n# ---\n\n",
    "# ---\n# title: Sums\n# jupyter:\n#   authors: []\n# date: today\n# ---\n",
]
PLAIN_MARKERS = ["# %%", "#%%"]
ODD_MARKERS = ["#  %%", "# %%% ", "#\t%%", "# %%%% ", "  # %%"]
TITLES = ["", "", " A title", " Ann's 50% share", "  "]
TAGGED = [
    ' tags=["key"]',
    " tags=['given', 'slide']",
    ' tags = ["exercise"]',
    ' {"tags": ["claims"], "alt": "a = b"}',
    ' tags=["given"] jupyter={"source_hidden": true}',
    ' alt="A \\"[raw]\\" line, y=x {1}" tags=["skip"]',
]
CODE = [
    "x = 1",
    "",
    "   ",
    "# it's a comment",
    "y = '\"\"\"'  # '''",
    'z = """\n# %% tags=["key"]\n# %time f()\n"""',
    "z = r'''a \\' \"\"\"\n# %%\n'''",
    "def f():\n    # %time g()\n    return 1",
    "# %matplotlib inline",
    "# %%time",
    "# # %time f()",
    "#!pip list \\\n#   --local",
    "# names = !ls",
    "# len?",
    "# ls data",
    "# copy = 3",
    "# %time f() # noescape",
    "x = 5  # %d",
]
PROSE = [
    "# # Title",
    "# ## Section",
    "#",
    "",
    "#Tight",
    "#     indented",
    '# It\'s """ here',
    "# Why?",
    "# ![A plot](a.png)",
    "# # %time",
    "# ```mermaid\n# %% a remark\n# ```",
    "forgotten = 1",
]
QUOTED = ['"""\n## Part\n\nText\n"""', "r'''\n$\\bar x$\n# %%\n\n'''", '"""One line"""']


def generated(seed):
    draw = random.Random(seed)
    text, follows_tags = draw.choice(HEADERS), False
    for _ in range(draw.randint(1, 8)):
        kind = draw.choice(["", "", "", " [markdown]", " [markdown]", " [md]", " [raw]"])
        options = draw.choice([*TAGGED, *[""] * 4, ' alt="A plot."'])
        # An odd marker with no tags keeps those above it, unlike in jupytext: see below.
        may_be_odd = kind or "tags" in options or not follows_tags
        marker = draw.choice(PLAIN_MARKERS * 2 + (ODD_MARKERS if may_be_odd else []))
        body = "\n".join(draw.choices(PROSE if kind else CODE, k=draw.randint(0, 4)))
        if kind and draw.random() < 0.3:
            body = draw.choice(QUOTED)
        line = marker + draw.choice(TITLES) + kind + options
        if may_be_odd and not kind + options and draw.random() < 0.2:
            line = draw.choice(["# In[3]:", "# <codecell>"])
        text += f"{line}\n{body}" + "\n" * draw.randint(1, 4)
        follows_tags = "tags" in options
    return text.removesuffix(draw.choice(["", "\n"]))


def test_generated_sources_are_read_as_jupytext_reads_them():
    for seed in range(400):
        text = generated(seed)
        assert ours(text) == theirs(text), seed
        lines = text.split("\n")
        for cell in read_cells(text):
            if cell.kind == "code" and cell.body:
                body = cell.body.split("\n")
                assert lines[cell.line - 1 :][: len(body)] == body, seed


def test_a_cell_in_another_language_gets_its_magic():
    text = '# %% magic_args="-e" language="bash"\n# echo 1\n'
    assert ours(text) == theirs(text) == [("code", "%%bash -e\necho 1", {})]


def test_a_windows_file_gives_the_same_cells(tmp_path):
    text = '# %% [markdown]\n"""\n# Café\n## Part\n"""\n\n# %% tags=["given"]\nx = 1\n'
    (tmp_path / "a.py").write_text(text, encoding="utf-8-sig", newline="\r\n")
    source = Source(tmp_path / "a.py")
    assert source.all_cells == list(read_cells(text))
    assert ours(text) == theirs(text.replace("\n", "\r\n"))
    assert (source.title, source.cells[0].section) == ("Café", "Part")
    assert source.cells[0].code == "\n" * 7 + "x = 1\n"


@pytest.mark.parametrize(
    "above",
    [
        *[f'# %% tags=["key"]\nx = 1\n{odd}' for odd in [*ODD_MARKERS, "# In[2]:", "#  %% n=3"]],
        '# %% tags=["key"]\ndef f():\n    # %% a step\n    pass',
        '# %% [markdown]\n"""\nNever closed.\n\n# %% tags=["key"]',
        '# %% [markdown]\n# ```\n# Never closed.\n\n# %% tags=["key"]',
        '# %% tags=["key"] alt=unquoted',
        '# %% {braces} and y = a + b tags=["key"]',
        '# %%tags=["key"]',
        '# %%\nx = 1\n  # %% tags=["key"]\n  # An indented remark.',
    ],
)
def test_a_doubtful_marker_never_shows_what_was_hidden(above):
    text = f'{above}\nsecret = """1"""\n\n# %% [markdown]\n# ```\n# a\n# ```\n\n# %%\nshown = 1\n'
    cells = list(read_cells(text))
    assert [cell.tags for cell in cells if "secret" in cell.text] == [["key"]]
    assert (cells[-1].text, cells[-1].tags) == ("shown = 1", [])


@pytest.mark.parametrize(
    "options", ["tags=[key]", 'tags="key"', 'tags=["key"', '{"tags": ["key"]', "tags=[1]", "tags="]
)
def test_tags_that_cannot_be_read_are_refused(options):
    with pytest.raises(LabkitError, match="Line 3: put each tag in quotes"):
        list(read_cells(f"# %%\nx = 1\n# %% {options}\nsecret = 1\n"))
