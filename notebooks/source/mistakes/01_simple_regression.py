"""The wrong routes to the exercises of 01_simple_regression.py."""

# mean_residuals -----------------------------------------------------------------------------------


@mean_residuals.mistake
def forecast_minus_actual(revenue):
    """You took the forecast minus the actual value. A store that beats its forecast should have a
    positive residual."""
    return revenue.mean() - revenue


@mean_residuals.mistake
def used_median(revenue):
    """These are the residuals round the median. This forecast is the mean."""
    return revenue - revenue.median()


@mean_residuals.mistake
def squared_them(revenue):
    """You squared the misses. That comes next; a residual keeps its sign and its units."""
    return (revenue - revenue.mean()) ** 2


@mean_residuals.mistake
def gave_the_forecast(revenue):
    """That is the forecast itself. Now find how far each row is from it."""
    return revenue.mean()


@mean_residuals.mistake
def repeated_the_forecast(revenue):
    """Those are the forecasts. Now find how far each row's revenue is from its forecast."""
    return np.full(len(revenue), revenue.mean())


@mean_residuals.mistake
def averaged_the_residuals(revenue):
    """You averaged or added up the residuals, and they cancelled. Keep one for each row."""
    return (revenue - revenue.mean()).mean()


@mean_residuals.mistake
def used_mode(revenue):
    """These are the residuals round the mode. This forecast is the mean."""
    return revenue - revenue.round(-3).mode()[0]


@mean_residuals.mistake
def used_the_dozen(revenue):
    """Those are only the twelve rows of the figure. Use all of `revenue`."""
    return revenue.iloc[::47].to_numpy() - revenue.mean()


@mean_residuals.mistake
def used_mean_of_dozen(revenue):
    """Your forecast is the mean of the twelve rows in the figure. Use the mean of `revenue`."""
    return revenue - revenue.iloc[::47].mean()


@mean_residuals.mistake
def divided_by_forecast(revenue):
    """You divided by the forecast. A residual is a difference, in dollars."""
    return revenue / revenue.mean()


@mean_residuals.mistake
def gave_relative_misses(revenue):
    """Those are the misses as shares of the forecast. Leave them in dollars."""
    return revenue / revenue.mean() - 1


@mean_residuals.mistake
def standardised_misses(revenue):
    """You divided by the standard deviation. Leave the misses in dollars."""
    return (revenue - revenue.mean()) / revenue.std()


@mean_residuals.mistake
def added_the_forecast(revenue):
    """You added the forecast. A residual subtracts it."""
    return revenue + revenue.mean()


@mean_residuals.mistake
def subtracted_the_total(revenue):
    """You subtracted the total revenue. The forecast is the mean."""
    return revenue - revenue.sum()


# mse ----------------------------------------------------------------------------------------------


@mse.mistake
def summed(actual, forecast):
    """That is the *sum* of squared errors, which grows with every row you add. Divide by n."""
    return np.sum((actual - forecast) ** 2)


@mse.mistake
def squared_after_averaging(actual, forecast):
    """You averaged and then squared, so the misses cancelled first. Check your brackets."""
    return np.mean(actual - forecast) ** 2


@mse.mistake
def took_root(actual, forecast):
    """That is the RMSE. The MSE stops before the square root."""
    return np.sqrt(np.mean((actual - forecast) ** 2))


@mse.mistake
def absolute_errors(actual, forecast):
    """That is the mean *absolute* error. MSE squares each miss."""
    return np.mean(np.abs(actual - forecast))


@mse.mistake
def divided_by_n_minus_one(actual, forecast):
    """You divided by n - 1, as for a sample variance. MSE is a plain mean."""
    return np.sum((actual - forecast) ** 2) / (len(actual) - 1)


@mse.mistake
def never_averaged(actual, forecast):
    """You return one squared error per row. Average them into a single number."""
    return (actual - forecast) ** 2


@mse.mistake
def never_squared(actual, forecast):
    """You averaged the misses as they are, so they cancel. Square each one first."""
    return np.mean(actual - forecast)


@mse.mistake
def squared_only_forecast(actual, forecast):
    """Only the forecast is squared. Put brackets round the difference."""
    return np.mean(actual - forecast**2)


@mse.mistake
def doubled_the_misses(actual, forecast):
    """`* 2` doubles. To square, write `** 2`."""
    return np.mean((actual - forecast) * 2)


@mse.mistake
def difference_of_squares(actual, forecast):
    """You squared each side and then subtracted. Subtract first."""
    return np.mean(actual**2 - forecast**2)


@mse.mistake
def squared_the_total(actual, forecast):
    """You added up the misses and then squared, so they cancelled first. Square each one."""
    return np.sum(actual - forecast) ** 2 / len(actual)


@mse.mistake
def fixed_row_count(actual, forecast):
    """You divided by the number of store-quarters. Use the length of `actual`, whatever it is."""
    return np.sum((actual - forecast) ** 2) / 564


