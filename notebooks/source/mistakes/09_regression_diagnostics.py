"""The wrong routes to the exercises of 09_regression_diagnostics.py."""


def ols(formula, rows, **settings):
    return smf.ols(formula, data=rows).fit(**settings)


def hac(lags):
    return {"cov_type": "HAC", "cov_kwds": {"maxlags": lags}}


def at_heat(fit, degrees):
    return fit.predict(pd.DataFrame({"temperature": [degrees]}))[0]


# hot_day_miss -------------------------------------------------------------------------------------


@hot_day_miss.mistake
def forecast_minus_actual(bikes, straight_fit):
    """Check the sign. A residual is actual minus forecast, and these days lie below the line."""
    return -straight_fit.resid[bikes["temperature"] >= 30].mean()


@hot_day_miss.mistake
def averaged_every_day():
    """Over the rows that were fitted, least-squares residuals always average zero. Keep the fit to
    all the days, and average only the hot days' residuals."""
    return 0.0


@hot_day_miss.mistake
def averaged_the_rentals(bikes):
    """That is the mean of the rentals on those days. Compare them with their forecasts."""
    return bikes["rentals"][bikes["temperature"] >= 30].mean()


@hot_day_miss.mistake
def averaged_the_forecasts(bikes, straight_fit):
    """That is the mean forecast for those days. How far off was it?"""
    return straight_fit.fittedvalues[bikes["temperature"] >= 30].mean()


@hot_day_miss.mistake
def kept_the_cooler_days(bikes, straight_fit):
    """Those are the days *below* 30 °C. Turn the comparison round."""
    return straight_fit.resid[bikes["temperature"] < 30].mean()


@hot_day_miss.mistake
def summed_the_misses(bikes, straight_fit):
    """That is the total of the residuals. Give their mean."""
    return straight_fit.resid[bikes["temperature"] >= 30].sum()


@hot_day_miss.mistake
def left_out_thirty(bikes, straight_fit):
    """You left out a day of exactly 30 °C. "Or more" is `>=`."""
    return straight_fit.resid[bikes["temperature"] > 30].mean()


@hot_day_miss.mistake
def filtered_on_residual(straight_fit):
    """You kept the *residuals* of 30 or more. The condition is on the temperature."""
    return straight_fit.resid[straight_fit.resid >= 30].mean()


@hot_day_miss.mistake
def filtered_on_feels_like(bikes, straight_fit):
    """You picked the days by `feels_like`. Use `temperature`."""
    return straight_fit.resid[bikes["feels_like"] >= 30].mean()


@hot_day_miss.mistake
def gave_hot_rmse(bikes, straight_fit):
    """That is the RMSE on those days. Average the residuals as they are, with their signs."""
    return np.sqrt(hot_mean(straight_fit.resid**2, bikes))


@hot_day_miss.mistake
def gave_median_miss(bikes, straight_fit):
    """That is the median residual. Give the mean."""
    return straight_fit.resid[bikes["temperature"] >= 30].median()


@hot_day_miss.mistake
def divided_by_every_day(bikes, straight_fit):
    """You divided by all the days of the year. Average over the hot ones alone."""
    return (straight_fit.resid * (bikes["temperature"] >= 30)).mean()


@hot_day_miss.mistake
def missed_from_the_baseline(bikes):
    """You compared those days with the year's mean. Compare them with the line's forecasts."""
    return hot_mean(bikes["rentals"], bikes) - bikes["rentals"].mean()


@hot_day_miss.mistake
def used_one_forecast(bikes, straight_fit):
    """You compared every hot day with the forecast at 30 °C. Each day has its own."""
    return hot_mean(bikes["rentals"], bikes) - at_heat(straight_fit, 30)


# squared_miss -------------------------------------------------------------------------------------


SQUARE = "rentals ~ temperature + I(temperature**2)"


def hot_mean(values, bikes):
    return values[bikes["temperature"] >= 30].mean()


@squared_miss.mistake
def square_vanished(hot_day_miss):
    """That is the straight line's miss again. Use the new fit, and check that its square is inside
    `I(...)`."""
    return hot_day_miss


@squared_miss.mistake
def dropped_plain_term(bikes):
    """You have the square alone, which forces the curve to turn at 0 °C. Keep the plain term."""
    return hot_mean(ols("rentals ~ I(temperature**2)", bikes).resid, bikes)


@squared_miss.mistake
def summed_inside_i(bikes):
    """Both terms are inside one `I(...)`, so they share a single coefficient."""
    return hot_mean(ols("rentals ~ I(temperature + temperature**2)", bikes).resid, bikes)


