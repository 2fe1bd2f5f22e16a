"""A lecturer presents in the JupyterLab that `labkit start` opens, on a 4:3 projector."""

import json
import shutil
from contextlib import suppress
from string import ascii_lowercase

import nbformat
import pytest
from jupyter_lab import drag_and_see_a_change, jupyter_lab, look, open_notebook, run_all
from playwright.sync_api import TimeoutError, expect

from labkit.course.build import lesson_paths
from labkit.course.cells import make_notebook
from labkit.exercises import Source
from labkit.paths import NOTEBOOKS

LESSON = """# %% [markdown] tags=["slide"]
# # Prices
#
# From $4 to $6, as $x$ grows.

# %% [markdown]
# Say this aloud.

# %% [markdown] tags=["slide", "home"]
# Read this later.

# %% [markdown] tags=["slide"]
# Predict the total.

# %%
total = 4 + 6
total

# %% [markdown] tags=["slide"]
# Slide it.

# %% tags=["folded"]
import labkit

labkit.explore.fit_line()

# %% [markdown] tags=["slide"]
# The end. Next: [the start](00_start_here.ipynb).
"""
# Every step of a show, as the cells on the screen and whether they need scrolling.
WALK = """async () => {
  const steps = [], frame = () => new Promise(requestAnimationFrame);
  const footer = document.querySelector(".labkit-footer");
  const room = document.querySelector(".labkit-show .jp-WindowedPanel-outer");
  const shown = () => [...room.querySelectorAll(".labkit-on:not(.labkit-later)")];
  for (let before; before !== shown().at(-1); ) {
    before = shown().at(-1);
    await frame();
    const scrolls = room.scrollHeight > room.clientHeight || room.scrollWidth > room.clientWidth;
    steps.push({ number: footer.textContent, scrolls, isBlank: !before.offsetHeight });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
  }
  return steps;
}"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with jupyter_lab(home, "labkit", "start", draws_every_cell=False) as server:
        yield server


def present(page):
    page.locator('[data-command="labkit:present"]:visible').click()
    return page.locator(".labkit-show")


def save(page):
    """JupyterLab ignores the key until an earlier save is over, so press it as a person would."""
    for _ in range(20):
        with suppress(TimeoutError):
            with page.expect_request(
                lambda r: r.method == "PUT" and ".ipynb" in r.url, timeout=3000
            ) as sent:
                page.keyboard.press("ControlOrMeta+s")
            return sent.value.response()
    pytest.fail("Ctrl+S does not save.")


def test_a_lecture_with_a_clicker_a_slider_and_stray_keys(server, page, tmp_path):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def prose(words):
        return show.locator("p", has_text=words)

    def saved_cells():
        save(page)
        return [(cell.cell_type, cell.source) for cell in nbformat.read(path, 4).cells]

    (tmp_path / "prices.py").write_text(LESSON, encoding="utf-8")
    nbformat.write(make_notebook(Source(tmp_path / "prices.py")), path := server.folder / "a.ipynb")
    page.set_viewport_size({"width": 1024, "height": 768})
    open_notebook(page, server, path.name)
    run_all(page)
    expect(page.locator(".labkit-readout")).to_be_attached()
    show = present(page)
    footer = show.locator(".labkit-footer")
    expect(prose("From $4 to $6, as")).to_be_visible()
    expect(show.locator("mjx-container")).to_have_count(1)
    expect(prose("Say this aloud")).to_be_hidden()
    expect(footer).to_have_text("1 / 4")

    press("PageDown")
    expect(prose("Predict the total")).to_be_visible()
    output = show.locator(".labkit-on .jp-OutputArea-output")
    expect(output).to_be_hidden()
    press("ArrowRight")
    expect(output).to_have_text("10", use_inner_text=True)

    cells = saved_cells()
    prose("Predict the total").dblclick()
    press(*"dd123", *ascii_lowercase, "Shift+M", "Delete", "Control+Shift+Minus", "F5")
    assert saved_cells() == cells
    press("Enter", "ArrowUp", "ArrowUp", "ControlOrMeta+End", "ArrowDown")
    page.keyboard.type(" + 1")
    save(page)
    page.keyboard.type("00  # add my tax")
    press("Control+Shift+Minus", "Shift+Enter")
    expect(output).to_have_text("110")
    expect(footer).to_have_text("2 / 4")
    cells[4] = ("code", "total = 4 + 6\ntotal + 100  # add my tax")
    assert saved_cells() == cells

    press(" ", " ")
    explorer = show.locator(".labkit-on.jp-CodeCell")
    expect(explorer.locator(".labkit-readout")).to_be_in_viewport(ratio=1)
    size = "text => parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom"
    assert explorer.locator(".labkit-readout").evaluate(size) >= 20
    explorer.get_by_role("checkbox").check()
    drag_and_see_a_change(page, explorer)
    look(page, "live_slide")
    press("PageDown")
    expect(prose("The end")).to_be_visible()
    press("PageUp", "Enter")
    expect(explorer.get_by_text("fit_line")).to_be_visible()
    press("Escape", "End")
    expect(prose("Read this later")).to_be_visible()
    expect(footer).to_have_text("For home 1 / 1")

    press("Escape")
    expect(show).to_have_count(0)
    assert saved_cells() == cells
    assert nbformat.read(path, 4).cells[6].metadata.jupyter.source_hidden
    present(page)
    press("End", "PageUp")
    show.get_by_role("link", name="the start").click()
    expect(page.locator("h1", has_text="00 Start")).to_be_visible()
    expect(show).to_have_count(0)
    press("b")  # JupyterLab has its keys back.
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty", has_text="00_start")).to_be_visible()


def test_every_step_of_every_lesson_is_on_the_screen(server, page):
    """From the built notebooks' outputs, so that no lesson has to run."""
    names = [f"built {path.stem}.ipynb" for path in lesson_paths()]
    for name in names:
        shutil.copy(NOTEBOOKS / name.removeprefix("built "), server.folder / name)
    page.set_viewport_size({"width": 1024, "height": 768})
    faults = {}
    for name in names:
        page.goto(f"{server.url}lab/workspaces/{name[6:8]}/tree/{name}?token={server.token}")
        expect(page.locator("h1:visible", has_text=name[6:8])).to_be_visible()
        cells = json.loads((server.folder / name).read_bytes())["cells"]
        expect(present(page).locator(".jp-Cell")).to_have_count(len(cells))
        steps = page.evaluate(WALK)
        assert len(steps) == sum(c["metadata"]["slideshow"]["slide_type"] != "skip" for c in cells)
        faults[name] = [step for step in steps if step["scrolls"] or step["isBlank"]]
    assert {name: found for name, found in faults.items() if found} == {}
