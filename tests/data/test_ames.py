"""The Ames sales agree with their source and their card."""

from labkit.data import load


def test_every_sale_is_there():
    ames = load("ames")
    assert ames.shape == (2930, 35)
    assert ames.price.agg(["min", "median", "max"]).tolist() == [12_789, 160_000, 755_000]
    assert ames.year_sold.is_monotonic_decreasing


def test_normal_sales_by_year():
    years = load("ames").query("sale == 'normal'").year_sold.value_counts()
    assert years.to_dict() == {2006: 463, 2007: 555, 2008: 533, 2009: 561, 2010: 301}


def test_only_the_frontage_has_gaps():
    gaps = load("ames").isna().sum()
    assert gaps[gaps > 0].to_dict() == {"lot_frontage": 490}


def test_the_sizes_that_the_lesson_logs_are_never_zero():
    sizes = ["price", "living_area", "first_floor_area", "lot_area", "lot_frontage"]
    assert (load("ames")[sizes].min() > 0).all()


def test_levels_are_as_on_the_card():
    ames = load("ames")
    assert set(ames.condition) == set(range(1, 10))
    assert ames[["neighbourhood", "exterior", "roof"]].nunique().tolist() == [28, 14, 6]