@mse.mistake
def ignored_the_forecast(actual, forecast):
    """You measured the misses from the mean of `actual`. Use the `forecast` that is passed in."""
    return np.var(actual)


@mse.mistake
def averaged_the_forecast(actual, forecast):
    """You averaged the forecasts first. Each row has a forecast of its own."""
    return np.mean((actual - forecast.mean()) ** 2)


@mse.mistake
def variance_of_misses(actual, forecast):
    """A variance first removes the average miss, which should count too. Average the squares."""
    return np.var(actual - forecast)


@mse.mistake
def divided_without_adding(actual, forecast):
    """You divided each squared error by n, but never added them up."""
    return (actual - forecast) ** 2 / len(actual)


@mse.mistake
def returned_first_square(actual, forecast):
    """That is the first row's squared error alone. Is your `return` inside a loop?"""
    return (actual[0] - forecast[0]) ** 2


@mse.mistake
def kept_last_square(actual, forecast):
    """Only the last row counts. In a loop, add each square to the total with `+=`."""
    return (actual[-1] - forecast[-1]) ** 2 / len(actual)


# slope_by_hand ------------------------------------------------------------------------------------


@slope_by_hand.mistake
def ratio_of_variances(x, y):
    """You used variances. The formula needs their square roots, the standard deviations."""
    return x.corr(y) * y.var() / x.var()


@slope_by_hand.mistake
def swapped_x_and_y(x, y):
    """That is the slope for forecasting x from y. Which SD belongs on top?"""
    return x.corr(y) * x.std() / y.std()


@slope_by_hand.mistake
def gave_correlation(x, y):
    """That is the correlation, which has no units. The two SDs turn it into y per x."""
    return x.corr(y)


@slope_by_hand.mistake
def left_out_correlation(x, y):
    """That would be the slope if the points lay exactly on a line. You left out r."""
    return y.std() / x.std()


@slope_by_hand.mistake
def mixed_two_kinds_of_sd(x, y):
    """`np.std` divides by n and pandas' `.std()` by n - 1. Use the same one for both."""
    return x.corr(y) * np.std(y) / x.std()


@slope_by_hand.mistake
def mixed_sds_other_way(x, y):
    """One SD divides by n (`np.std`) and the other by n - 1 (`.std()`). Use the same for both."""
    return x.corr(y) * y.std() / np.std(x)


@slope_by_hand.mistake
def covariance_for_r(x, y):
    """You used the covariance for r. The correlation is `x.corr(y)`."""
    return x.cov(y) * y.std() / x.std()


@slope_by_hand.mistake
def gave_covariance(x, y):
    """That is the covariance: r times both SDs. The slope *divides* by one of them."""
    return x.cov(y)


@slope_by_hand.mistake
def squared_r(x, y):
    """You squared the correlation. The formula uses r itself."""
    return x.corr(y) ** 2 * y.std() / x.std()


@slope_by_hand.mistake
def means_for_sds(x, y):
    """You used the means. The slope needs the standard deviations."""
    return x.corr(y) * y.mean() / x.mean()


@slope_by_hand.mistake
def ratio_of_means(x, y):
    """That is the slope of a line from zero to the centre of the cloud. Use r and the SDs."""
    return y.mean() / x.mean()


@slope_by_hand.mistake
def left_out_sd_of_x(x, y):
    """That is the rise for one *SD* of x. Divide to get the rise for one unit."""
    return x.corr(y) * y.std()


@slope_by_hand.mistake
def divided_by_r(x, y):
    """You divided by r. It multiplies the ratio of the SDs."""
    return y.std() / x.std() / x.corr(y)


@slope_by_hand.mistake
def took_correlation_table(x, y):
    """`np.corrcoef` gives a table of four correlations. `x.corr(y)` gives the one that you need."""
    return np.corrcoef(x, y) * y.std() / x.std()


@slope_by_hand.mistake
def joined_the_ends(x, y):
    """That joins the first point to the last. The closed form uses every point."""
    return (y.iloc[-1] - y.iloc[0]) / (x.iloc[-1] - x.iloc[0])


@slope_by_hand.mistake
def gave_true_slope():
    """That is the true slope. The formula estimates it from this sample, and lands a little off."""
    return 2


@slope_by_hand.mistake
def gave_the_intercept(x, y):
    """That is the intercept. The slope is the first of the two formulas."""
    return np.polyfit(x, y, 1)[1]


# intercept_by_hand --------------------------------------------------------------------------------


@intercept_by_hand.mistake
def added_instead(x, y, slope_by_hand):
    """You walked up the line from its centre. To reach x = 0 you must walk back."""
    return y.mean() + slope_by_hand * x.mean()


@intercept_by_hand.mistake
def swapped_means(x, y, slope_by_hand):
    """The two means have changed places. The intercept is a value of y."""
    return x.mean() - slope_by_hand * y.mean()


@intercept_by_hand.mistake
def gave_mean_of_y(y):
    """That is the line's height at the *mean* of x. The intercept is its height at x = 0."""
    return y.mean()


