"""The wrong routes to the exercises of 00_start_here.py."""

from labkit.mistakes import indicators, inputs, missing, rows, summaries

# daily_rentals ------------------------------------------------------------------------------------

daily_rentals.knows(
    summaries.averages(values='bikes["rentals"]'),
    inputs.used_other_column({"rentals": "temperature"}),
    rows.used_other_rows(
        'bikes["rentals"].head(3).mean()', used="the three rows on show", wanted="the whole year"
    ),
    rows.used_other_rows(
        'bikes["rentals"].head().mean()',
        used="the five rows of `.head()`",
        wanted="the whole column",
    ),
    rows.used_other_rows(
        'bikes.loc[0, "rentals"]', used="the first day alone", wanted="the whole column"
    ),
    summaries.averaged_the_groups(
        'bikes.groupby("season")["rentals"].mean().mean()', wanted="the mean of the days"
    ),
)


@daily_rentals.mistake
def divided_by_cells(bikes):
    """`.size` counts every cell of the table. The number of days is `len(bikes)`."""
    return bikes["rentals"].sum() / bikes.size


@daily_rentals.mistake
def divided_by_months(bikes):
    """That is the mean for a month. Each row is one day."""
    return bikes["rentals"].sum() / 12


@daily_rentals.mistake
def averaged_value_counts(bikes):
    """That averages how often each value occurs. Leave out `.value_counts()`."""
    return bikes["rentals"].value_counts().mean()


# busy_share ---------------------------------------------------------------------------------------

IS_SUMMER, IS_BUSY = 'bikes["season"] == "summer"', 'bikes["rentals"] > busy'

busy_share.knows(
    summaries.shares(passes=IS_BUSY, among=IS_SUMMER, rows="days", group="the summer days"),
    summaries.joined_with_or(
        f"(({IS_SUMMER}) | ({IS_BUSY})).mean()",
        say="`|` keeps days that are summer *or* busy. Keep the summer rows, then take a share of them.",
    ),
    inputs.used_other_number(
        {"busy": "2000"},
        say="Nearly every summer day passes your test. Is your limit the one in the question?",
    ),
    inputs.stopped_too_soon(
        'summer["rentals"].mean()',
        reached="the mean of the summer rentals",
        then="Compare them with the limit before you take the mean.",
    ),
)


@busy_share.mistake
def averaged_busy_rentals(summer, busy):
    """That is the mean of the rentals on those days. For a share, take the mean of the
    comparison."""
    return summer.loc[summer["rentals"] > busy, "rentals"].mean()


@busy_share.mistake
def share_of_rentals(summer, busy):
    """That is a share of the *rentals*. The question counts days."""
    return summer.loc[summer["rentals"] > busy, "rentals"].sum() / summer["rentals"].sum()


@busy_share.mistake
def nothing_matched():
    """No day passed your test. Check the season's name and capitals, and the column that you
    compare."""
    return 0.0


# season_rentals -----------------------------------------------------------------------------------

season_rentals.knows(
    inputs.used_other_column(
        {"season": "weather"},
        say="Those groups are still the kinds of weather. Change the column inside `groupby`.",
    ),
    inputs.used_other_column(
        {"rentals": "temperature"},
        say="Those are temperatures. The column to summarise goes in the square brackets.",
    ),
    summaries.averages(values='bikes.groupby("season")["rentals"]', table="bikes"),
    summaries.never_grouped('bikes["rentals"].mean()'),
    summaries.averaged_the_groups(
        "season_rentals.mean()",
        say="You averaged the four means. Stop one step earlier, and keep all four.",
    ),
)


@season_rentals.mistake
def divided_totals_by_four(bikes):
    """You divided each total by the number of seasons. A mean divides by that season's days."""
    return bikes.groupby("season")["rentals"].sum() / 4


# clear_flag ---------------------------------------------------------------------------------------

clear_flag.knows(
    indicators.zero_or_one(flag="clear_flag", column='bikes["weather"]', flagged="clear days"),
    rows.used_other_rows("[1, 0]", used="the two rows of `new_days`", wanted="`bikes`"),
)


@clear_flag.mistake
def flagged_cloudy_days(bikes):
    """Your 1s are on the cloudy days. Check the word that you compare with."""
    return (bikes["weather"] == "cloudy").astype(int)


@clear_flag.mistake
def flagged_dry_days(bikes):
    """The cloudy days have a 1 too. Only one kind of weather should."""
    return (bikes["weather"] != "rain or snow").astype(int)


@clear_flag.mistake
def flagged_warm_days(bikes):
    """Those are the warm days, as in the example. Compare the `weather` column."""
    return (bikes["temperature"] > 20).astype(int)


# complete_rows ------------------------------------------------------------------------------------

complete_rows.knows(missing.row_counts(table="penguins"))


@complete_rows.mistake
def checked_one_column(penguins):
    """That looks at the measurements only. Another column has gaps too."""
    return penguins["body_mass_g"].count()