@squared_miss.mistake
def fitted_and_scored_same_days():
    """Residuals average zero over the rows that were fitted. Fit to all the days, and then pick out
    the hot ones."""
    return 0.0


@squared_miss.mistake
def flipped_squared_miss(squared_miss):
    """Check the sign. A residual is actual minus forecast."""
    return -squared_miss


@squared_miss.mistake
def gave_squared_forecast(bikes, squared_miss):
    """That is the mean forecast for those days. How far off was it?"""
    return hot_mean(bikes["rentals"], bikes) - squared_miss


@squared_miss.mistake
def summed_squared_fits_misses(bikes, squared_miss):
    """That is the total of the residuals. Give their mean."""
    return squared_miss * (bikes["temperature"] >= 30).sum()


@squared_miss.mistake
def squared_fit_without_thirty(bikes):
    """You left out a day of exactly 30 °C. "Or more" is `>=`."""
    return ols(SQUARE, bikes).resid[bikes["temperature"] > 30].mean()


@squared_miss.mistake
def squared_fit_on_cooler_days(bikes):
    """Those are the days *below* 30 °C. Turn the comparison round."""
    return ols(SQUARE, bikes).resid[bikes["temperature"] < 30].mean()


@squared_miss.mistake
def added_the_cube(bikes):
    """Your model has a cube as well. Stop at the square."""
    return hot_mean(ols(SQUARE + " + I(temperature**3)", bikes).resid, bikes)


@squared_miss.mistake
def kept_lesson_three_terms(bikes):
    """Your model has humidity and wind speed too. Use the temperature alone."""
    return hot_mean(ols(SQUARE + " + humidity + wind_speed", bikes).resid, bikes)


@squared_miss.mistake
def gave_the_squared_fit(bikes):
    """That is the fitted model. Now average its residuals on the hot days."""
    return ols(SQUARE, bikes)


# heat_change --------------------------------------------------------------------------------------


@heat_change.mistake
def subtracted_backwards(cubic_fit):
    """A change is the new value minus the old one: the hotter day comes first."""
    return at_heat(cubic_fit, 25) - at_heat(cubic_fit, 31)


@heat_change.mistake
def used_one_coefficient(cubic_fit):
    """You used the plain term alone. The square and the cube change too."""
    return 6 * cubic_fit.params["temperature"]


@heat_change.mistake
def used_the_line(straight_fit):
    """That is the straight line's answer. Use the cubic."""
    return 6 * straight_fit.params["temperature"]


@heat_change.mistake
def gave_hot_forecast(cubic_fit):
    """That is the hot day's forecast. Compare it with the warm day's."""
    return at_heat(cubic_fit, 31)


@heat_change.mistake
def forecast_at_the_gap(cubic_fit):
    """That is the forecast for a 6 °C day. On a curve, make both forecasts and then subtract."""
    return at_heat(cubic_fit, 6)


@heat_change.mistake
def used_the_square(bikes):
    """That is from the model with only the square. Use the cubic."""
    fit = ols(SQUARE, bikes)
    return at_heat(fit, 31) - at_heat(fit, 25)


@heat_change.mistake
def raised_gap_to_powers(cubic_fit):
    """You squared and cubed the gap. Make the forecast at each temperature, and then subtract."""
    return at_heat(cubic_fit, 6) - at_heat(cubic_fit, 0)


@heat_change.mistake
def gave_change_per_degree(heat_change):
    """That is the change per degree. Give the whole change."""
    return heat_change / 6


@heat_change.mistake
def gave_warm_forecast(cubic_fit):
    """That is the warm day's forecast. Compare it with the hot day's."""
    return at_heat(cubic_fit, 25)


@heat_change.mistake
def gave_both_forecasts(cubic_fit):
    """Those are the two forecasts. Now subtract."""
    return [at_heat(cubic_fit, 25), at_heat(cubic_fit, 31)]


@heat_change.mistake
def left_out_the_cube(cubic_fit):
    """You left out the cube. `predict` works out every term for you."""
    return cubic_fit.params @ [0, 6, 31**2 - 25**2, 0]


@heat_change.mistake
def added_the_coefficients(cubic_fit):
    """You multiplied every coefficient by the gap. The square and the cube change by more than
    that."""
    return cubic_fit.params @ [0, 6, 6, 6]


@heat_change.mistake
def gave_percent_change(cubic_fit, heat_change):
    """That is the change as a percentage. Give it in rentals."""
    return 100 * heat_change / at_heat(cubic_fit, 25)


# spread_ratio -------------------------------------------------------------------------------------


def high_over_low(values, points):
    return values[points["x"] > 5].std() / values[points["x"] <= 5].std()