@intercept_by_hand.mistake
def left_out_slope(x, y):
    """You subtracted the mean of x as it stands. Each step of x is worth one slope of y."""
    return y.mean() - x.mean()


@intercept_by_hand.mistake
def used_true_slope(x, y):
    """You used the true slope. Use the one that you estimated."""
    return y.mean() - 2 * x.mean()


@intercept_by_hand.mistake
def gave_true_intercept():
    """That is the true intercept. The formula estimates it from this sample."""
    return 10


@intercept_by_hand.mistake
def used_medians(x, y, slope_by_hand):
    """You used the medians. A bar marks a mean."""
    return y.median() - slope_by_hand * x.median()


@intercept_by_hand.mistake
def used_sds(x, y, slope_by_hand):
    """You used the standard deviations. A bar marks a mean."""
    return y.std() - slope_by_hand * x.std()


@intercept_by_hand.mistake
def used_sums(x, y, slope_by_hand):
    """You used the totals of x and y. A bar marks a mean."""
    return y.sum() - slope_by_hand * x.sum()


@intercept_by_hand.mistake
def subtracted_before_multiplying(x, y, slope_by_hand):
    """Check your brackets: the slope multiplies the mean of x, and then you subtract."""
    return (y.mean() - slope_by_hand) * x.mean()


@intercept_by_hand.mistake
def slope_times_both_means(x, y, slope_by_hand):
    """The slope multiplies only the mean of x. Check your brackets."""
    return slope_by_hand * (y.mean() - x.mean())


@intercept_by_hand.mistake
def r_for_slope(x, y):
    """You used the correlation where the formula has the slope."""
    return y.mean() - x.corr(y) * x.mean()


@intercept_by_hand.mistake
def left_out_mean_of_x(y, slope_by_hand):
    """You walked back one unit of x. The centre of the cloud is further from zero than that."""
    return y.mean() - slope_by_hand


@intercept_by_hand.mistake
def divided_by_slope(x, y, slope_by_hand):
    """You divided by the slope. It multiplies the mean of x."""
    return y.mean() - x.mean() / slope_by_hand


@intercept_by_hand.mistake
def left_out_the_bars(x, y, slope_by_hand):
    """That gives a value for every point. The bars in the formula ask for means."""
    return y - slope_by_hand * x


@intercept_by_hand.mistake
def gave_first_point(y):
    """That is the first point's y, noise and all. The intercept is the height of the *line*."""
    return y.iloc[0]


@intercept_by_hand.mistake
def gave_the_slope(slope_by_hand):
    """That is the slope again. Put it in the second formula."""
    return slope_by_hand


# ten_point_gap ------------------------------------------------------------------------------------


@ten_point_gap.mistake
def gave_whole_slope(fuel_fit):
    """That is the gap between shares of 0 and 1. These two stores are much closer together."""
    return fuel_fit.params["fuel_share"]


@ten_point_gap.mistake
def multiplied_by_ten(fuel_fit):
    """You multiplied by 10, but `fuel_share` is a fraction and not a percentage."""
    return fuel_fit.params["fuel_share"] * 10


@ten_point_gap.mistake
def one_point(fuel_fit):
    """That is the gap for *one* percentage point."""
    return fuel_fit.params["fuel_share"] * 0.01


@ten_point_gap.mistake
def kept_intercept(fuel_fit):
    """You included the intercept. Both forecasts contain it, so it drops out of their gap."""
    return fuel_fit.params["Intercept"] + fuel_fit.params["fuel_share"] * 0.10


@ten_point_gap.mistake
def gave_one_forecast(fuel_fit):
    """That is one store's forecast. The question asks for the gap between two."""
    return fuel_fit.params["Intercept"] + fuel_fit.params["fuel_share"] * 0.70


@ten_point_gap.mistake
def gave_lower_forecast(fuel_fit):
    """That is the forecast for the store at 0.60. The question asks for the gap between two."""
    return fuel_fit.params @ [1, 0.60]


@ten_point_gap.mistake
def gave_both_forecasts(fuel_fit):
    """Those are the two forecasts. Subtract one from the other."""
    return [fuel_fit.params @ [1, 0.60], fuel_fit.params @ [1, 0.70]]


@ten_point_gap.mistake
def scaled_the_intercept(fuel_fit):
    """You scaled the intercept. The slope is the coefficient named after the predictor."""
    return fuel_fit.params["Intercept"] * 0.10


@ten_point_gap.mistake
def scaled_both_coefficients(fuel_fit):
    """You scaled both coefficients. Pick out the slope by its name."""
    return fuel_fit.params * 0.10


@ten_point_gap.mistake
def slope_times_share(fuel_fit):
    """You multiplied the slope by one store's share. Use the *gap* between the shares."""
    return fuel_fit.params["fuel_share"] * 0.70


@ten_point_gap.mistake
def ten_percent_of_share(fuel_fit):
    """You raised 0.60 by a tenth of itself. Percentage *points* are added to the share."""
    return fuel_fit.params["fuel_share"] * 0.06


