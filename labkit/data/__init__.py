"""The course's data: nine simulated sets, and published ones through `load`."""

from labkit.data.classification import devices, posts, power_grid, purchases, shoppers
from labkit.data.published import load
from labkit.data.regression import advertising, line, stores
from labkit.data.transactions import loyalty

__all__ = [
    "advertising",
    "devices",
    "line",
    "load",
    "loyalty",
    "posts",
    "power_grid",
    "purchases",
    "shoppers",
    "stores",
]