@spread_ratio.mistake
def ratio_upside_down(points, fan_fit):
    """The ratio is upside down. The rows with a high `x` go on top."""
    return 1 / high_over_low(fan_fit.resid, points)


@spread_ratio.mistake
def compared_variances(points, fan_fit):
    """That is a ratio of variances. Use standard deviations."""
    return high_over_low(fan_fit.resid, points) ** 2


@spread_ratio.mistake
def spread_of_outcome(points):
    """That is the spread of `y`, which includes the trend. The assumption is about the errors."""
    return high_over_low(points["y"], points)


@spread_ratio.mistake
def gave_one_spread(points, fan_fit):
    """That is the standard deviation for the high rows. Now divide."""
    return fan_fit.resid[points["x"] > 5].std()


@spread_ratio.mistake
def divided_by_overall_spread(points, fan_fit):
    """You divided by the spread of all the rows. Use only the other rows."""
    return fan_fit.resid[points["x"] > 5].std() / fan_fit.resid.std()


@spread_ratio.mistake
def subtracted_the_spreads(points, fan_fit):
    """That is the difference between the spreads. Divide them."""
    return fan_fit.resid[points["x"] > 5].std() - fan_fit.resid[points["x"] <= 5].std()


@spread_ratio.mistake
def spread_of_forecasts(points):
    """That is the spread of `x`, or of the forecasts. Use the residuals."""
    return high_over_low(points["x"], points)


@spread_ratio.mistake
def spread_of_sizes(points, fan_fit):
    """You dropped the residuals' signs first. Take the standard deviation of them as they are."""
    return high_over_low(fan_fit.resid.abs(), points)


@spread_ratio.mistake
def compared_mean_sizes(points, fan_fit):
    """That compares the mean sizes of the residuals. Use standard deviations."""
    sizes = fan_fit.resid.abs()
    return sizes[points["x"] > 5].mean() / sizes[points["x"] <= 5].mean()


@spread_ratio.mistake
def compared_mean_residuals(points, fan_fit):
    """That compares the means of the residuals. Use standard deviations."""
    return fan_fit.resid[points["x"] > 5].mean() / fan_fit.resid[points["x"] <= 5].mean()


@spread_ratio.mistake
def split_on_residual(fan_fit):
    """You split where the *residual* is above 5. The condition is on `x`."""
    return fan_fit.resid[fan_fit.resid > 5].std() / fan_fit.resid[fan_fit.resid <= 5].std()


# percent_dearer -----------------------------------------------------------------------------------


@percent_dearer.mistake
def read_log_as_percent(log_fit):
    """That is the change in the log, times 100. The shortcut works only for small changes."""
    return 500 * log_fit.params["age"]


@percent_dearer.mistake
def gave_the_factor(log_fit):
    """That is the factor by which the bill is multiplied. Turn it into a percentage rise."""
    return np.exp(5 * log_fit.params["age"])


@percent_dearer.mistake
def did_not_subtract_one(log_fit):
    """That is the older bill as a percentage *of* the other. How much of that is the rise?"""
    return 100 * np.exp(5 * log_fit.params["age"])


@percent_dearer.mistake
def added_yearly_rises(log_fit):
    """You added up five yearly rises. Each one builds on the last, so they multiply."""
    return 500 * (np.exp(log_fit.params["age"]) - 1)


@percent_dearer.mistake
def gave_one_year(log_fit):
    """That is the rise for a single year."""
    return 100 * (np.exp(log_fit.params["age"]) - 1)


@percent_dearer.mistake
def compounded_the_coefficient(log_fit):
    """You took the coefficient for the yearly rise. The yearly factor is `np.exp` of it."""
    return 100 * ((1 + log_fit.params["age"]) ** 5 - 1)


@percent_dearer.mistake
def gave_coefficient_as_percent(log_fit):
    """That is the coefficient, times 100. Allow for five years, and undo the log."""
    return 100 * log_fit.params["age"]


@percent_dearer.mistake
def gave_change_in_log(log_fit):
    """That is the change in the log. Undo the log, and turn the factor into a percentage."""
    return 5 * log_fit.params["age"]


@percent_dearer.mistake
def multiplied_factor_by_five(log_fit):
    """You multiplied the yearly factor by five. It applies five times over, so use a power."""
    return 100 * (5 * np.exp(log_fit.params["age"]) - 1)


@percent_dearer.mistake
def gave_percent_cheaper(log_fit):
    """That is how much *cheaper* the younger bike is. Measure from the younger bike's bill."""
    return 100 * (1 - np.exp(-5 * log_fit.params["age"]))


@percent_dearer.mistake
def kept_the_intercept(log_fit):
    """The intercept is in both bills, so it cancels. Leave it out."""
    return 100 * (np.exp(log_fit.params @ [1, 5]) - 1)