@ten_point_gap.mistake
def relative_gap_in_share(fuel_fit):
    """You divided the gap in shares by one of them. Percentage points are a plain difference."""
    return fuel_fit.params["fuel_share"] * 0.10 / 0.60


@ten_point_gap.mistake
def ratio_of_forecasts(fuel_fit):
    """That is the ratio of the two forecasts. The question asks for dollars."""
    return (fuel_fit.params @ [1, 0.70]) / (fuel_fit.params @ [1, 0.60])


@ten_point_gap.mistake
def tenth_of_mean_revenue(revenue):
    """That is a tenth of the mean revenue. It is the share that changes, so use the slope."""
    return revenue.mean() * 0.10


@ten_point_gap.mistake
def used_practice_slope(slope_by_hand):
    """That slope belongs to the practice points. Use `fuel_fit`."""
    return slope_by_hand * 0.10


# site_forecast ------------------------------------------------------------------------------------


@site_forecast.mistake
def forgot_intercept(fuel_fit):
    """That is the slope times the share. A forecast starts from the intercept."""
    return fuel_fit.params["fuel_share"] * 0.75


@site_forecast.mistake
def share_as_percent(fuel_fit):
    """You entered the share as 75. The model learnt from fractions, so it needs a fraction."""
    return fuel_fit.params["Intercept"] + fuel_fit.params["fuel_share"] * 75


@site_forecast.mistake
def lost_intercept_sign(fuel_fit):
    """The intercept is negative, and you lost its sign."""
    return -fuel_fit.params["Intercept"] + fuel_fit.params["fuel_share"] * 0.75


@site_forecast.mistake
def swapped_coefficients(fuel_fit):
    """The coefficients have changed places. It is the slope that multiplies the share."""
    return fuel_fit.params["fuel_share"] + fuel_fit.params["Intercept"] * 0.75


@site_forecast.mistake
def scaled_intercept_too(fuel_fit):
    """You multiplied the intercept by the share too. Only the slope is multiplied."""
    return fuel_fit.params.sum() * 0.75


@site_forecast.mistake
def left_out_share(fuel_fit):
    """That is the forecast for a share of 1. Multiply the slope by the site's share."""
    return fuel_fit.params.sum()


@site_forecast.mistake
def used_practice_line(slope_by_hand, intercept_by_hand):
    """Those coefficients belong to the practice points. Use `fuel_fit`."""
    return intercept_by_hand + slope_by_hand * 0.75


@site_forecast.mistake
def gave_baseline(revenue):
    """That is the baseline, which ignores fuel share. Use the line."""
    return revenue.mean()


@site_forecast.mistake
def scaled_baseline(revenue):
    """That is a share of the mean revenue. Put the share in the fitted line."""
    return revenue.mean() * 0.75


@site_forecast.mistake
def started_from_baseline(revenue, fuel_fit):
    """You started from the mean revenue. The line starts from its intercept."""
    return revenue.mean() + fuel_fit.params["fuel_share"] * 0.75


@site_forecast.mistake
def used_gap_as_slope(fuel_fit, ten_point_gap):
    """You used the gap for ten points as the slope. The line needs the slope for a whole unit."""
    return fuel_fit.params["Intercept"] + ten_point_gap * 0.75


@site_forecast.mistake
def forecast_at_seventy(fuel_fit):
    """That is the forecast at 0.70. The site has a different share."""
    return fuel_fit.params @ [1, 0.70]


@site_forecast.mistake
def forecast_at_sixty(fuel_fit):
    """That is the forecast at 0.60. The site has a different share."""
    return fuel_fit.params @ [1, 0.60]


@site_forecast.mistake
def forecast_at_half(fuel_fit):
    """That is the forecast at 0.50, as in the example. The site has a different share."""
    return fuel_fit.params @ [1, 0.50]


@site_forecast.mistake
def forecast_every_row(fuel_fit):
    """Those are forecasts for the existing stores. Give `predict` a table that holds only the
    site."""
    return fuel_fit.fittedvalues


# line_rmse ----------------------------------------------------------------------------------------


@line_rmse.mistake
def gave_mse(fuel_fit):
    """That is the MSE, in dollars squared. One more step brings it back to dollars."""
    return np.mean(fuel_fit.resid**2)


@line_rmse.mistake
def gave_mean_absolute_error(fuel_fit):
    """That is the mean absolute error. For RMSE the root comes last, after the averaging."""
    return np.mean(np.abs(fuel_fit.resid))


@line_rmse.mistake
def root_of_sum(fuel_fit):
    """You took the root of the *sum* of squares. Average them first."""
    return np.sqrt(np.sum(fuel_fit.resid**2))


@line_rmse.mistake
def divided_by_n_minus_two(fuel_fit):
    """That is the residual standard error: `mse_resid` and `scale` divide by n - 2. The RMSE uses
    a plain mean."""
    return np.sqrt(fuel_fit.mse_resid)


