"""Probability, odds and log-odds side by side."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.special import logit

from labkit.explore.canvas import Move
from labkit.explore.controls import Choice, Slider
from labkit.explore.drawing import HERE, moving_line
from labkit.explore.explorer import Explorer
from labkit.style import BLUE, GREY, RED

RATIOS = [0.25, 0.5, 0.8, 1, 1.25, 1.5, 2, 3, 4]
REACH, TALLEST_ODDS = 6.5, 10


class Odds(Explorer):
    """One chance on three scales, before and after its odds are multiplied by an odds ratio.

    >>> chance = labkit.explore.odds().set(probability=0.5, odds_ratio=3)
    >>> round(chance.numbers["new_odds"], 2), round(chance.numbers["new_probability"], 2)
    (3.0, 0.75)
    """

    description = (
        "Explorer: one chance shown as a probability, as odds and as log-odds, before and after "
        "an odds ratio is applied. Each scale is a number line with a mark for before and a mark "
        "for after."
    )
    shown = {
        "odds": ("Odds", ".3f"),
        "log_odds": ("Log-odds", ".2f"),
        "new_probability": ("New probability", ".3f"),
        "new_odds": ("New odds", ".3f"),
        "new_log_odds": ("New log-odds", ".2f"),
    }

    def __init__(self) -> None:
        super().__init__(
            probability=Slider("Probability", 0.01, 0.99, 0.01, 0.5),
            odds_ratio=Choice("Multiply the odds by", {r: f"{r:g}" for r in RATIOS}, 3),
        )

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        odds = at.probability / (1 - at.probability)
        new_odds = odds * at.odds_ratio
        return {
            "odds": odds,
            "log_odds": logit(at.probability),
            "new_probability": new_odds / (1 + new_odds),
            "new_odds": new_odds,
            "new_log_odds": np.log(new_odds),
        }

    def remark(self, now: SimpleNamespace) -> str:
        return (
            f"Odds × {now.odds_ratio:g} means log-odds {np.log(now.odds_ratio):+.2f} everywhere, "
            f"but here it means probability × {now.new_probability / now.probability:.2f}."
            + (" The odds are off the chart." if max(now.odds, now.new_odds) > TALLEST_ODDS else "")
        )

    def draw(self, figure: Figure) -> Move:
        scales = [
            ("probability", (0, 1), "Probability, p"),
            ("odds", (0, TALLEST_ODDS), "Odds = p / (1 - p)"),
            ("log_odds", (-REACH, REACH), "Log-odds = ln(odds)"),
        ]
        figure.suptitle("The same change on three scales")
        parts = []
        for axes, (name, limits, label) in zip(figure.subplots(3), scales, strict=True):
            axes.set(xlim=limits, ylim=(-1, 1), yticks=[], xlabel=label)
            axes.spines["left"].set_visible(False)
            step = moving_line(axes, color=GREY, lw=3)
            dots = [
                moving_line(axes, **HERE | {"marker": m}, color=colour, label=w, clip_on=False)
                for colour, m, w in ((BLUE, "o", "Before"), (RED, "D", "After the odds ratio"))
            ]
            parts.append((name, limits[1], step, dots))

        def move(now: SimpleNamespace) -> None:
            for name, top, step, dots in parts:
                ends = [getattr(now, name), getattr(now, f"new_{name}")]
                step.set_data(ends, [0, 0])
                for dot, at in zip(dots, ends, strict=True):
                    dot.set_data([at if at <= top + 1e-9 else np.nan], [0])

        return move