@percent_dearer.mistake
def percent_in_base_ten(log_fit):
    """`np.log` is the natural logarithm, so powers of 10 do not undo it."""
    return 100 * (10 ** (5 * log_fit.params["age"]) - 1)


@percent_dearer.mistake
def gave_dollar_slope(dollar_fit):
    """That is in dollars, from the model without the log."""
    return 5 * dollar_fit.params["age"]


@percent_dearer.mistake
def subtracted_one_too_late(log_fit):
    """Subtract 1 from the factor *before* you multiply by 100."""
    return 100 * np.exp(5 * log_fit.params["age"]) - 1


@percent_dearer.mistake
def compared_log_forecasts(log_fit):
    """You compared two forecasts that are still in logs. Undo the log first."""
    return 100 * (log_fit.params @ [1, 5] / log_fit.params["Intercept"] - 1)


# typical_bill -------------------------------------------------------------------------------------


@typical_bill.mistake
def left_in_logs(log_fit):
    """That is the *log* of the bill. `predict` does not undo the transform for you."""
    return log_fit.params @ [1, 6]


@typical_bill.mistake
def undid_with_ten(log_fit):
    """`np.log` is the natural logarithm, so powers of 10 do not undo it."""
    return 10 ** (log_fit.params @ [1, 6])


@typical_bill.mistake
def undid_each_term(log_fit):
    """You undid the log term by term. Make the whole forecast first, and undo it once."""
    return np.exp(log_fit.params) @ [1, 6]


@typical_bill.mistake
def used_dollar_model(dollar_fit):
    """That is from `dollar_fit`, the model without the log."""
    return dollar_fit.params @ [1, 6]


@typical_bill.mistake
def left_out_intercept(log_fit):
    """That is the factor for six years. The intercept gives the bill that it multiplies."""
    return np.exp(6 * log_fit.params["age"])


@typical_bill.mistake
def forecast_five_years(log_fit):
    """That is for a 5-year-old bike."""
    return np.exp(log_fit.params @ [1, 5])


@typical_bill.mistake
def left_out_the_age(log_fit):
    """That is for a 1-year-old bike. Multiply the slope by the age."""
    return np.exp(log_fit.params.sum())


@typical_bill.mistake
def gave_new_bikes_bill(log_fit):
    """That is for a new bike. Add the effect of its age."""
    return np.exp(log_fit.params["Intercept"])


@typical_bill.mistake
def added_undone_parts(log_fit):
    """You undid the log of each part, and added. Parts that add in logs *multiply* in dollars."""
    return np.exp(log_fit.params * [1, 6]).sum()


@typical_bill.mistake
def undid_intercept_only(log_fit):
    """You undid the log of the intercept alone. Make the whole forecast first, and undo it once."""
    return np.exp(log_fit.params["Intercept"]) + 6 * log_fit.params["age"]


@typical_bill.mistake
def multiplied_bill_by_six(log_fit):
    """You multiplied by the age after undoing the log. The age goes inside."""
    return 6 * np.exp(log_fit.params.sum())


@typical_bill.mistake
def logged_the_age(log_fit):
    """You took the log of the age. Only the bill is in logs."""
    return np.exp(log_fit.params @ [1, np.log(6)])


@typical_bill.mistake
def logged_twice(log_fit):
    """You took the log again. `np.exp` undoes it."""
    return np.log(log_fit.params @ [1, 6])


@typical_bill.mistake
def corrected_to_the_mean(log_fit):
    """That is corrected upwards to a *mean* bill. Here, just undo the log."""
    return np.exp(log_fit.params @ [1, 6] + log_fit.scale / 2)


# residual_echo ------------------------------------------------------------------------------------


@residual_echo.mistake
def echo_of_outcome(bikes):
    """That is for the rentals, which follow the seasons. The assumption is about the errors."""
    return bikes["rentals"].autocorr()


@residual_echo.mistake
def echo_of_the_line(straight_fit):
    """Those are the residuals of the straight line."""
    return straight_fit.resid.autocorr()


@residual_echo.mistake
def never_shifted():
    """Each residual was paired with itself. pandas lines Series up by row label, even after
    slicing, so use `.shift`."""
    return 1.0


@residual_echo.mistake
def gave_durbin_watson(cubic_fit):
    """That is the Durbin-Watson statistic, which is on another scale. Give the correlation."""
    return np.sum(np.diff(cubic_fit.resid) ** 2) / np.sum(cubic_fit.resid**2)


@residual_echo.mistake
def echo_of_forecasts(cubic_fit):
    """That is for the forecasts, which follow the weather. Use the residuals."""
    return cubic_fit.fittedvalues.autocorr()