@line_rmse.mistake
def gave_sample_sd(fuel_fit):
    """`.std()` divides by n - 1. The RMSE uses a plain mean of the squares."""
    return fuel_fit.resid.std()


@line_rmse.mistake
def residuals_as_forecasts(revenue, fuel_fit):
    """You scored the residuals as if they were forecasts. They are the misses already."""
    return np.sqrt(np.mean((revenue - fuel_fit.resid) ** 2))


@line_rmse.mistake
def one_forecast_for_all(revenue, site_forecast):
    """You gave every store the site's forecast. Each row has its own miss, in `fuel_fit.resid`."""
    return np.sqrt(np.mean((revenue - site_forecast) ** 2))


@line_rmse.mistake
def scored_the_baseline(revenue):
    """That is the baseline's RMSE. Use the line's residuals."""
    return revenue.std(ddof=0)


@line_rmse.mistake
def let_misses_cancel():
    """Your misses cancelled to nothing. Square each one *before* you average."""
    return 0.0


@line_rmse.mistake
def gave_sum_of_squares(fuel_fit):
    """That is the sum of the squares. Average them, and then take the root."""
    return fuel_fit.ssr


@line_rmse.mistake
def root_before_dividing(fuel_fit):
    """You took the root and then divided by n. The root comes last."""
    return np.sqrt(fuel_fit.ssr) / fuel_fit.nobs


@line_rmse.mistake
def root_of_absolute_error(fuel_fit):
    """You took the root of the mean *absolute* miss. Square the misses first."""
    return np.sqrt(np.mean(np.abs(fuel_fit.resid)))


@line_rmse.mistake
def never_averaged_misses(fuel_fit):
    """That is the size of each miss. Average the squares before you take the root."""
    return np.abs(fuel_fit.resid)


@line_rmse.mistake
def gave_mse_resid(fuel_fit):
    """`mse_resid` is in dollars squared, and divides by n - 2. Work from `fuel_fit.resid`."""
    return fuel_fit.mse_resid


@line_rmse.mistake
def gave_slope_error(fuel_fit):
    """That is the standard error of the slope. The RMSE measures the misses of the forecasts."""
    return fuel_fit.bse["fuel_share"]


@line_rmse.mistake
def scored_practice_line(x, y, slope_by_hand, intercept_by_hand):
    """That is the RMSE on the practice points. Use `fuel_fit`."""
    return np.sqrt(np.mean((y - intercept_by_hand - slope_by_hand * x) ** 2))


# r_squared ----------------------------------------------------------------------------------------


@r_squared.mistake
def share_left(fuel_fit):
    """That is the share of the error that remains. R² is the share that was removed."""
    return 1 - fuel_fit.rsquared


@r_squared.mistake
def gave_r(fuel_fit):
    """That is r, the correlation. R² is measured on squared errors."""
    return np.sqrt(fuel_fit.rsquared)


@r_squared.mistake
def used_rmse(fuel_fit):
    """You compared RMSEs. R² compares the errors while they are still squared."""
    return 1 - np.sqrt(1 - fuel_fit.rsquared)


@r_squared.mistake
def baseline_on_top(fuel_fit):
    """The ratio is upside down. The baseline is the yardstick, so it goes underneath."""
    return 1 - 1 / (1 - fuel_fit.rsquared)


@r_squared.mistake
def rmse_over_mse(revenue, line_rmse):
    """Your ratio is nearly zero. Put an MSE on top and an MSE underneath: no root, and no sum."""
    return 1 - line_rmse / revenue.var(ddof=0)


@r_squared.mistake
def mse_over_rmse(revenue, line_rmse):
    """The baseline's error underneath is an RMSE. Both parts must be MSEs."""
    return 1 - line_rmse**2 / revenue.std(ddof=0)


@r_squared.mistake
def sum_over_mean(revenue, fuel_fit):
    """You have a sum of squares on top and a mean underneath. Use means for both."""
    return 1 - fuel_fit.ssr / revenue.var(ddof=0)


@r_squared.mistake
def baseline_of_zero(revenue, line_rmse):
    """Your baseline forecasts zero. It should forecast the mean of `revenue`."""
    return 1 - line_rmse**2 / np.mean(revenue**2)


@r_squared.mistake
def baseline_forecast_for_error(revenue, line_rmse):
    """You divided by the baseline's forecast. You need the MSE of that forecast."""
    return 1 - line_rmse**2 / revenue.mean()


@r_squared.mistake
def scored_residuals_as_forecasts(revenue, fuel_fit):
    """You scored the residuals as if they were forecasts. They are the misses already."""
    return 1 - np.mean((revenue - fuel_fit.resid) ** 2) / revenue.var(ddof=0)


@r_squared.mistake
def gain_over_line_error(fuel_fit):
    """You divided the gain by the line's error. The yardstick is the baseline's."""
    return fuel_fit.ess / fuel_fit.ssr


