"""The wrong routes to the exercises of 00_start_here.py."""

# daily_rentals ------------------------------------------------------------------------------------


@daily_rentals.mistake
def gave_yearly_total(bikes):
    """That is the total for the whole year. You want the average day, so swap `sum` for another
    method."""
    return bikes["rentals"].sum()


@daily_rentals.mistake
def gave_median_day(bikes):
    """That is the median, the middle day. The question asks for the mean."""
    return bikes["rentals"].median()


@daily_rentals.mistake
def counted_days(bikes):
    """That is the number of days. Average the rentals on those days."""
    return len(bikes)


@daily_rentals.mistake
def averaged_temperature(bikes):
    """That is the mean temperature. Pick the column of rentals."""
    return bikes["temperature"].mean()


@daily_rentals.mistake
def averaged_first_rows(bikes):
    """That averages only the three rows on show. `bikes` holds the whole year."""
    return bikes["rentals"].head(3).mean()


@daily_rentals.mistake
def averaged_head(bikes):
    """That averages only the five rows of `.head()`. Use the whole column."""
    return bikes["rentals"].head().mean()


@daily_rentals.mistake
def divided_by_cells(bikes):
    """`.size` counts every cell of the table. The number of days is `len(bikes)`."""
    return bikes["rentals"].sum() / bikes.size


@daily_rentals.mistake
def divided_by_months(bikes):
    """That is the mean for a month. Each row is one day."""
    return bikes["rentals"].sum() / 12


@daily_rentals.mistake
def gave_rentals_spread(bikes):
    """That is the standard deviation: how much the days differ. You want their mean."""
    return bikes["rentals"].std()


@daily_rentals.mistake
def gave_busiest_day(bikes):
    """That is the busiest day. You want the average one."""
    return bikes["rentals"].max()


@daily_rentals.mistake
def gave_midrange(bikes):
    """That is halfway between the quietest and the busiest day. A mean uses every day."""
    return (bikes["rentals"].min() + bikes["rentals"].max()) / 2


@daily_rentals.mistake
def gave_first_day(bikes):
    """That is the first day alone. Summarise the whole column."""
    return bikes.loc[0, "rentals"]


@daily_rentals.mistake
def averaged_season_means(bikes):
    """That is a mean of four means, and the seasons differ in length. Average the days."""
    return bikes.groupby("season")["rentals"].mean().mean()


@daily_rentals.mistake
def averaged_value_counts(bikes):
    """That averages how often each value occurs. Leave out `.value_counts()`."""
    return bikes["rentals"].value_counts().mean()


# busy_share ---------------------------------------------------------------------------------------


@busy_share.mistake
def used_every_season(bikes):
    """That is the share over the whole year. Keep only the summer rows first."""
    return (bikes["rentals"] > 4000).mean()


@busy_share.mistake
def counted_busy_days(bikes):
    """That is how many such days there were. Turn the count into a share."""
    return ((bikes["season"] == "summer") & (bikes["rentals"] > 4000)).sum()


@busy_share.mistake
def divided_by_whole_year(bikes):
    """You found the right days, but divided by all the days of the year. Out of which days?"""
    return ((bikes["season"] == "summer") & (bikes["rentals"] > 4000)).mean()


@busy_share.mistake
def share_of_busy_days(bikes):
    """That is the share of busy days that fell in summer. The question runs the other way."""
    return (bikes[bikes["rentals"] > 4000]["season"] == "summer").mean()


@busy_share.mistake
def kept_example_limit(bikes):
    """Nearly every summer day passes your test. Is your limit the one in the question?"""
    return (bikes.query("season == 'summer'")["rentals"] > 2000).mean()


@busy_share.mistake
def took_quiet_days(bikes):
    """Those are the summer days that did *not* pass 4,000. Turn the comparison round."""
    return (bikes.query("season == 'summer'")["rentals"] <= 4000).mean()


@busy_share.mistake
def joined_with_or(bikes):
    """`|` keeps days that are summer *or* busy. Keep the summer rows, then take a share of them."""
    return ((bikes["season"] == "summer") | (bikes["rentals"] > 4000)).mean()


@busy_share.mistake
def averaged_busy_rentals(bikes):
    """That is the mean of the rentals on those days. For a share, take the mean of the
    comparison."""
    return bikes.query("season == 'summer' and rentals > 4000")["rentals"].mean()


@busy_share.mistake
def averaged_summer_rentals(bikes):
    """That is the mean of the summer rentals. Compare them with 4000 before you take the mean."""
    return bikes.query("season == 'summer'")["rentals"].mean()


@busy_share.mistake
def gave_summer_share(bikes):
    """That is the share of the year that is summer. How many of those days were busy?"""
    return (bikes["season"] == "summer").mean()


@busy_share.mistake
def all_busy_over_summer(bikes):
    """You counted the busy days of the whole year. Count only those in summer."""
    return (bikes["rentals"] > 4000).sum() / (bikes["season"] == "summer").sum()


@busy_share.mistake
def share_of_rentals(bikes):
    """That is a share of the *rentals*. The question counts days."""
    return (
        bikes.query("season == 'summer' and rentals > 4000")["rentals"].sum()
        / bikes.query("season == 'summer'")["rentals"].sum()
    )


@busy_share.mistake
def no_day_passed():
    """No day passed your test. Check the season's name and capitals, and the column that you
    compare."""
    return 0.0


# season_rentals -----------------------------------------------------------------------------------


