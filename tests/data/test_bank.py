"""The bank table is the published sample, and its card tells the truth."""

import re

from labkit.data import load
from labkit.paths import DATASETS


def test_it_has_the_published_rows_and_buyers():
    bank = load("bank")
    assert (len(bank), len(bank.dropna()), bank["bought"].sum()) == (4521, 4521, 521)
    assert not bank.duplicated().any()


def test_the_card_lists_every_column_in_order():
    card = (DATASETS / "bank.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `([a-z0-9_]+)` \|", card, re.MULTILINE) == list(load("bank"))


def test_no_earlier_result_means_no_earlier_call():
    bank = load("bank")
    assert (bank["earlier_result"] == "none").equals(bank["earlier_calls"] == 0)


def test_the_length_of_the_call_gives_the_outcome_away():
    bank = load("bank")
    assert bank.query("call_seconds <= 60")["bought"].mean() < 0.01
    assert bank.query("call_seconds > 480")["bought"].mean() > 0.35


def test_the_rows_kept_for_the_homework_are_like_the_rest():
    bought = load("bank")["bought"]
    assert abs(bought[:3500].mean() - bought[3500:].mean()) < 0.01