@residual_echo.mistake
def paired_with_past_rentals(bikes, cubic_fit):
    """You paired each residual with yesterday's *rentals*. Use yesterday's residual."""
    return cubic_fit.resid.corr(bikes["rentals"].shift(1))


@residual_echo.mistake
def paired_with_rentals(bikes, cubic_fit):
    """You paired each residual with that day's rentals. Use yesterday's residual."""
    return cubic_fit.resid.corr(bikes["rentals"])


@residual_echo.mistake
def paired_with_change(cubic_fit):
    """`.diff()` gives the change since yesterday. You need yesterday's residual itself."""
    return cubic_fit.resid.corr(cubic_fit.resid.diff())


@residual_echo.mistake
def paired_with_date(bikes, cubic_fit):
    """That is the residuals' trend through the year. Pair each with the one before."""
    return cubic_fit.resid.corr(bikes.index.to_series())


@residual_echo.mistake
def went_back_two_days(cubic_fit):
    """That looks two days back. The lag here is one day."""
    return cubic_fit.resid.autocorr(2)


@residual_echo.mistake
def gave_covariance(cubic_fit):
    """That is the covariance. Use `.corr`."""
    return cubic_fit.resid.cov(cubic_fit.resid.shift(1))


@residual_echo.mistake
def echo_of_sizes(cubic_fit):
    """You dropped the residuals' signs. Keep them."""
    return cubic_fit.resid.abs().autocorr()


@residual_echo.mistake
def echo_of_the_square(bikes):
    """Those are the residuals of the model with only the square."""
    return ols(SQUARE, bikes).resid.autocorr()


# honest_error -------------------------------------------------------------------------------------


@honest_error.mistake
def gave_usual_error(straight_fit):
    """That is the usual standard error. The settings go inside `.fit(...)`."""
    return straight_fit.bse["temperature"]


@honest_error.mistake
def used_hc3_for_runs(straight_fit):
    """HC3 allows for unequal spread, but it still takes the days to be independent."""
    return straight_fit.HC3_se["temperature"]


@honest_error.mistake
def kept_the_cubic(bikes, cubic_formula):
    """That is from the cubic. This question is about the straight line."""
    return ols(cubic_formula, bikes, **hac(14)).bse["temperature"]


@honest_error.mistake
def error_of_intercept(bikes):
    """That is the standard error of the intercept."""
    return ols("rentals ~ temperature", bikes, **hac(14)).bse["Intercept"]


@honest_error.mistake
def gave_the_slope(straight_fit):
    """That is the slope itself. Standard errors are in `.bse`."""
    return straight_fit.params["temperature"]


@honest_error.mistake
def gave_hac_t(straight_fit, honest_error):
    """That is the t value. Standard errors are in `.bse`."""
    return straight_fit.params["temperature"] / honest_error


@honest_error.mistake
def allowed_one_lag(bikes):
    """That allows for one day's echo. Check `maxlags`."""
    return ols("rentals ~ temperature", bikes, **hac(1)).bse["temperature"]


@honest_error.mistake
def allowed_one_week(bikes):
    """That allows for one week's echo. Check `maxlags`."""
    return ols("rentals ~ temperature", bikes, **hac(7)).bse["temperature"]


@honest_error.mistake
def gave_cubics_usual_error(cubic_fit):
    """That is the cubic's usual standard error. Refit the straight line, with HAC."""
    return cubic_fit.bse["temperature"]


@honest_error.mistake
def gave_both_errors(bikes):
    """Those are the standard errors of both coefficients. Pick out the slope's."""
    return ols("rentals ~ temperature", bikes, **hac(14)).bse


@honest_error.mistake
def used_pasted_copies(bikes):
    """That is from the four pasted copies. Use `bikes`."""
    return ols("rentals ~ temperature", pd.concat([bikes] * 4), **hac(14)).bse["temperature"]


@honest_error.mistake
def gave_margin_of_error(honest_error):
    """That is the half-width of the interval. Give the standard error itself."""
    return 1.96 * honest_error


# leverage -----------------------------------------------------------------------------------------


@leverage.mistake
def left_out_one_over_n(x):
    """You left out 1/n. Even a row at the centre can lift the whole line a little."""
    return (x - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)


@leverage.mistake
def divided_by_variance(x):
    """You divided by the *mean* of the squares. The formula has their sum."""
    return 1 / len(x) + (x - x.mean()) ** 2 / x.var()


@leverage.mistake
def measured_from_zero(x):
    """You measured from zero. The see-saw balances at the mean."""
    return 1 / len(x) + x**2 / np.sum(x**2)