@r_squared.mistake
def subtracted_before_dividing(revenue, line_rmse):
    """Check your brackets: divide first, and then subtract from 1."""
    return (1 - line_rmse**2) / revenue.var(ddof=0)


@r_squared.mistake
def ratio_of_rmses(revenue, line_rmse):
    """That is a ratio of RMSEs. Use MSEs, and subtract their ratio from 1."""
    return line_rmse / revenue.std(ddof=0)


@r_squared.mistake
def used_absolute_errors(revenue, fuel_fit):
    """You compared absolute errors. R² compares squared ones."""
    return 1 - fuel_fit.resid.abs().mean() / (revenue - revenue.mean()).abs().mean()


@r_squared.mistake
def gave_error_removed(fuel_fit):
    """That is the error removed, in dollars squared. Make it a share of the baseline's."""
    return fuel_fit.ess / fuel_fit.nobs


@r_squared.mistake
def squared_r_squared(fuel_fit):
    """You squared once too often. The formula gives R² as it stands."""
    return fuel_fit.rsquared**2


# site_low -----------------------------------------------------------------------------------------


def interval_at(fit, fuel_share):
    return fit.get_prediction(pd.DataFrame({"fuel_share": [fuel_share]})).summary_frame().loc[0]


@site_low.mistake
def used_confidence_interval(fuel_fit):
    """That is how low the *average* of many such stores might be. One store varies far more."""
    return interval_at(fuel_fit, 0.75)["mean_ci_lower"]


@site_low.mistake
def gave_upper_end(fuel_fit):
    """You have the right interval, but that is how *good* the quarter could be."""
    return interval_at(fuel_fit, 0.75)["obs_ci_upper"]


@site_low.mistake
def kept_example_share(fuel_fit):
    """That is for the example store. The site has a different fuel share."""
    return interval_at(fuel_fit, 0.60)["obs_ci_lower"]


@site_low.mistake
def gave_forecast(fuel_fit):
    """That is the forecast, in the middle of the interval. You need its lower end."""
    return interval_at(fuel_fit, 0.75)["mean"]


@site_low.mistake
def upper_end_for_average(fuel_fit):
    """That is the upper end for the *average* store. You need the lower end for one store."""
    return interval_at(fuel_fit, 0.75)["mean_ci_upper"]


@site_low.mistake
def example_average(fuel_fit):
    """That is for the *average* of stores like the example. Change the share and the column."""
    return interval_at(fuel_fit, 0.60)["mean_ci_lower"]


@site_low.mistake
def interval_at_percent(fuel_fit):
    """You entered the share as 75. The model needs a fraction."""
    return interval_at(fuel_fit, 75)["obs_ci_lower"]


@site_low.mistake
def gave_both_ends(fuel_fit):
    """That is the right interval. Give only its lower end."""
    return interval_at(fuel_fit, 0.75)[["obs_ci_lower", "obs_ci_upper"]]


@site_low.mistake
def gave_margin(fuel_fit, site_forecast):
    """That is how far the lower end lies below the forecast. Give the end itself."""
    return site_forecast - interval_at(fuel_fit, 0.75)["obs_ci_lower"]


@site_low.mistake
def alpha_as_coverage(fuel_fit):
    """That is a 5% interval. `alpha` is the share left *outside*, and its default is right."""
    return fuel_fit.get_prediction({"fuel_share": [0.75]}).conf_int(True, alpha=0.95)[0, 0]


@site_low.mistake
def one_tailed_low(fuel_fit):
    """That is the end of a 90% interval. `alpha` covers both tails together."""
    return fuel_fit.get_prediction({"fuel_share": [0.75]}).conf_int(True, alpha=0.1)[0, 0]


@site_low.mistake
def two_rmses_below(site_forecast, line_rmse):
    """Two RMSEs is a fair rule of thumb. `get_prediction` gives the exact end."""
    return site_forecast - 2 * line_rmse


@site_low.mistake
def normal_rmses_below(site_forecast, line_rmse):
    """Close: that allows for the scatter, but not for our doubt about the line. Use
    `get_prediction`."""
    return site_forecast - 1.96 * line_rmse


@site_low.mistake
def one_rmse_below(site_forecast, line_rmse):
    """One RMSE is only a typical miss. A 95% interval reaches further: use `get_prediction`."""
    return site_forecast - line_rmse


@site_low.mistake
def lowest_coefficients(fuel_fit):
    """You used the low ends of both coefficients. Those intervals are not about a store: use
    `get_prediction`."""
    return fuel_fit.conf_int()[0] @ [1, 0.75]


@site_low.mistake
def lowest_slope(fuel_fit):
    """That is the lower end for the *slope*. You need an interval for a forecast."""
    return fuel_fit.conf_int().loc["fuel_share", 0]


@site_low.mistake
def forecast_with_lowest_slope(fuel_fit):
    """You allowed only for doubt about the slope. Use `get_prediction`, which adds the scatter."""
    return fuel_fit.params["Intercept"] + 0.75 * fuel_fit.conf_int().loc["fuel_share", 0]


