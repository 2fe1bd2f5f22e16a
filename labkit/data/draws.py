"""The random draws that the generators share."""

from numbers import Integral

import numpy as np

MAX_ROWS = 20_000_000
MAX_SEED = 2**32 - 1


def random_state(n: int, seed: int) -> np.random.RandomState:
    """Check a generator's arguments, and return its source of random numbers."""
    _check_whole_number("n", n, 1, MAX_ROWS)
    _check_whole_number("seed", seed, 0, MAX_SEED)
    # NumPy freezes RandomState's stream, but not default_rng's: student and grader must agree.
    return np.random.RandomState(seed)


def _check_whole_number(name: str, value: int, low: int, high: int) -> None:
    rule = f"{name} must be a whole number from {low} to {high:,}, such as {name}=200"
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{rule}. You gave {value!r}, of type {type(value).__name__}.")
    if not low <= value <= high:
        raise ValueError(f"{rule}. You gave {value:,}.")


def positive(rng: np.random.RandomState, mean: np.ndarray, scale: float) -> np.ndarray:
    """Gamma draws: never negative, with this mean and a variance of mean * scale."""
    return rng.gamma(mean / scale, scale)


def coin_flips(rng: np.random.RandomState, probability: np.ndarray) -> np.ndarray:
    """For each probability, 1 with that chance and otherwise 0."""
    return (rng.random_sample(len(probability)) < probability).astype(np.int64)


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds))