@leverage.mistake
def top_not_squared(x):
    """The distance on top needs squaring too. Leverage is never negative."""
    return 1 / len(x) + (x - x.mean()) / np.sum((x - x.mean()) ** 2)


@leverage.mistake
def left_out_the_sum(x):
    """The bottom of the fraction is one number: the *sum* over all the rows."""
    return np.full(len(x), 1 / len(x) + 1)


@leverage.mistake
def divided_by_sample_variance(x):
    """You divided by the variance. The formula has the sum of the squares."""
    return 1 / len(x) + (x - x.mean()) ** 2 / x.var(ddof=1)


@leverage.mistake
def divided_by_spread(x):
    """You divided by the standard deviation. The formula has the sum of the squares."""
    return 1 / len(x) + (x - x.mean()) ** 2 / x.std()


@leverage.mistake
def squared_nothing(x):
    """You used the distances as they are. Square them, on top and below."""
    return 1 / len(x) + np.abs(x - x.mean()) / np.abs(x - x.mean()).sum()


@leverage.mistake
def bottom_not_centred(x):
    """The squares below are measured from zero. Measure them from the mean too."""
    return 1 / len(x) + (x - x.mean()) ** 2 / np.sum(x**2)


@leverage.mistake
def divided_both_terms(x):
    """Only the squared distance is divided by the sum. Add 1/n afterwards."""
    return (1 / len(x) + (x - x.mean()) ** 2) / np.sum((x - x.mean()) ** 2)


@leverage.mistake
def summed_the_top(x):
    """You summed the top as well. Each row keeps its own squared distance."""
    return 1 / len(x) + 1


@leverage.mistake
def used_n_minus_one(x):
    """The first term is 1/n, and not 1/(n - 1)."""
    return 1 / (len(x) - 1) + (x - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)


@leverage.mistake
def measured_from_median(x):
    """You measured from the median. The see-saw balances at the mean."""
    return 1 / len(x) + (x - np.median(x)) ** 2 / np.sum((x - np.median(x)) ** 2)


# swaying_rows -------------------------------------------------------------------------------------


def top_two(values):
    return list(values.nlargest(2).index)


@swaying_rows.mistake
def took_highest_leverage(sway):
    """Those days have the most leverage, but they lie near the curve, so they hardly pull."""
    return top_two(sway["hat_diag"])


@swaying_rows.mistake
def took_largest_residuals(sway):
    """Those are the two biggest outliers. Influence takes leverage as well."""
    return top_two(sway["standard_resid"].abs())


@swaying_rows.mistake
def took_highest_residuals(sway):
    """Those days lie furthest above the curve. Influence is measured by another column."""
    return top_two(sway["standard_resid"])


@swaying_rows.mistake
def gave_the_distances(sway):
    """Those are the largest Cook's distances. Which rows do they belong to?"""
    return list(sway["cooks_d"].nlargest(2))


@swaying_rows.mistake
def counted_from_one(sway):
    """Those are their days of the year. The row labels start at 0."""
    return [row + 1 for row in top_two(sway["cooks_d"])]


@swaying_rows.mistake
def took_least_influence(sway):
    """Those days have the *least* influence. Look at the other end."""
    return top_two(-sway["cooks_d"])


@swaying_rows.mistake
def put_second_first(sway):
    """Those are the rows, but the more influential goes first."""
    return top_two(sway["cooks_d"])[::-1]


@swaying_rows.mistake
def took_first_rows():
    """Those are just the first rows. Sort by influence, keep the result, and read its labels."""
    return [0, 1]


@swaying_rows.mistake
def gave_one_row(sway):
    """That is the most influential row. Add the runner-up."""
    return top_two(sway["cooks_d"])[0]


# humidity_slope -----------------------------------------------------------------------------------


@humidity_slope.mistake
def row_still_there(humid_fit):
    """The faulty row is still in. `drop` returns a new table, and leaves the old one as it was."""
    return humid_fit.params["humidity"]


@humidity_slope.mistake
def dropped_all_three(bikes, humid_formula, sway):
    """You dropped all three suspects. Only one of them is known to be an error."""
    return ols(humid_formula, bikes.drop(sway["cooks_d"].nlargest(3).index)).params["humidity"]


@humidity_slope.mistake
def humidity_alone(bikes):
    """That is humidity on its own. `humid_formula` also adjusts for temperature."""
    return ols("rentals ~ humidity", bikes.query("humidity > 0")).params["humidity"]


@humidity_slope.mistake
def gave_change_in_slope(bikes, humid_formula, humid_fit):
    """That is how far the coefficient moved. Give its new value."""
    refit = ols(humid_formula, bikes.query("humidity > 0"))
    return refit.params["humidity"] - humid_fit.params["humidity"]


