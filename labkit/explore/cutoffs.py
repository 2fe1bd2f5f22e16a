"""Where the threshold slider stops: at round steps, and wherever the cost can be lowest."""

from dataclasses import replace

import numpy as np
from scipy.optimize import isotonic_regression

from labkit.explore.controls import Slider, tidy
from labkit.explore.drawing import span


def threshold_slider(scores: np.ndarray, negatives: np.ndarray, positives: np.ndarray) -> Slider:
    """A slider that can reach the cheapest rule, whatever the two costs are.

    `scores` are distinct and in order; the other two count the rows of each class at each score.
    """
    slider = even_slider(scores)
    first, last = (round(end / slider.step) for end in slider.ends)
    stops = [tidy(count * slider.step) for count in range(first, last + 1)]
    # Only a score above the threshold is flagged, so flagging every row needs a stop below them.
    if stops[0] >= scores[0]:
        stops.insert(0, min(tidy(stops[0] - slider.step), float(np.nextafter(scores[0], -np.inf))))
    stops[-1] = max(stops[-1], float(scores[-1]))

    # Pool neighbouring scores until the share of positives only rises. A cheapest rule never needs
    # to split a pool, which leaves few cuts: the corners of the ROC curve's convex hull.
    rows = negatives + positives
    cuts = isotonic_regression(positives / rows, weights=rows).blocks[1:-1]
    missed = np.setdiff1d(cuts, np.searchsorted(scores, stops, side="right"))
    stops = sorted({*stops, *(roundest(scores[cut - 1], scores[cut]) for cut in missed)})
    return replace(slider, low=stops[0], high=stops[-1], stops=tuple(stops))


def even_slider(scores: np.ndarray) -> Slider:
    """From 0 to 1 for probabilities, unless all are small; otherwise across the scores."""
    if scores[0] >= 0 and 0.2 < scores[-1] <= 1:
        return Slider("Threshold", 0.0, 1.0, 0.005, 0.5)
    return Slider.covering("Threshold", *span(scores, 0.01), np.median(scores))


def roundest(low: float, high: float) -> float:
    """A number with few digits that is at least `low` and less than `high`."""
    rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 17))
    return next((value for value in rounded if low <= value < high), float(low))
