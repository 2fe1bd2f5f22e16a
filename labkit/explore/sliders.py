"""Sliders for shares and for prices."""

import math

from labkit.explore.controls import Slider


class Share(Slider):
    """A fraction that is shown as a percentage, with as many decimals as its steps need."""

    @property
    def format(self) -> str:
        return f".{max(0, -math.floor(math.log10(100 * self.step)))}%"

    @property
    def allowed(self) -> str:
        return f"a fraction from {self.low:g} to {self.high:g}"


def check_prices(**prices: float) -> None:
    """A price sets its own slider's range, so it is checked before there is one."""
    for name, price in prices.items():
        Slider(name, 0.0, 1e12, 1.0, 1.0).accept(name, price)


def price_slider(label: str, start: float, dearest: float) -> Slider:
    """From nothing to `dearest`, in steps fine enough to land on `start`, down to cents."""
    step = next((s for s in (1.0, 0.1) if round(start / s, 9) % 1 == 0), 0.01)
    return Slider(label, 0.0, float(max(math.ceil(dearest), 1)), step, float(start))