# penguin_fit --------------------------------------------------------------------------------------


@penguin_fit.mistake
def swapped_sides(penguins):
    """That forecasts flipper length from mass. The outcome goes on the left of `~`."""
    return smf.ols("flipper_length_mm ~ body_mass_g", data=penguins).fit()


@penguin_fit.mistake
def no_intercept(penguins):
    """Your line is forced through zero. A formula adds the intercept; `sm.OLS` does not."""
    return smf.ols("body_mass_g ~ flipper_length_mm - 1", data=penguins).fit()


@penguin_fit.mistake
def used_bill(penguins):
    """You used the length of the bill. The team measures the flipper."""
    return smf.ols("body_mass_g ~ bill_length_mm", data=penguins).fit()


@penguin_fit.mistake
def used_bill_depth(penguins):
    """You used the depth of the bill. The team measures the flipper."""
    return smf.ols("body_mass_g ~ bill_depth_mm", data=penguins).fit()


@penguin_fit.mistake
def forecast_the_bill(penguins):
    """That forecasts the length of the bill. The team wants the mass."""
    return smf.ols("bill_length_mm ~ flipper_length_mm", data=penguins).fit()


@penguin_fit.mistake
def gave_stores_fit(fuel_fit):
    """That is the line for the stores. Fit a new one to `penguins`."""
    return fuel_fit


# bird_range ---------------------------------------------------------------------------------------


def bird_frame(fit):
    return fit.get_prediction({"flipper_length_mm": [210]}).summary_frame().loc[0]


@bird_range.mistake
def interval_for_the_average(penguin_fit):
    """That is the interval for the *average* mass of all such penguins. This is one bird."""
    return penguin_fit.get_prediction({"flipper_length_mm": [210]}).conf_int()[0]


@bird_range.mistake
def interval_for_the_slope(penguin_fit):
    """That is the interval for the slope, in grams per mm. You need one for a forecast."""
    return penguin_fit.conf_int().loc["flipper_length_mm"]


@bird_range.mistake
def ninety_percent(penguin_fit):
    """That is a 90% interval. `alpha` is the share left *outside*, in both tails together."""
    return penguin_fit.get_prediction({"flipper_length_mm": [210]}).conf_int(True, alpha=0.1)[0]


@bird_range.mistake
def mixed_interval_ends(penguin_fit):
    """Your upper end is for the *average* penguin. Take both ends from the same interval."""
    return bird_frame(penguin_fit)[["obs_ci_lower", "mean_ci_upper"]].tolist()


@bird_range.mistake
def mixed_interval_starts(penguin_fit):
    """Your lower end is for the *average* penguin. Take both ends from the same interval."""
    return bird_frame(penguin_fit)[["mean_ci_lower", "obs_ci_upper"]].tolist()


@bird_range.mistake
def two_rmses_either_side(penguin_fit):
    """Two RMSEs either side is a fair rule of thumb. `get_prediction` gives the exact ends."""
    return bird_frame(penguin_fit)["mean"] + np.array([-2, 2]) * penguin_fit.resid.std(ddof=0)


@bird_range.mistake
def normal_rmses_either_side(penguin_fit):
    """Close: that allows for the scatter, but not for our doubt about the line. Use
    `get_prediction`."""
    return bird_frame(penguin_fit)["mean"] + np.array([-1.96, 1.96]) * penguin_fit.resid.std(ddof=0)


@bird_range.mistake
def one_rmse_either_side(penguin_fit):
    """One RMSE is only a typical miss. A 95% interval reaches further: use `get_prediction`."""
    return bird_frame(penguin_fit)["mean"] + np.array([-1, 1]) * penguin_fit.resid.std(ddof=0)


@bird_range.mistake
def five_percent(penguin_fit):
    """That is a 5% interval. `alpha` is the share left *outside*, and its default is right."""
    return penguin_fit.get_prediction({"flipper_length_mm": [210]}).conf_int(True, alpha=0.95)[0]


@bird_range.mistake
def first_bird_in_table(penguin_fit):
    """That is for the first bird in `penguins`. Give `get_prediction` a table with the new bird."""
    return penguin_fit.get_prediction().conf_int(obs=True)[0]


@bird_range.mistake
def flipper_in_centimetres(penguin_fit):
    """You entered the flipper in centimetres. The model learnt from millimetres."""
    return penguin_fit.get_prediction({"flipper_length_mm": [21]}).conf_int(obs=True)[0]


@bird_range.mistake
def kept_site_share(penguin_fit):
    """You kept the site's 0.75 as the flipper length. Enter this bird's."""
    return penguin_fit.get_prediction({"flipper_length_mm": [0.75]}).conf_int(obs=True)[0]


@bird_range.mistake
def range_of_matching_birds(penguins):
    """Those are the lightest and heaviest of a few such birds. Ask the line for a 95% interval."""
    return penguins.query("flipper_length_mm == 210")["body_mass_g"].agg(["min", "max"]).tolist()