@season_rentals.mistake
def kept_weather_groups(bikes):
    """Those groups are still the kinds of weather. Change the column inside `groupby`."""
    return bikes.groupby("weather")["rentals"].mean()


@season_rentals.mistake
def gave_season_totals(bikes):
    """Those are totals, which favour the longer seasons. Take each season's mean."""
    return bikes.groupby("season")["rentals"].sum()


@season_rentals.mistake
def counted_season_days(bikes):
    """Those are the numbers of days in each season. Average their rentals."""
    return bikes["season"].value_counts()


@season_rentals.mistake
def gave_season_temperatures(bikes):
    """Those are temperatures. The column to summarise goes in the square brackets."""
    return bikes.groupby("season")["temperature"].mean()


@season_rentals.mistake
def gave_season_medians(bikes):
    """Those are the medians. The question asks for the means."""
    return bikes.groupby("season")["rentals"].median()


@season_rentals.mistake
def gave_season_spreads(bikes):
    """Those are standard deviations. The question asks for the means."""
    return bikes.groupby("season")["rentals"].std()


@season_rentals.mistake
def gave_season_peaks(bikes):
    """Those are each season's busiest day. Take the mean of its days."""
    return bikes.groupby("season")["rentals"].max()


@season_rentals.mistake
def divided_totals_by_year(bikes):
    """You divided each total by the whole year. Each season has its own number of days."""
    return bikes.groupby("season")["rentals"].sum() / len(bikes)


@season_rentals.mistake
def divided_totals_by_four(bikes):
    """You divided each total by the number of seasons. A mean divides by that season's days."""
    return bikes.groupby("season")["rentals"].sum() / 4


@season_rentals.mistake
def never_grouped(bikes):
    """That is one mean for the whole year. Split the rows with `groupby` first."""
    return bikes["rentals"].mean()


@season_rentals.mistake
def averaged_the_seasons(bikes):
    """You averaged the four means. Stop one step earlier, and keep all four."""
    return bikes.groupby("season")["rentals"].mean().mean()


# clear_flag ---------------------------------------------------------------------------------------


@clear_flag.mistake
def flagged_other_days(bikes):
    """Your 1s and 0s have changed places. The clear days should get the 1."""
    return (bikes["weather"] != "clear").astype(int)


@clear_flag.mistake
def matched_no_day(bikes):
    """Every value is 0, so nothing matched. Check the column, the spelling and the capitals."""
    return (bikes["weather"] == "Clear").astype(int)


@clear_flag.mistake
def counted_clear_days(bikes):
    """That counts the clear days. Stop before the sum, and keep one value for each row."""
    return (bikes["weather"] == "clear").sum()


@clear_flag.mistake
def kept_only_clear_rows(bikes):
    """You kept only the clear rows. Every row should stay, with a 1 or a 0."""
    return bikes[bikes["weather"] == "clear"]["weather"]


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


@clear_flag.mistake
def flagged_new_days():
    """That is for the two rows of `new_days`. Use `bikes`."""
    return [1, 0]


@clear_flag.mistake
def gave_clear_share(bikes):
    """That is the share of clear days. Stop before the mean, and keep one value for each row."""
    return (bikes["weather"] == "clear").mean()


@clear_flag.mistake
def coded_every_weather(bikes):
    """You gave each kind of weather its own number. You need only 1 for clear and 0 for the
    rest."""
    return bikes["weather"].astype("category").cat.codes


# complete_rows ------------------------------------------------------------------------------------


@complete_rows.mistake
def counted_every_row(penguins):
    """That is every row. `.dropna()` returns a new table and leaves `penguins` alone, so count the
    new one."""
    return len(penguins)


@complete_rows.mistake
def counted_incomplete_rows(penguins):
    """Those are the rows *with* a gap. How many are left without them?"""
    return penguins.isna().any(axis=1).sum()


@complete_rows.mistake
def subtracted_every_gap(penguins):
    """You took off one row for each gap, but some rows have several gaps."""
    return len(penguins) - penguins.isna().sum().sum()


@complete_rows.mistake
def checked_one_column(penguins):
    """That looks at the measurements only. Another column has gaps too."""
    return penguins["body_mass_g"].count()


@complete_rows.mistake
def counted_complete_cells(penguins):
    """`.size` counts cells, which is rows times columns. Count rows with `len`."""
    return penguins.dropna().size


@complete_rows.mistake
def counted_gaps(penguins):
    """That is the number of gaps. The question asks for the rows that have none."""
    return penguins.isna().sum().sum()


@complete_rows.mistake
def counted_filled_cells(penguins):
    """That counts the filled cells of the whole table. Count rows."""
    return penguins.notna().sum().sum()


@complete_rows.mistake
def counted_columns(penguins):
    """That is the number of columns. Rows come first in `.shape`, or use `len`."""
    return penguins.shape[1]


@complete_rows.mistake
def counted_complete_columns(penguins):
    """That counts the *columns* with no gap. The question is about rows."""
    return penguins.notna().all().sum()


@complete_rows.mistake
def counted_gaps_left():
    """That is how many gaps are left once you have dropped them. How many *rows* are left?"""
    return 0


@complete_rows.mistake
def gave_shape(penguins):
    """That is the shape: rows, then columns. Give the rows alone."""
    return penguins.dropna().shape


@complete_rows.mistake
def counted_each_column(penguins):
    """That is a count for each column. Drop the incomplete rows, and take one `len`."""
    return penguins.count()
