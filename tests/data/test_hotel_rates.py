"""The hotel's bookings agree with their card."""

from labkit.data import load


def test_rows_are_complete_and_in_order_of_arrival():
    stays = load("hotel_rates")
    assert len(stays.dropna()) == len(stays) == 10_000
    assert stays["date"].is_monotonic_increasing
    assert list(stays["date"].iloc[[0, -1]].astype(str)) == ["2016-07-02", "2017-08-31"]
    assert stays.duplicated().sum() == 1281


def test_codes_are_those_on_the_card():
    stays = load("hotel_rates")
    assert set(stays["meals"]) == {0, 1, 2, 3}
    assert set(stays["room"]) == set("ACDEFGH")
    assert set(stays["channel"]) == {"online", "agent", "direct", "group", "company"}
    assert stays["rate"].min() > 15


def test_season_rate_depends_on_the_day_of_the_year_alone():
    stays = load("hotel_rates")
    assert stays.groupby(stays["date"].dt.day_of_year)["season_rate"].nunique().max() == 1


def test_prices_rose_between_the_two_summers():
    summers = load("hotel_rates").query("date.dt.month in (7, 8)")
    first, second = summers.groupby(summers["date"].dt.year)["rate"].mean()
    assert second > 1.05 * first
