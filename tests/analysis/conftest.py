"""Simulated data, and what R computed from it. See reference/README.md."""

import json
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pandas as pd
import pytest

REFERENCE = Path(__file__).parent / "reference"
matplotlib.use("agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def r():
    files = [REFERENCE / "r_results.json", REFERENCE / "more_results.json"]
    first, second = (json.loads(path.read_text(encoding="utf-8")) for path in files)
    return first | second


def read(name):
    return pd.read_csv(REFERENCE / f"{name}.csv", encoding="utf-8")


@pytest.fixture
def line():
    return read("line")


@pytest.fixture
def tiers():
    return read("tiers")


@pytest.fixture
def purchases():
    return read("purchases").assign(bought=lambda table: (table.Purchase == "Yes").astype(int))