@bird_range.mistake
def range_of_all_birds(penguins):
    """That covers 95% of *all* the birds, whatever their flippers. Use the line."""
    return penguins["body_mass_g"].quantile([0.025, 0.975]).tolist()


@bird_range.mistake
def ends_from_coefficients(penguin_fit):
    """You put the ends of the coefficients' intervals in the line. Use `get_prediction`."""
    return (np.array([1, 210]) @ penguin_fit.conf_int()).tolist()


@bird_range.mistake
def gave_bird_forecast(penguin_fit):
    """That is the forecast. Give the two ends of the interval round it."""
    return bird_frame(penguin_fit)["mean"]


# grams_gained -------------------------------------------------------------------------------------


@grams_gained.mistake
def gave_line_rmse(penguin_fit):
    """That is the line's own RMSE. Compare it with the baseline's."""
    return np.sqrt(np.mean(penguin_fit.resid**2))


@grams_gained.mistake
def gave_baseline_rmse(penguins):
    """That is the baseline's RMSE. How much lower is the line's?"""
    return penguins["body_mass_g"].std(ddof=0)


@grams_gained.mistake
def subtracted_mses(penguin_fit):
    """That is a difference of MSEs, in grams squared. Take each root before you subtract."""
    return penguin_fit.ess / penguin_fit.nobs


@grams_gained.mistake
def root_of_difference(penguin_fit):
    """You subtracted and then took the root. Take each root first."""
    return np.sqrt(penguin_fit.ess / penguin_fit.nobs)


@grams_gained.mistake
def baseline_from_sample_sd(penguins, penguin_fit):
    """Nearly: `.std()` divides by n - 1, and an RMSE uses a plain mean of the squares."""
    return penguins["body_mass_g"].std() - np.sqrt(np.mean(penguin_fit.resid**2))


@grams_gained.mistake
def both_sample_sds(penguins, penguin_fit):
    """Nearly: both your errors come from `.std()`, which divides by n - 1. Use plain means."""
    return penguins["body_mass_g"].std() - penguin_fit.resid.std()


@grams_gained.mistake
def line_error_from_mse_resid(penguins, penguin_fit):
    """Nearly: `mse_resid` divides by n - 2. An RMSE uses a plain mean of the squares."""
    return penguins["body_mass_g"].std(ddof=0) - np.sqrt(penguin_fit.mse_resid)


@grams_gained.mistake
def baseline_of_stores(revenue, penguin_fit):
    """Your baseline is the stores', in dollars. The penguins need one of their own."""
    return revenue.std(ddof=0) - penguin_fit.resid.std(ddof=0)


@grams_gained.mistake
def line_of_stores(penguins, line_rmse):
    """`line_rmse` belongs to the stores. Work out the RMSE of `penguin_fit`."""
    return penguins["body_mass_g"].std(ddof=0) - line_rmse


@grams_gained.mistake
def gain_for_stores(revenue, line_rmse):
    """That is the gain for the stores, in dollars. Do the same for the penguins."""
    return revenue.std(ddof=0) - line_rmse


@grams_gained.mistake
def baseline_of_flippers(penguins, penguin_fit):
    """Your baseline forecasts the flipper length. It should forecast the mass."""
    return penguins["flipper_length_mm"].std(ddof=0) - penguin_fit.resid.std(ddof=0)


@grams_gained.mistake
def baseline_from_median(penguins, penguin_fit):
    """Your baseline forecasts the median. For squared error it is the mean."""
    return np.sqrt(
        np.mean((penguins["body_mass_g"] - penguins["body_mass_g"].median()) ** 2)
    ) - penguin_fit.resid.std(ddof=0)


@grams_gained.mistake
def mean_mass_for_baseline_error(penguins, penguin_fit):
    """You subtracted from the baseline's forecast. You need the RMSE of that forecast."""
    return penguins["body_mass_g"].mean() - penguin_fit.resid.std(ddof=0)


@grams_gained.mistake
def compared_absolute_errors(penguins, penguin_fit):
    """You compared mean absolute errors. For RMSE, square, average, and then take the root."""
    return (
        penguins["body_mass_g"] - penguins["body_mass_g"].mean()
    ).abs().mean() - penguin_fit.resid.abs().mean()


@grams_gained.mistake
def gave_share_gained(penguin_fit):
    """That is the gain as a share of the baseline's RMSE. Give it in grams."""
    return 1 - np.sqrt(1 - penguin_fit.rsquared)


@grams_gained.mistake
def gave_ratio_of_rmses(penguin_fit):
    """That is the ratio of the two RMSEs. Give their difference, in grams."""
    return np.sqrt(1 - penguin_fit.rsquared)


@grams_gained.mistake
def scaled_by_r_squared(penguins, penguin_fit):
    """R² is a share of the *squared* error, so it cannot scale an RMSE. Find both RMSEs."""
    return penguin_fit.rsquared * penguins["body_mass_g"].std(ddof=0)