@humidity_slope.mistake
def dropped_row_zero(bikes, humid_formula):
    """You dropped the row *labelled* 0. Drop the one whose humidity is 0."""
    return ols(humid_formula, bikes.drop(0)).params["humidity"]


@humidity_slope.mistake
def read_temperature_slope(bikes, humid_formula):
    """That is the coefficient of `temperature`. Pick the coefficient by its name."""
    return ols(humid_formula, bikes.query("humidity > 0")).params["temperature"]


@humidity_slope.mistake
def read_the_intercept(bikes, humid_formula):
    """That is the intercept. Pick the coefficient by its name."""
    return ols(humid_formula, bikes.query("humidity > 0")).params["Intercept"]


@humidity_slope.mistake
def gave_humidity_error(bikes, humid_formula):
    """That is the standard error. Coefficients are in `.params`."""
    return ols(humid_formula, bikes.query("humidity > 0")).bse["humidity"]


@humidity_slope.mistake
def lost_the_curve(bikes):
    """Your model has lost the square and the cube. Use `humid_formula`."""
    return ols("rentals ~ temperature + humidity", bikes.query("humidity > 0")).params["humidity"]


@humidity_slope.mistake
def dropped_both_swaying_rows(bikes, sway, humid_formula):
    """You dropped two rows. Only one of them is known to be an error."""
    return ols(humid_formula, bikes.drop(top_two(sway["cooks_d"]))).params["humidity"]


@humidity_slope.mistake
def dropped_the_hurricane(bikes, humid_formula):
    """You dropped the hurricane, which is real, and kept the faulty day."""
    return ols(humid_formula, bikes[bikes["date"] != "2011-08-27"]).params["humidity"]


@humidity_slope.mistake
def dropped_the_next_day(bikes, humid_formula):
    """You dropped the day after the faulty one. Row labels start at 0."""
    return ols(humid_formula, bikes.drop(bikes["humidity"].idxmin() + 1)).params["humidity"]


# mended_fit ---------------------------------------------------------------------------------------


MIX = "cement + slag + fly_ash + water"


@mended_fit.mistake
def logged_the_outcome(concrete):
    """You took the log of the strength. It is the age that needs a new scale."""
    return ols(f"np.log(strength) ~ {MIX} + age_days", concrete)


@mended_fit.mistake
def logged_both_sides(concrete):
    """You took the log of the strength as well. Leave it in MPa."""
    return ols(f"np.log(strength) ~ {MIX} + np.log(age_days)", concrete)


@mended_fit.mistake
def kept_plain_age(concrete):
    """The plain age is still there. Its log should replace it."""
    return ols(f"strength ~ {MIX} + age_days + np.log(age_days)", concrete)


@mended_fit.mistake
def lost_the_ingredients(concrete):
    """You have the age alone. Keep the engineer's four ingredients."""
    return ols("strength ~ np.log(age_days)", concrete)


@mended_fit.mistake
def used_base_ten(concrete):
    """That is the log to base 10. The natural log is `np.log`."""
    return ols(f"strength ~ {MIX} + np.log10(age_days)", concrete)


@mended_fit.mistake
def gave_engineers_model(engineer_fit):
    """That is the engineer's model again. Put the log in the formula, and fit anew."""
    return engineer_fit


@mended_fit.mistake
def added_one_to_age(concrete):
    """You added 1 before the log. No age is zero, so take the log of the age itself."""
    return ols(f"strength ~ {MIX} + np.log1p(age_days)", concrete)


@mended_fit.mistake
def used_base_two(concrete):
    """That is the log to base 2. The natural log is `np.log`."""
    return ols(f"strength ~ {MIX} + np.log2(age_days)", concrete)


@mended_fit.mistake
def used_square_root(concrete):
    """That is the square root of the age. Use its log."""
    return ols(f"strength ~ {MIX} + np.sqrt(age_days)", concrete)


@mended_fit.mistake
def used_age_squared(concrete):
    """You bent the line with a square. This time use a log."""
    return ols(f"strength ~ {MIX} + age_days + I(age_days**2)", concrete)


# second_month -------------------------------------------------------------------------------------


@second_month.mistake
def gave_log_coefficient(mended_fit):
    """That is the gain when the *log* of the age rises by 1. How much does it rise here?"""
    return mended_fit.params.iloc[-1]


@second_month.mistake
def multiplied_by_days(mended_fit):
    """That coefficient is per unit of log age, and not per day."""
    return 28 * mended_fit.params.iloc[-1]


