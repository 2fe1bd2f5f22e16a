"""Call down a ranked list."""

from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

import labkit.data
from labkit.analysis.rates import ratio
from labkit.explore.canvas import Move
from labkit.explore.drawing import HERE, moving_line, rows_to_draw, span
from labkit.explore.explorer import Explorer
from labkit.explore.scores import read_scores
from labkit.explore.sliders import Share, check_prices, price_slider
from labkit.style import BLACK, GREEN, GREY, RED

NUMBERS = ["age", "balance", "housing_loan", "personal_loan", "earlier_calls"]
TEXTS = ["job", "marital", "education", "earlier_result"]


class CallList(Explorer):
    """Call the highest scores first until the budget runs out, and see gains, lift and profit.

    For your own model, give `actual=` and `score=` (with `positive=` for text labels), or `fit=`
    for a statsmodels fit on its own training rows. `call_cost=` and `sale_value=` start the prices.
    A budget that ends among tied scores gets its share of their positives.

    >>> calls = labkit.explore.call_list().set(budget=0.1)
    >>> calls.numbers["calls"], round(calls.numbers["lift"], 1)
    (250, 2.8)
    """

    description = (
        "Explorer: gains, lift and profit against the share of a ranked list that is called, each "
        "beside calling in random order. The top of the list holds more than its share of the "
        "buyers, and profit rises for as long as further calls earn more than they cost."
    )
    shown = {
        "calls": ("Calls", ",.0f"),
        "buyers": ("Buyers reached", ",.0f"),
        "gain": ("Gain", ".1%"),
        "lift": ("Lift", ".2f"),
        "profit": ("Profit", ",.0f"),
    }

    def __init__(
        self,
        *,
        actual: Any = None,
        score: Any = None,
        positive: Any = None,
        fit: Any = None,
        call_cost: float = 8,
        sale_value: float = 50,
    ) -> None:
        if all(argument is None for argument in (actual, score, positive, fit)):
            actual, score = bank_scores()
        roc, _ = read_scores(actual, score, positive, fit)
        self.positives, self.rows = roc.positives, roc.positives + roc.negatives
        # The calls and buyers down to each distinct score. Every curve is straight between them.
        curve = roc.curve
        self.found = np.rint(curve.tpr.to_numpy() * roc.positives)
        self.called = self.found + np.rint(curve.fpr.to_numpy() * roc.negatives)
        check_prices(call_cost=call_cost, sale_value=sale_value)
        super().__init__(
            budget=Share("Budget (share of the list)", 0.01, 1.0, 0.01, 0.1),
            call_cost=price_slider("Cost of a call", call_cost, 3 * call_cost),
            sale_value=price_slider("Value of a sale", sale_value, 3 * sale_value),
        )

    @property
    def numbers(self) -> dict[str, float]:
        extra = ("precision", "random_profit", "best_calls", "best_profit")
        return super().numbers | {name: getattr(self.now, name) for name in extra}

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        calls = int(at.budget * self.rows + 1e-9)
        buyers = float(np.interp(calls, self.called, self.found))
        base_rate = self.positives / self.rows
        affordable = self.called < calls
        stops = np.append(self.called[affordable], calls)
        profits = at.sale_value * np.append(self.found[affordable], buyers) - at.call_cost * stops
        return {
            "calls": calls,
            "buyers": buyers,
            "gain": buyers / self.positives,
            "precision": ratio(buyers, calls),
            "lift": ratio(buyers, calls) / base_rate,
            "profit": float(profits[-1]),
            "random_profit": calls * (at.sale_value * base_rate - at.call_cost),
            "best_calls": int(stops[profits.argmax()]),
            "best_profit": float(profits.max()),
        }

    def remark(self, now: SimpleNamespace) -> str:
        return (
            f"Random order would make {now.random_profit:z,.0f}. "
            f"Within the budget, profit peaks at {now.best_profit:,.0f}, "
            f"after {now.best_calls:,} call{'s' * (now.best_calls != 1)}."
        )

    def draw(self, figure: Figure) -> Move:
        layout: Any = [["gains", "profit"], ["lift", "profit"]]
        named = figure.subplot_mosaic(layout, width_ratios=[2, 3])
        gains, lift, profit = panels = [named[name] for name in ("gains", "lift", "profit")]
        drawn = np.union1d(rows_to_draw(len(self.called), 3000), [0, len(self.called) - 1])
        called, found = self.called[drawn], self.found[drawn]
        shares = called / self.rows
        for axes in panels:
            axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel="Share of the list called")
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        gains.set(xlabel="", xticklabels=[])

        gains.plot(shares, found / self.positives, color=RED, label="Highest scores first")
        gains.plot([0, 1], [0, 1], "--", color=GREY, label="Random order")
        gains.set(ylim=(0, 1.02), yticks=[0, 0.5, 1], title="Gains: share of buyers reached")
        gains.yaxis.set_major_formatter(PercentFormatter(1))

        budgets = np.unique((np.arange(1, 101) * self.rows // 100).clip(1))
        reached = np.interp(budgets, self.called, self.found)
        lifts = reached / budgets * self.rows / self.positives
        lift.plot(budgets / self.rows, lifts, color=RED)
        lift.axhline(1, ls="--", color=GREY)
        lift.set(ylim=(0, 1.08 * lifts.max()), title="Lift: times the base rate")

        # Prices change this panel's scale, so its axis moves too. The widest labels set the layout.
        dearest = max(self.controls[name].ends[1] for name in ("call_cost", "sale_value"))
        profit.set(ylim=(-dearest * self.rows, 0), title="Profit: sales minus call costs")
        profit.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        profit.yaxis.set_major_formatter("{x:z,.0f}")
        profit.yaxis.set_animated(True)
        zero = moving_line(profit, color=BLACK, lw=0.8)
        zero.set_data([0, 1], [0, 0])
        ranked, random = moving_line(profit, color=RED), moving_line(profit, "--", color=GREY)
        here: dict[str, Any] = HERE | {"color": BLACK, "ms": 8, "clip_on": False}
        dots = [moving_line(axes, **here, label="Budget spent") for axes in panels]
        # The triangle points down from above the curve, so it never touches the dot.
        best = moving_line(profit, "v", ms=11, color=GREEN, label="Best stop", clip_on=False)
        stem = moving_line(profit, color=GREEN, lw=1.5)

        def move(now: SimpleNamespace) -> None:
            profits = now.sale_value * found - now.call_cost * called
            ranked.set_data(shares, profits)
            random.set_data([0, 1], [0, profits[-1]])
            low, high = span([*span(profits), -1, 1], 0)
            top, stop = high + 0.1 * (high - low), now.best_calls / self.rows
            profit.set_ylim(span([low, top], 0.04))
            best.set_data([stop], [top])
            stem.set_data([stop, stop], [now.best_profit, top])
            for dot, height in zip(dots, (now.gain, now.lift, now.profit), strict=True):
                dot.set_data([now.calls / self.rows], [height])

        return move


@cache
def bank_scores() -> tuple[np.ndarray, np.ndarray]:
    """Who bought among the lecture's training clients, and their out-of-fold probabilities."""
    from sklearn.compose import ColumnTransformer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    bank = labkit.data.load("bank").head(3500)
    train, _ = train_test_split(bank, test_size=1000, random_state=1, stratify=bank["bought"])
    prepare = ColumnTransformer(
        [("number", StandardScaler(), NUMBERS), ("text", OneHotEncoder(), TEXTS)]
    )
    chances = cross_val_predict(
        make_pipeline(prepare, LogisticRegression()),
        train[NUMBERS + TEXTS],
        train["bought"],
        cv=StratifiedKFold(5, shuffle=True, random_state=0),
        method="predict_proba",
    )
    return train["bought"].to_numpy(), chances[:, 1]
