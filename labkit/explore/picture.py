"""What all explorers have in common: settings, the numbers they lead to, and a picture of both."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from html import escape
from types import SimpleNamespace
from typing import Any, Self

from matplotlib.figure import Figure

from labkit.analysis import display
from labkit.explore.canvas import Canvas, Move
from labkit.explore.controls import Control


def number(value: float, spec: str = "") -> str:
    """A number as text: in the format given, or else to about four figures."""
    if not spec or math.isnan(value):
        return display.number(value if abs(value) > 1e-12 or math.isnan(value) else 0.0)
    return format(float(value), "z" + spec)


class Picture(ABC):
    """Controls, and the figure and numbers that follow them. It knows nothing of widgets."""

    description: str  # what the picture shows, for readers who cannot see it
    controls: dict[str, Control]
    shown: dict[str, tuple[str, str]]  # each number's label and format; "" is four figures
    main = ""  # the control that still moves in exported slides, if it is not the first
    main_stops: tuple[Any, ...] = ()  # where it stops there, if not at even steps

    def __init__(self, **controls: Control) -> None:
        self.controls = controls
        self._settings = {name: control.start for name, control in controls.items()}
        self._now: SimpleNamespace | None = None
        self._canvas: Canvas | None = None
        self._watchers: list[Callable[[], None]] = []

    @abstractmethod
    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        """The numbers in `shown` at these settings, and anything else that the picture needs."""

    @abstractmethod
    def draw(self, figure: Figure) -> Move:
        """Draw the figure once, and return the function that updates its animated artists."""

    def remark(self, now: SimpleNamespace) -> str:
        """A sentence on what the picture shows at the moment."""
        return ""

    def set(self, **settings: Any) -> Self:
        """Move controls from code, as in `.set(slope=2)`."""
        for name in settings:
            if name not in self.controls:
                raise TypeError(
                    f"There is no control called {name!r}. Choose from {', '.join(self.controls)}."
                )
        self._settings |= {k: self.controls[k].accept(k, value) for k, value in settings.items()}
        self._now = None
        for watcher in self._watchers:
            watcher()
        return self

    @property
    def settings(self) -> dict[str, Any]:
        """Where each control stands."""
        return dict(self._settings)

    @property
    def numbers(self) -> dict[str, float]:
        """The numbers in the read-out, unrounded. One that is undefined is NaN."""
        values = {name: getattr(self.now, name) for name in self.shown}
        return {name: v if isinstance(v, int) else float(v) for name, v in values.items()}

    @property
    def now(self) -> SimpleNamespace:
        """The settings, together with everything calculated from them."""
        if self._now is None:
            results = self.calculate(SimpleNamespace(**self._settings))
            self._now = SimpleNamespace(**self._settings, **results)
        return self._now

    def readout(self) -> list[tuple[str, str]]:
        """The label and the text of each number."""
        values = self.numbers
        return [(label, number(values[name], spec)) for name, (label, spec) in self.shown.items()]

    def readout_html(self) -> str:
        """The numbers and the remark. It sets no colours, so it follows a light or dark theme."""
        numbers = " ".join(
            '<span style="display:inline-block;margin-right:1.2em">'
            f"{escape(label)}: <b>{text}</b></span>"
            for label, text in self.readout()
        )
        return f"{numbers}<br>{escape(self.remark(self.now))}"

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None:
            self._canvas = Canvas(self.draw)
        return self._canvas

    def still(self) -> bytes:
        """The picture as a PNG, with the settings and the read-out written below it."""
        settings = [(c.label, c.show(self._settings[name])) for name, c in self.controls.items()]
        # No-break spaces keep each number on the same line as its label.
        caption = [
            "    ".join(f"{label}: {text}".replace(" ", "\xa0") for label, text in pairs)
            for pairs in (settings, self.readout())
        ]
        return self.canvas.still(self.now, [*caption, *filter(None, [self.remark(self.now)])])

    def watch(self, watcher: Callable[[], None]) -> None:
        self._watchers.append(watcher)

    def unwatch(self, watcher: Callable[[], None]) -> None:
        self._watchers.remove(watcher)
        if not self._watchers:
            # IPython's `Out` keeps every explorer ever shown; it need not keep the figures too.
            self._canvas = self._now = None

    def __repr__(self) -> str:
        return self.description
