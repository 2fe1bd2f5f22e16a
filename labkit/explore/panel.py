"""An explorer as live widgets: controls above, the picture, and the read-out below.

A drag builds up no backlog, because the browser holds back a slider's next value until the kernel
has dealt with the last one, and then sends only the newest.
"""

from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython

from labkit.explore.canvas import HEIGHT, WIDTH
from labkit.explore.controls import Control, Slider, tidy
from labkit.explore.picture import Picture
from labkit.style import BLUE

MOST_PANELS = 40  # the limit for front ends that do not say which cell is running


class UnevenSlider(widgets.SelectionSlider):
    """A slider with listed stops. Like an even one, it takes any number and shows the nearest."""

    def __init__(self, control: Slider, value: float, **common: Any) -> None:
        self.control = control
        options = [(control.show(stop), stop) for stop in control.stops]
        super().__init__(options=options, value=control.nearest_stop(value), **common)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, self.control.nearest_stop(value) if name == "value" else value)


class Panel:
    def __init__(self, explorer: Picture, cell: str | None, run: str | None) -> None:
        self.explorer, self.cell, self.run = explorer, cell, run
        frame = explorer.canvas.frame(explorer.now)
        self.inputs = {
            name: _widget(control, explorer.settings[name])
            for name, control in explorer.controls.items()
        }
        # A fixed shape keeps the page from jumping while the browser swaps frames.
        self.picture = widgets.Image(
            value=frame,
            format="jpeg",
            width=WIDTH,
            height=HEIGHT,
            layout={"width": "100%", "height": "auto", "margin": "2px 0"},
        )
        self.readout = widgets.HTML(_html(explorer))
        row = widgets.Box(list(self.inputs.values()), layout={"flex_flow": "row wrap"})
        self.box = widgets.VBox(
            [row, self.picture, self.readout], layout={"width": "100%", "max_width": f"{WIDTH}px"}
        )
        for name, widget in self.inputs.items():
            widget.observe(partial(self._moved, name), "value")
        explorer.watch(self._refresh)

    def _disagrees(self, name: str) -> bool:
        """The browser snaps a slider to its nearest stop, which must not undo an exact `.set()`."""
        control, setting = self.explorer.controls[name], self.explorer.settings[name]
        if isinstance(control, Slider) and control.stops:
            return self.inputs[name].value != control.nearest_stop(setting)
        if isinstance(control, Slider):
            return abs(self.inputs[name].value - setting) > 0.501 * control.step
        return self.inputs[name].value != setting

    def _moved(self, name: str, change: Any) -> None:
        if self._disagrees(name):
            is_exact = isinstance(change.owner, UnevenSlider)
            self.explorer.set(**{name: change.new if is_exact else tidy(change.new)})

    def _refresh(self) -> None:
        for name, value in self.explorer.settings.items():
            if self._disagrees(name):
                self.inputs[name].value = value
        self.picture.value = self.explorer.canvas.frame(self.explorer.now)
        self.readout.value = _html(self.explorer)

    def close(self) -> None:
        self.explorer.unwatch(self._refresh)
        for widget in [*self.inputs.values(), *self.box.children, self.box]:
            # A layout and a style are widgets too, and ipywidgets keeps each until it is closed.
            for part in (widget.layout, getattr(widget, "style", None), widget):
                if part is not None:
                    part.close()


_open: list[Panel] = []


def open_panel(explorer: Picture) -> Panel:
    """A new panel. Those from an earlier run of the same cell, now off the page, are closed."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell, run = request.get("metadata", {}).get("cellId"), request.get("header", {}).get("msg_id")
    _open.append(Panel(explorer, cell, run))
    for old in _open[:-1]:
        replaced = cell is not None and old.cell == cell and old.run != run
        if replaced or (old is _open[0] and len(_open) > MOST_PANELS):
            _open.remove(old)
            old.close()
    return _open[-1]


def _widget(control: Control, value: Any) -> Any:
    common: dict[str, Any] = {
        "value": value,
        "description": control.label,
        "style": {"description_width": "initial"},
        "layout": {"flex": "1 1 400px", "width": "auto", "max_width": "600px"},
    }
    if isinstance(control.start, bool):
        return widgets.Checkbox(indent=False, **common)
    if not isinstance(control.start, str):
        common["style"]["handle_color"] = BLUE  # the usual white one vanishes on a projector
    if isinstance(control, Slider) and control.stops:
        return UnevenSlider(control, **common)
    if isinstance(control, Slider):
        kind = widgets.IntSlider if isinstance(control.step, int) else widgets.FloatSlider
        low, high = control.ends
        return kind(min=low, max=high, step=control.step, readout_format=control.format, **common)
    kind = widgets.Dropdown if isinstance(control.start, str) else widgets.SelectionSlider
    return kind(options=[(words, option) for option, words in control.options.items()], **common)


def _html(explorer: Picture) -> str:
    # Live slides set the variable.
    look = "font-size:var(--labkit-readout,16px);line-height:1.4;font-variant-numeric:tabular-nums"
    # An Image widget has no alt text (and a tooltip stops it from rendering), so it goes here.
    alt = f'<span role="img" aria-label="{escape(explorer.description)}"></span>'
    readout = explorer.readout_html()
    return f'<div class="labkit-readout mathjax_ignore" style="{look}">{alt}{readout}</div>'
