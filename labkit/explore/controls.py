"""What a student can move. These are plain descriptions; `panel` turns them into widgets."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from numbers import Real
from typing import Any

from matplotlib.ticker import MaxNLocator


def tidy(value: Any) -> Any:
    """0.3 for 0.30000000000000004, which is what three steps of 0.1 come to."""
    return float(f"{value:.14g}") if isinstance(value, float) else value


@dataclass(frozen=True)
class Slider:
    """Any number from `low` to `high`, or any whole number if `step` is an int."""

    label: str
    low: float
    high: float
    step: float
    start: float
    stops: tuple[float, ...] = ()  # every stop in order, if some lie between the steps

    @classmethod
    def covering(cls, label: str, low: float, high: float, start: float) -> "Slider":
        """A slider that reaches at least from `low` to `high` in 100 to 250 round steps."""
        high = max(high, low + 1e-10 * abs(low))  # any finer steps would be lost to rounding
        stops = MaxNLocator(nbins=250, steps=[1, 2, 5, 10]).tick_values(low, high)
        step = float(f"{stops[1] - stops[0]:.1g}")
        low, high, start = (tidy(round(v / step) * step) for v in (stops[0], stops[-1], start))
        return cls(label, low, high, step, min(max(start, low), high))

    @property
    def ends(self) -> tuple[Any, Any]:
        return self.low, self.high

    @property
    def format(self) -> str:
        return f".{max(0, -math.floor(math.log10(self.step)))}f"

    @property
    def allowed(self) -> str:
        kind = "a whole number" if isinstance(self.step, int) else "a number"
        return f"{kind} from {self.show(self.low)} to {self.show(self.high)}"

    def spread(self, most: int) -> list[Any]:
        """Both ends, and round values between them, in at most `most` steps."""
        ticks = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(self.low, self.high)
        stops = {tidy(round(tick / self.step) * self.step) for tick in ticks}
        return sorted({self.low, self.high} | {s for s in stops if self.low < s < self.high})

    def nearest_stop(self, value: float) -> float:
        after = bisect_left(self.stops, value)
        return min(self.stops[max(after - 1, 0) : after + 1], key=lambda stop: abs(stop - value))

    def show(self, value: float) -> str:
        text = format(value, self.format)
        if value in self.stops:  # in full, as a rounded copy could give other numbers
            return text if float(text) == value else repr(value)
        on_a_step = abs(math.remainder(value / self.step, 1)) < 1e-6
        return text if on_a_step else format(value, "g")

    def accept(self, name: str, value: Any) -> float:
        whole = isinstance(self.step, int)
        if (
            not isinstance(value, Real)
            or not self.low <= float(value) <= self.high
            or (whole and value % 1)
        ):
            raise ValueError(f"{name} must be {self.allowed}, not {value!r}.")
        return round(float(value)) if whole else float(value)


@dataclass(frozen=True)
class Choice:
    """One of a few values: a slider with fixed stops for numbers, a menu for words."""

    label: str
    options: dict[Any, str]  # each value, and the words shown for it
    start: Any

    @property
    def ends(self) -> tuple[Any, Any]:
        values = list(self.options)
        return values[0], values[-1]

    def show(self, value: Any) -> str:
        return self.options[value]

    def spread(self, most: int) -> list[Any]:
        return list(self.options)

    def accept(self, name: str, value: Any) -> Any:
        if not isinstance(value, str | Real) or value not in self.options:
            raise ValueError(f"{name} must be one of {list(self.options)}, not {value!r}.")
        return value


def tick_box(label: str) -> Choice:
    return Choice(label, {False: "no", True: "yes"}, False)


Control = Slider | Choice
