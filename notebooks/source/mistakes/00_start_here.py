"""The wrong routes to the exercises of 00_start_here.py."""

from labkit.mistakes import inputs, rows, summaries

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
    summaries.averaged_the_groups('bikes.groupby("season")["rentals"].mean().mean()'),
)


@daily_rentals.mistake
def divided_by_cells(bikes):
    """`.size` counts every cell of the table. The number of days is `len(bikes)`."""
    return bikes["rentals"].sum() / bikes.size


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
def nothing_matched():
    """No day passed your test. Check the season's name and capitals, and the column that you
    compare."""
    return 0.0


@busy_share.mistake
def gave_summer_share(summer, bikes):
    """That is the share of the year that is summer. How many of those days were busy?"""
    return len(summer) / len(bikes)


@busy_share.mistake
def all_busy_over_summer(bikes, busy, summer):
    """You counted the busy days of the whole year. Count only those in summer."""
    return (bikes["rentals"] > busy).sum() / len(summer)


@busy_share.mistake
def share_of_rentals(summer, busy):
    """That is a share of the *rentals*. The question counts days."""
    return summer.loc[summer["rentals"] > busy, "rentals"].sum() / summer["rentals"].sum()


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


# clear_flag ---------------------------------------------------------------------------------------

clear_flag.knows(
    rows.used_other_rows("[1, 0]", used="the two rows of `new_days`", wanted="`bikes`"),
)


@clear_flag.mistake
def flagged_dry_days(bikes):
    """The cloudy days have a 1 too. Only one kind of weather should."""
    return (bikes["weather"] != "rain or snow").astype(int)


@clear_flag.mistake
def flagged_warm_days(bikes):
    """Those are the warm days, as in the example. Compare the `weather` column."""
    return (bikes["temperature"] > 20).astype(int)


@clear_flag.mistake
def flagged_the_others(clear_flag):
    """Your 1s and 0s have changed places. The clear days should get the 1."""
    return 1 - clear_flag


@clear_flag.mistake
def matched_no_day(clear_flag):
    """Every value is 0, so nothing matched. Check the column, the spelling and the capitals."""
    return 0 * clear_flag


@clear_flag.mistake
def summed_the_flags(clear_flag):
    """That counts the clear days. Stop before the sum, and keep one value for each row."""
    return clear_flag.sum()


@clear_flag.mistake
def kept_only_flagged_rows(bikes, clear_flag):
    """You kept only the clear days. Every row should stay, with a 1 or a 0."""
    return bikes["weather"][clear_flag == 1]


@clear_flag.mistake
def gave_clear_share(clear_flag):
    """That is the share of clear days. Stop before the mean, and keep one value for each row."""
    return clear_flag.mean()


@clear_flag.mistake
def coded_every_weather(bikes):
    """You gave each kind of weather its own number. You need only 1 for clear and 0 for the
    rest."""
    return bikes["weather"].astype("category").cat.codes


# complete_rows ------------------------------------------------------------------------------------


@complete_rows.mistake
def checked_one_column(penguins):
    """That looks at the measurements only. Another column has gaps too."""
    return penguins["body_mass_g"].count()


@complete_rows.mistake
def never_dropped_gaps(penguins):
    """That is every row. `.dropna()` returns a new table and leaves the old one alone, so count the
    new one."""
    return len(penguins)


@complete_rows.mistake
def counted_incomplete_rows(penguins, complete_rows):
    """Those are the rows *with* a gap. How many are left without them?"""
    return len(penguins) - complete_rows


@complete_rows.mistake
def counted_gaps(penguins):
    """That is the number of gaps. The question asks for the rows that have none."""
    return penguins.isna().sum().sum()


@complete_rows.mistake
def subtracted_every_gap(penguins):
    """You took off one row for each gap, but some rows have several gaps."""
    return len(penguins) - penguins.isna().sum().sum()


@complete_rows.mistake
def counted_complete_cells(penguins):
    """`.size` counts cells, which is rows times columns. Count rows with `len`."""
    return penguins.dropna().size


@complete_rows.mistake
def gave_the_shape(penguins):
    """That is the shape: rows, then columns. Give the rows alone."""
    return penguins.dropna().shape


@complete_rows.mistake
def counted_filled_cells(penguins):
    """That counts the filled cells of the whole table. Count rows."""
    return penguins.notna().sum().sum()


@complete_rows.mistake
def counted_columns(penguins):
    """That is the number of columns. Rows come first in `.shape`, or use `len`."""
    return penguins.shape[1]


@complete_rows.mistake
def counted_gaps_left(penguins):
    """That is how many gaps are left once you have dropped them. How many *rows* are left?"""
    return penguins.dropna().isna().sum().sum()


@complete_rows.mistake
def counted_each_column(penguins):
    """That is a count for each column. Drop the incomplete rows, and take one `len`."""
    return penguins.count()


# warmth_plot --------------------------------------------------------------------------------------


@warmth_plot.mistake
def drew_rentals_by_date(bikes):
    """That is the plot from the top of this notebook. Put the temperature along the bottom."""
    return sns.scatterplot(bikes, x="date", y="rentals")


# tomorrow -----------------------------------------------------------------------------------------


@tomorrow.mistake
def put_both_in_one_column():
    """That is one column of two rows. Each of the two needs a column with its own name."""
    return pd.DataFrame([18, "cloudy"])


# december_miss ------------------------------------------------------------------------------------


@december_miss.mistake
def kept_the_signs(december_miss):
    """That is the average miss with its sign. Its *size* cannot be negative."""
    return -december_miss


@december_miss.mistake
def trained_on_december(bikes, month):
    """That scores December's own mean. Keep the forecast that was learnt from June."""
    december = bikes[month == 12]["rentals"]
    return (december - december.mean()).abs().mean()
