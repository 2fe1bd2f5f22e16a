"""What every explorer shows, how its widgets drive it, and what it leaves behind."""

import gc
import subprocess
import sys
import weakref
from base64 import b64decode
from io import BytesIO
from types import SimpleNamespace

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as live_widgets
from PIL import Image

from labkit import data, explore
from labkit.explore import panel
from labkit.explore.canvas import HEIGHT, WIDTH

WIDGET = "application/vnd.jupyter.widget-view+json"
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@pytest.fixture(autouse=True)
def own_panels(monkeypatch):
    monkeypatch.setattr(panel, "_open", [])
    yield
    for shown in panel._open:
        shown.close()


def run_cell(monkeypatch, cell, run):
    request = {"metadata": {"cellId": cell} if cell else {}, "header": {"msg_id": run}}
    shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))
    monkeypatch.setattr(panel, "get_ipython", lambda: shell)


@pytest.mark.parametrize("name", explore.__all__)
def test_it_displays_and_follows_each_widget_to_both_ends(name):
    figures, explorer = plt.get_fignums(), getattr(explore, name)()
    bundle, metadata = explorer._repr_mimebundle_()
    (live,) = panel._open
    assert set(bundle) == {WIDGET, "image/png", "text/plain"}
    assert bundle[WIDGET]["model_id"] == live.box.model_id
    assert bundle["text/plain"] == metadata["image/png"]["alt"] == repr(explorer)
    still = Image.open(BytesIO(b64decode(bundle["image/png"])))
    assert still.width == WIDTH and HEIGHT < still.height < HEIGHT + 120  # four lines of text
    assert live.picture.tooltip is None  # with one, JupyterLab renders no picture at all

    # Setting a widget's value calls its callback here and now, so an error fails the test.
    first_frame = live.picture.value
    for key, control in explorer.controls.items():
        frames = set()
        for value in (*control.ends, control.start):
            live.inputs[key].value = value
            assert explorer.settings[key] == value
            for _, text in explorer.readout():
                assert f"<b>{text}</b>" in live.readout.value
                assert "nan" not in text
            frames.add(bytes(live.picture.value))
        assert len(frames) > 1
        assert live.picture.value == first_frame, "a move left a trace behind"
    for end in (0, 1):
        explorer.set(**{key: control.ends[end] for key, control in explorer.controls.items()})
        assert {key: widget.value for key, widget in live.inputs.items()} == explorer.settings

    figure = explorer.canvas.figure
    for part in [*figure.legends, *(axes._left_title for axes in figure.axes)]:
        box = part.get_window_extent()
        assert box.x0 >= 0 and box.x1 <= WIDTH and box.y1 <= HEIGHT, f"{part} is cut off"
    assert plt.get_fignums() == figures


def test_a_move_gives_the_picture_that_a_fresh_figure_would():
    moved = explore.threshold()
    moved.still()
    moved.set(threshold=0.1, fn_cost=9).still()
    fresh = explore.threshold().set(threshold=0.8, fn_cost=2)
    assert moved.set(threshold=0.8, fn_cost=2).still() == fresh.still()


def test_the_users_own_style_is_neither_used_nor_changed():
    plain = explore.odds().still()
    with plt.style.context(["dark_background", {"figure.dpi": 200, "font.size": 20}]):
        assert explore.odds().still() == plain
        assert matplotlib.rcParams["font.size"] == 20


def test_a_rerun_frees_the_old_widgets_and_figure(monkeypatch):
    run_cell(monkeypatch, "another cell", "run 0")
    other = panel.open_panel(explore.odds())
    kept_by_ipython, counts = [explore.fit_line(), explore.fit_line()], []
    figure = weakref.ref(kept_by_ipython[0].canvas.figure)
    for run, explorer in enumerate(kept_by_ipython, 1):
        run_cell(monkeypatch, "this cell", f"run {run}")
        panel.open_panel(explorer)
        counts.append(len(live_widgets))
    gc.collect()
    assert counts[0] == counts[1]
    assert figure() is None
    assert other in panel._open


def test_one_explorer_can_be_shown_twice_and_shown_again(monkeypatch):
    explorer = explore.odds()
    run_cell(monkeypatch, "cell", "run 1")
    first, second = panel.open_panel(explorer), panel.open_panel(explorer)
    first.inputs["probability"].value = 0.2
    assert second.inputs["probability"].value == 0.2
    run_cell(monkeypatch, "cell", "run 2")
    third = panel.open_panel(explorer)
    third.inputs["probability"].value = 0.75
    assert panel._open == [third]
    assert "<b>3.000</b>" in third.readout.value


def test_panels_are_limited_when_the_cell_is_unknown(monkeypatch):
    explorer = explore.odds()
    run_cell(monkeypatch, None, "run")
    opened = [panel.open_panel(explorer) for _ in range(panel.MOST_PANELS + 2)]
    assert panel._open == opened[2:]


def test_a_sliders_rounding_error_does_not_flag_a_tied_score():
    explorer = explore.threshold(actual=[0, 1, 0, 1], score=[0.1, 0.3, 0.3, 0.9])
    panel.open_panel(explorer).inputs["threshold"].value = np.nextafter(0.3, 0)
    assert (explorer.numbers["tp"], explorer.numbers["fp"]) == (1, 0)


def test_a_value_between_stops_survives_the_browsers_snapping():
    explorer = explore.base_rate(sensitivity=0.8487)
    slider = panel.open_panel(explorer).inputs["sensitivity"]
    slider.value = 0.85
    assert explorer.settings["sensitivity"] == 0.8487
    slider.value = 0.855
    assert explorer.settings["sensitivity"] == 0.855


def test_column_names_stay_text():
    name = r"<i>cost</i> in $ \per $"
    explorer = explore.plane(
        data=data.advertising().rename(columns={"facebook": name}), x=["youtube", name]
    )
    live = panel.open_panel(explorer)
    assert "<i>" not in live.readout.value and "&lt;i&gt;cost" in live.readout.value
    assert explorer.still().startswith(b"\x89PNG")


def test_making_explorers_draws_nothing_and_loads_no_widgets():
    script = """
import sys, labkit.explore as explore
made = [getattr(explore, name)() for name in explore.__all__]
assert all(explorer._canvas is None for explorer in made)
assert "ipywidgets" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
