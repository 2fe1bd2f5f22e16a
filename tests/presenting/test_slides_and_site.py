"""What `labkit slides` and `labkit site` write, and what they refuse."""

import os
from urllib.parse import unquote, urlsplit

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from labkit.cli import main
from labkit.course import outputs
from labkit.course.answers import answer_markdown
from labkit.course.build import lesson_paths
from labkit.course.dollars import with_plain_dollars
from labkit.course.markup import prose_html
from labkit.course.site import REFERENCE
from labkit.errors import LabkitError
from labkit.exercises import Source
from labkit.explore import fit_line
from labkit.files import OutputFolder
from labkit.paths import DATASETS
from labkit.prose import mathml

OWN = r"""# %% [markdown] tags=["slide"]
# # Café bills
#
# See [the next](later.ipynb) and ![a red square](data/red.png).

# %% [markdown] tags=["slide"]
# ## The mean $\bar x$

# %%
print("<b>sum</b>", open("data/total.txt").read())

# %% [markdown]
# Say this aloud.

# %% alt="A \"rising\" line"
import matplotlib.pyplot as plt

plt.plot([1, 2]);

# %% tags=["skip"]
import labkit

lab = labkit.Lab("bills")

# %% tags=["exercise"]
from labkit.exercises import exercise


@exercise(why="Each diner pays the same.")
def share():
    '''Split 10 dollars four ways.'''
    return 10 / 4
"""


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def own(tmp_path, monkeypatch):
    """An instructor's lesson, in the working folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    (tmp_path / "data/total.txt").write_text("41", encoding="utf-8")
    Image.new("RGB", (4, 4), "red").save(tmp_path / "data/red.png")
    (tmp_path / "my bills.py").write_text(OWN, encoding="utf-8")
    return tmp_path / "my bills.py"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", "--out", str(folder)]) == 0
    return {path: read(path) for path in folder.rglob("*.html")}


def test_an_instructors_own_lesson_as_slides_and_site(own):
    assert main(["build", own.name]) == main(["slides", own.name]) == main(["site", own.name]) == 0
    title, opening, figure, task = read(own.parent / "slides/my bills.html").select("section")
    assert title.h2.text == "Café bills" and "See the next and" in title.text and not title.a
    assert opening.select_one(".output").text == "<b>sum</b> 41"
    assert opening.aside.text.strip() == "Say this aloud."
    assert figure.h2 == opening.h2 and figure.h2.math
    assert figure.img["alt"] == 'A "rising" line' and "plt" not in figure.select_one(".body").text
    assert "plt.plot" in figure.details.text
    assert "share = 10 / 4" in task.select_one(".fragment").text
    assert "Answer: 2.5. Each diner" in task.select_one(".fragment").text

    page = read(own.parent / "site/notebooks/my bills.html").article
    assert page.select_one(".output").text == "<b>sum</b> 41"
    for pictures in (title.select("img"), page.select("img")):
        assert pictures[0]["alt"] == "a red square"
        assert pictures[0]["src"].startswith("data:image/png")


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("[1 / 3, 2]", "Answer: [0.3333, 2]."),
        ("{'b', 'a'}", "Answer: {'a', 'b'}."),
        ("np.arange(100.0)", "10, 11, ... 100 in all]"),
        ("{'low': np.float64(1234.56)}", "Answer: {'low': 1235}."),
        ("pd.Series({'<b>': 2 / 3})", "<b> 0.6667"),
        ("pd.DataFrame({'x': range(50)})", "49 49 50 rows × 1 columns"),
        ("labkit.confusion_matrix(actual=[0, 1, 1], predicted=[0, 1, 1])", "0 1 0 1 0 2"),
    ],
)
def test_an_answer_of_any_form_shows_its_value(value, shown, tmp_path):
    imports = "import labkit, numpy as np, pandas as pd\nfrom labkit.exercises import exercise\n"
    (tmp_path / "a.py").write_text(
        f'# %% tags=["key"]\n{imports}\n# %% tags=["exercise"]\n'
        f'@exercise()\ndef a():\n    """Find it."""\n    return {value}\n',
        encoding="utf-8",
    )
    source = Source(tmp_path / "a.py")
    html = prose_html(answer_markdown(source.exercises["a"], source.key()))
    assert shown in " ".join(BeautifulSoup(html, "html.parser").text.split())


@pytest.mark.parametrize(
    ("text", "formulas", "dollars"),
    [
        ("From $4 to $6, as $x$ grows", 1, 2),
        ("$4-$6, or US$5", 0, 3),
        ("Price ($) and cost ($)", 0, 2),
        ("4$ or 6$", 0, 2),
        ("It costs $4 and earns $10. What is the profit, in $, if $n$ sell?", 1, 3),
        (r"\$4 or \\$6", 0, 2),
        ("$ x $, $10 + 2x$ and ($y$)", 3, 0),
        ("$$a\n+ b$$ in `d$x` and `d$y`", 1, 0),
    ],
)
def test_prices_are_told_from_maths(text, formulas, dollars):
    plain = with_plain_dollars(text)
    page = BeautifulSoup(prose_html(plain), "html.parser")
    assert (len(page("math")), len(page("span", string="$"))) == (formulas, dollars)
    assert with_plain_dollars(plain) == plain


def test_slides_for_home_come_last_and_frames_show_the_lessons_own_data(tmp_path, capsys):
    slide = '# %% [markdown] tags=["slide"{}]\n# {}\n\n'.format
    home = ', "home"'
    (tmp_path / "a.py").write_text(
        slide("", "# One") + slide(home, "## Two") + slide("", "### Three") + slide("", "## Four")
        + slide(home, "Five") + slide("", "Six")
        # The seed is no variable, so the explorer's line does not seem to need it.
        + '# %% tags=["skip"]\nimport labkit, numpy as np, pandas as pd\nnp.random.seed(1)\n'
        + "d = pd.DataFrame(np.random.rand(9, 2), columns=['x', 'y'])\n\n"
        + "# %%\nlabkit.explore.fit_line(data=d, x='x', y='y')\n",
        encoding="utf-8",
    )  # fmt: skip
    assert main(["slides", str(tmp_path / "a.py"), "--out", str(tmp_path)]) == 0
    assert "a lecture of about 6 minutes" in capsys.readouterr().out
    slides = read(tmp_path / "a.html").select("section")
    names = [(slide.select_one(".body > p") or slide.h2).text for slide in slides]
    assert names == ["One", "Four", "Six", "Two", "Three", "Five"]
    data = pd.DataFrame(np.random.RandomState(1).rand(9, 2), columns=["x", "y"])
    expected = [text for _, text in fit_line(data=data, x="x", y="y").readout()]
    assert [number.text for number in slides[2].select(".chosen b")] == expected


def test_outputs_are_reused_only_while_they_are_up_to_date(own, monkeypatch):
    def printed():
        assert main(["slides", own.name]) == 0
        return read(own.parent / "slides/my bills.html").select_one(".output").text

    assert main(["build", own.name]) == 0
    with monkeypatch.context() as patch:
        patch.setattr(outputs, "run_notebook", lambda _: pytest.fail("The lesson was run again."))
        assert printed().endswith("41")
    own.write_text(OWN.replace("<b>sum</b>", "total"), encoding="utf-8")
    assert printed() == "total 41"

    own.write_text(OWN, encoding="utf-8")
    (own.parent / "data/total.txt").write_text("42", encoding="utf-8")
    os.utime(own.with_suffix(".ipynb"), (0, 0))
    assert printed().endswith("42")


@pytest.mark.parametrize("command", ["slides", "site"])
def test_homework_is_refused(command, tmp_path, capsys):
    sources = ["01_simple_regression", "hw01_simple_regression"]
    assert main([command, *sources, "--out", str(tmp_path)]) == 1
    assert "is homework" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_two_sources_with_one_name_are_refused(own, capsys):
    (own.parent / "data" / own.name).write_text(OWN, encoding="utf-8")
    assert main(["slides", own.name, f"data/{own.name}"]) == 1
    assert "Rename one" in capsys.readouterr().err


def test_only_unedited_files_of_our_own_are_replaced_or_removed(tmp_path):
    def contents():
        return {path.name: path.read_bytes() for path in tmp_path.glob("[!.]*")}

    site, everything = OutputFolder(tmp_path, "site"), ["**/*"]
    (tmp_path / "mine").write_bytes(b"mine")
    site.write({"a": b"1", "b": b"1", "c": b"1"}, tidy=everything)
    (tmp_path / "c").write_bytes(b"edited")
    before = contents()
    for name in ("mine", "c"):
        with pytest.raises(LabkitError, match="in the way"):
            site.write({"a": b"2", name: b"2"}, tidy=everything)
        assert contents() == before
    site.write({"a": b"2"}, tidy=everything)
    assert contents() == {"mine": b"mine", "a": b"2", "c": b"edited"}
    site.write({"d": b"1"})
    assert contents().keys() == {"mine", "a", "c", "d"}


def test_broken_maths_is_named():
    with pytest.raises(LabkitError, match=r"x\^"):
        mathml("x^", is_block=False)


@pytest.mark.parametrize("command", ["slides", "site"])
def test_broken_maths_stops_an_export(command, tmp_path, capsys):
    source = tmp_path / "broken.py"
    source.write_text('# %% [markdown] tags=["slide"]\n# # Powers\n#\n# $x^$\n', encoding="utf-8")
    assert main([command, str(source), "--out", str(tmp_path / "out")]) == 1
    assert "This maths cannot be read. Check its braces: x^" in capsys.readouterr().err
    assert not list(tmp_path.glob("out/*"))


def test_the_site_has_every_page_and_no_homework(site):
    expected = [path.stem for path in [*lesson_paths(), *DATASETS.glob("*.md")]] + REFERENCE
    assert {path.stem for path in site} - {"genindex"} == {*expected, "index", "search"}


def test_site_pages_are_clean(site):
    for path, page in site.items():
        assert not [card for card in page.select(".output") if "Not attempted" in card.text], path
        assert all(image["alt"] for image in page.select("article img")), path
        assert not [maths.text for maths in page.select("math") if "\\" in maths.text], path


def test_every_link_of_the_site_leads_somewhere_and_nothing_loads_from_outside(site):
    between_lessons = 0
    for path, page in site.items():
        for element in page.select("[href], [src]"):
            address = urlsplit(element.get("href") or element["src"])
            if address.scheme or address.netloc:
                assert element.name == "a" or address.scheme == "data", element
                continue
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            assert target.is_file(), (path, element)
            if address.fragment:
                assert site[target].find(id=unquote(address.fragment)), (path, element)
            in_prose = element.find_parent("article") and target != path
            between_lessons += (
                bool(in_prose) and path.parent.name == target.parent.name == "notebooks"
            )
    assert between_lessons >= 5