@second_month.mistake
def logged_the_gap(mended_fit):
    """You took the log of the gap. Take the log of each age, and then subtract."""
    return np.log(28) * mended_fit.params.iloc[-1]


@second_month.mistake
def used_engineers_model(engineer_fit):
    """That is from the engineer's straight-line model."""
    return 28 * engineer_fit.params["age_days"]


@second_month.mistake
def compared_raw_means(concrete):
    """That compares the samples tested at each age, which are different mixes. Use the model."""
    return concrete.groupby("age_days")["strength"].mean()[[28, 56]].diff()[56]


@second_month.mistake
def undid_a_log(second_month):
    """Only the age is in logs. The strength is in MPa already, so there is nothing to undo."""
    return np.exp(second_month)


@second_month.mistake
def gave_gain_as_percent(second_month):
    """The strength is not in logs, so the gain is in MPa, and not a percentage."""
    return 100 * (np.exp(second_month) - 1)


@second_month.mistake
def gain_in_base_ten(mended_fit):
    """You used logs to base 10. The model uses `np.log`."""
    return np.log10(2) * mended_fit.params.iloc[-1]


@second_month.mistake
def gave_age_term_alone(mended_fit):
    """That is the age's term at 56 days. Subtract its term at 28."""
    return np.log(56) * mended_fit.params.iloc[-1]


@second_month.mistake
def divided_the_logs(mended_fit):
    """You divided one log by the other. Subtract them."""
    return np.log(56) / np.log(28) * mended_fit.params.iloc[-1]


@second_month.mistake
def multiplied_by_ratio(mended_fit):
    """The age doubles, but the model sees the *log* of that ratio."""
    return 2 * mended_fit.params.iloc[-1]


@second_month.mistake
def logged_the_ages_twice(mended_fit):
    """You passed the logs of the ages. `predict` takes days, and applies the log itself."""
    return np.log(np.log(56) / np.log(28)) * mended_fit.params.iloc[-1]


@second_month.mistake
def gave_gain_per_day(second_month):
    """That is the gain per day. Give the whole gain."""
    return second_month / 28


@second_month.mistake
def gave_change_in_log_age():
    """That is the change in the log of the age. Multiply it by the coefficient."""
    return np.log(2)


# water_error --------------------------------------------------------------------------------------


def clustered(formula, concrete, column):
    return ols(formula, concrete, cov_type="cluster", cov_kwds={"groups": concrete[column]})


@water_error.mistake
def took_rows_as_independent(mended_fit):
    """That is the usual standard error, which treats every row as a new recipe."""
    return mended_fit.bse["water"]


@water_error.mistake
def used_hc3_for_groups(mended_fit):
    """HC3 allows for unequal spread, but not for rows that belong together."""
    return mended_fit.HC3_se["water"]


@water_error.mistake
def used_hac_for_groups(concrete):
    """HAC is for rows in time order. These rows belong to groups."""
    return ols(f"strength ~ {MIX} + np.log(age_days)", concrete, **hac(14)).bse["water"]


@water_error.mistake
def clustered_by_age(concrete):
    """You grouped the rows by age. It is the recipe that they share."""
    return clustered(f"strength ~ {MIX} + np.log(age_days)", concrete, "age_days").bse["water"]


@water_error.mistake
def clustered_unmended_model(concrete, engineer_formula):
    """You have the right kind of standard error, but the model without the log."""
    return clustered(engineer_formula, concrete, "recipe").bse["water"]


@water_error.mistake
def gave_water_slope(mended_fit):
    """That is the coefficient itself. Standard errors are in `.bse`."""
    return mended_fit.params["water"]


@water_error.mistake
def gave_water_t(mended_fit, water_error):
    """That is the t value. Standard errors are in `.bse`."""
    return mended_fit.params["water"] / water_error


@water_error.mistake
def gave_engineers_error(engineer_fit):
    """That is the engineer's usual standard error. Use the mended model, and allow for the
    recipes."""
    return engineer_fit.bse["water"]


@water_error.mistake
def error_of_log_age(concrete):
    """That is the standard error for the age. Pick out `water`."""
    return clustered(f"strength ~ {MIX} + np.log(age_days)", concrete, "recipe").bse.iloc[-1]


@water_error.mistake
def clustered_by_water(concrete):
    """You grouped the rows by their water. It is the whole recipe that they share."""
    return clustered(f"strength ~ {MIX} + np.log(age_days)", concrete, "water").bse["water"]


@water_error.mistake
def kept_one_row_per_recipe(concrete):
    """You kept one row of each recipe. Keep them all, and change the standard error."""
    return ols(f"strength ~ {MIX} + np.log(age_days)", concrete.drop_duplicates("recipe")).bse[
        "water"
    ]
