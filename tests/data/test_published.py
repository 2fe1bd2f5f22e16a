"""The published data sets agree with their sources and their cards."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from labkit.data import load
from labkit.data.published import NAMES
from labkit.paths import DATASETS


@pytest.mark.parametrize(
    ("name", "rows", "complete"),
    [
        ("anscombe", 44, 44),
        ("bikes", 365, 365),
        ("cigarettes", 46, 46),
        ("concrete", 1030, 1030),
        ("credit", 1000, 1000),
        ("heart", 303, 297),
        ("penguins", 344, 333),
        ("spam", 4601, 4601),
    ],
)
def test_rows_and_missing_values(name, rows, complete):
    assert (len(load(name)), len(load(name).dropna())) == (rows, complete)


@pytest.mark.parametrize(
    ("name", "outcome", "positives"),
    [("heart", "ill", 139), ("spam", "spam", 1813), ("credit", "defaulted", 300)],
)
def test_outcomes_are_zero_or_one(name, outcome, positives):
    values = load(name)[outcome]
    assert set(values) == {0, 1}
    assert values.sum() == positives


@pytest.mark.parametrize("name", NAMES)
def test_card_gives_credit_and_lists_the_columns(name):
    card = (DATASETS / f"{name}.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `([a-z0-9_]+)` \|", card, re.MULTILINE) == list(load(name))
    for part in ("Origin and credit:", "Licence:", "Copy:", "Our changes"):
        assert part in card


@pytest.mark.parametrize(
    ("name", "notice"),
    [
        ("bikes", "doi:10.1007/s13748-013-0040-3"),
        ("concrete", "copyright Prof. I-Cheng Yeh"),
        ("concrete", "28(12), 1797-1808"),
        ("credit", "doi:10.24432/C5NC77"),
        ("penguins", "doi:10.1371/journal.pone.0090081"),
        ("spam", "doi:10.24432/C53G6X"),
    ],
)
def test_card_keeps_the_notice_or_citation(name, notice):
    assert notice in (DATASETS / f"{name}.md").read_text(encoding="utf-8")


def test_anscombe_has_one_line_four_times():
    quartet = load("anscombe").groupby("dataset")
    lines = [np.polyfit(points.x, points.y, 1) for _, points in quartet]
    np.testing.assert_allclose(lines, [[0.5, 3]] * 4, atol=0.005)


def test_bikes_has_every_day_in_real_units():
    bikes = load("bikes")
    assert bikes.date.tolist() == pd.date_range("2011-01-01", "2011-12-31").tolist()
    assert bikes.rentals.equals(bikes.casual + bikes.registered)
    assert bikes.hours_recorded.sum() == 8645
    assert bikes.temperature.min() < 0 and 30 < bikes.temperature.max() < 35


def test_bill_depth_changes_sign_with_species():
    alone = smf.ols("body_mass_g ~ bill_depth_mm", load("penguins")).fit()
    adjusted = smf.ols("body_mass_g ~ bill_depth_mm + species", load("penguins")).fit()
    assert alone.params["bill_depth_mm"] < 0 < adjusted.params["bill_depth_mm"]


def test_cigarettes_give_the_elasticities_of_the_logged_source():
    formula = "np.log(packs) ~ np.log(price) + np.log(income)"
    fit = smf.ols(formula, load("cigarettes")).fit()
    np.testing.assert_allclose(fit.params, [4.300, -1.338, 0.172], atol=0.002)


def test_credit_has_the_corrected_labels():
    rates = load("credit").groupby("checking_account").defaulted.mean()
    assert rates[["no account", "overdrawn", "under 200", "200 or more"]].is_monotonic_decreasing


def test_each_call_gives_a_fresh_table():
    heart = load("heart")
    heart.loc[0, "age"] = -1
    assert load("heart").age[0] == 63


@pytest.mark.parametrize("name", ["iris", "stores", "heart.csv", "", None, ["heart"]])
def test_an_unknown_name_lists_the_choices(name):
    with pytest.raises(ValueError, match=", ".join(NAMES)):
        load(name)
