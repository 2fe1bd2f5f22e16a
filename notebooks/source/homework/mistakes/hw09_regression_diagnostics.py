"""The wrong routes to the exercises of hw09_regression_diagnostics.py."""

CURVE = "kwh ~ temperature + I(temperature**2) + guests"


def ols(formula, rows, **settings):
    return smf.ols(formula, data=rows).fit(**settings)


def forecast_at(fit, temperature):
    return fit.predict(pd.DataFrame({"temperature": [temperature], "guests": [150]}))[0]


# cold_miss ----------------------------------------------------------------------------------------


@cold_miss.mistake(credit=0.5)
def forecast_minus_actual(days, hotel_fit):
    """You took the forecast minus the actual use. A residual is the other way round."""
    return -hotel_fit.resid[days["temperature"] < 2.05].mean()


@cold_miss.mistake
def averaged_the_outcome(days):
    """That is the mean use on those days, and not the mean miss."""
    return days["kwh"][days["temperature"] < 2.05].mean()


@cold_miss.mistake
def kept_the_other_days(days, hotel_fit):
    """Those are the days at 2 °C or more."""
    return hotel_fit.resid[days["temperature"] >= 2].mean()


@cold_miss.mistake
def averaged_every_day():
    """Over *all* the days, least-squares residuals average zero. Keep only the cold ones."""
    return 0.0


@cold_miss.mistake
def averaged_the_forecasts(days, hotel_fit):
    """That is the mean forecast for those days, and not the mean miss."""
    return hotel_fit.fittedvalues[days["temperature"] < 2.05].mean()


@cold_miss.mistake
def summed_the_misses(days, hotel_fit):
    """That is the total of the residuals. Give their mean."""
    return hotel_fit.resid[days["temperature"] < 2.05].sum()


@cold_miss.mistake
def filtered_on_residual(hotel_fit):
    """You kept the *residuals* below 2. The condition is on the temperature."""
    return hotel_fit.resid[hotel_fit.resid < 2.05].mean()


@cold_miss.mistake
def gave_median_miss(days, hotel_fit):
    """That is the median residual. Give the mean."""
    return hotel_fit.resid[days["temperature"] < 2.05].median()


@cold_miss.mistake
def gave_cold_rmse(days, hotel_fit):
    """That is the RMSE on those days. Average the residuals as they are."""
    return np.sqrt(np.mean(hotel_fit.resid[days["temperature"] < 2.05] ** 2))


@cold_miss.mistake
def left_guests_out_of_line(days):
    """Those residuals are from a model without `guests`. Use `hotel_fit`."""
    return ols("kwh ~ temperature", days).resid[days["temperature"] < 2.05].mean()


# curved_fit ---------------------------------------------------------------------------------------


@curved_fit.mistake
def square_vanished(hotel_fit):
    """That is the hotel's model again. Without `I(...)`, a formula drops the square."""
    return hotel_fit


@curved_fit.mistake
def dropped_plain_term(days):
    """You replaced the temperature with its square. The curve needs both."""
    return ols("kwh ~ I(temperature**2) + guests", days)


@curved_fit.mistake
def dropped_guests(days):
    """You left out the number of guests."""
    return ols("kwh ~ temperature + I(temperature**2)", days)


@curved_fit.mistake
def doubled_the_temperature(days):
    """You doubled the temperature. A square is `**2`."""
    return ols("kwh ~ temperature + I(temperature*2) + guests", days)


@curved_fit.mistake
def squared_the_guests(days):
    """You squared the number of guests. The curve is in the temperature."""
    return ols("kwh ~ temperature + guests + I(guests**2)", days)


@curved_fit.mistake
def summed_inside_i(days):
    """Both terms are inside one `I(...)`, so they share a single coefficient."""
    return ols("kwh ~ I(temperature + temperature**2) + guests", days)


@curved_fit.mistake
def added_the_cube(days):
    """Your model has a cube as well. Stop at the square."""
    return ols(CURVE + " + I(temperature**3)", days)


# heat_extra ---------------------------------------------------------------------------------------


@heat_extra.mistake
def used_one_coefficient(curved_fit):
    """You used the plain term alone. The square changes too."""
    return 8 * curved_fit.params["temperature"]


@heat_extra.mistake
def squared_the_gap(curved_fit):
    """You squared the gap. Square each temperature, and then subtract."""
    return curved_fit.params.iloc[1:3] @ [8, 64]


@heat_extra.mistake
def gave_hot_forecast(curved_fit):
    """That is the hot day's forecast. Compare it with the mild day's."""
    return forecast_at(curved_fit, 28)


@heat_extra.mistake
def used_the_line(hotel_fit):
    """That is from the hotel's straight line. Use the curve."""
    return 8 * hotel_fit.params["temperature"]


@heat_extra.mistake
def used_the_square_alone(curved_fit):
    """You used the square alone. The plain term changes too."""
    return curved_fit.params.iloc[2] * (28**2 - 20**2)


@heat_extra.mistake
def added_the_coefficients(curved_fit):
    """You multiplied both coefficients by the gap. The square changes by more than that."""
    return curved_fit.params.iloc[1:3] @ [8, 8]


@heat_extra.mistake(credit=0.5)
def gave_change_per_degree(heat_extra):
    """That is the change per degree. Give the whole change."""
    return heat_extra / 8


@heat_extra.mistake
def forecast_at_the_gap(curved_fit):
    """That is the forecast for an 8 °C day. Make both forecasts, and then subtract."""
    return forecast_at(curved_fit, 8)


@heat_extra.mistake
def counted_the_guests(curved_fit, heat_extra):
    """The guests are the same on both days, so their part cancels."""
    return heat_extra + 150 * curved_fit.params["guests"]


# largest_cooks ------------------------------------------------------------------------------------


@largest_cooks.mistake
def gave_leverage(curved_fit):
    """That is the largest leverage, which takes no account of the residual."""
    return curved_fit.get_influence().hat_matrix_diag.max()


@largest_cooks.mistake
def gave_the_row(curved_fit):
    """That is the row's label. The question asks for its Cook's distance."""
    return int(curved_fit.get_influence().cooks_distance[0].argmax())


@largest_cooks.mistake
def influence_in_hotel_model(hotel_fit):
    """That is for the hotel's model, without the square."""
    return hotel_fit.get_influence().cooks_distance[0].max()


@largest_cooks.mistake
def read_the_p_values(curved_fit):
    """`cooks_distance[1]` holds p-values. The distances are in `[0]`."""
    return curved_fit.get_influence().cooks_distance[1].max()


@largest_cooks.mistake
def read_the_first_row(curved_fit):
    """That is the first row's distance. Find the largest."""
    return curved_fit.get_influence().cooks_distance[0][0]


@largest_cooks.mistake
def gave_largest_residual(curved_fit):
    """That is the largest standardised residual, which takes no account of leverage."""
    return np.abs(curved_fit.get_influence().resid_studentized_internal).max()


@largest_cooks.mistake
def gave_highest_residual(curved_fit):
    """That is the highest standardised residual, and not a Cook's distance."""
    return curved_fit.get_influence().resid_studentized_internal.max()


@largest_cooks.mistake
def gave_raw_residual(curved_fit):
    """That is the largest residual, in kWh, and not a Cook's distance."""
    return curved_fit.resid.abs().max()


@largest_cooks.mistake
def gave_mean_distance(curved_fit):
    """That is the mean distance. Find the largest."""
    return curved_fit.get_influence().cooks_distance[0].mean()


# clean_fit ----------------------------------------------------------------------------------------


def sound(days):
    return days.drop(days["guests"].idxmax())


@clean_fit.mistake
def row_still_there(curved_fit):
    """The faulty row is still in. Check which row you dropped, and keep the table that `drop`
    returns."""
    return curved_fit


@clean_fit.mistake
def lost_the_square(days):
    """You dropped the right row, but went back to the model without the square."""
    return ols("kwh ~ temperature + guests", sound(days))


@clean_fit.mistake
def dropped_highest_residual(days, curved_fit):
    """You dropped the row with the highest residual, which is not the most influential one."""
    return ols(CURVE, days.drop(curved_fit.resid.idxmax()))


@clean_fit.mistake
def dropped_guests_column(days):
    """You left out the number of guests. Drop the row, and keep the predictor."""
    return ols("kwh ~ temperature + I(temperature**2)", sound(days))


@clean_fit.mistake
def dropped_the_busiest_day(days):
    """You dropped the day with the highest use, which is not the most influential one."""
    return ols(CURVE, days.drop(days["kwh"].idxmax()))


# guest_errors -------------------------------------------------------------------------------------


def both_errors(rows, term="guests", lags=10):
    robust = ols(CURVE, rows, cov_type="HAC", cov_kwds={"maxlags": lags})
    return [ols(CURVE, rows).bse[term], robust.bse[term]]


@guest_errors.mistake
def used_hc3_for_runs(clean_fit):
    """Your second error is HC3, which still takes the days to be independent."""
    return [clean_fit.bse["guests"], clean_fit.HC3_se["guests"]]


@guest_errors.mistake
def kept_faulty_row(days):
    """Those come from all the days, including the mistyped one."""
    return both_errors(days)


@guest_errors.mistake
def errors_of_temperature(days):
    """Those are the standard errors for `temperature`."""
    return both_errors(sound(days), "temperature")


@guest_errors.mistake(credit=0.5)
def kept_fourteen_lags(days):
    """Your HAC error has `maxlags` of 14, as in the lesson."""
    return both_errors(sound(days), lags=14)


@guest_errors.mistake
def allowed_one_lag(days):
    """Your HAC error has `maxlags` of 1."""
    return both_errors(sound(days), lags=1)


@guest_errors.mistake
def hac_kept_faulty_row(days, guest_errors):
    """Your HAC error comes from all the days, including the mistyped one."""
    return [guest_errors[0], both_errors(days)[1]]


@guest_errors.mistake
def gave_usual_error_twice(guest_errors):
    """Both are the usual error. The HAC settings go inside `.fit(...)`."""
    return [guest_errors[0]] * 2


@guest_errors.mistake
def gave_hac_error_twice(guest_errors):
    """Both are the HAC error. The usual one comes from a plain `.fit()`."""
    return [guest_errors[1]] * 2


@guest_errors.mistake
def gave_the_coefficient(clean_fit):
    """That is the coefficient, twice. Standard errors are in `.bse`."""
    return [clean_fit.params["guests"]] * 2


@guest_errors.mistake
def hac_lost_the_square(days, guest_errors):
    """Your HAC error is for the model without the square."""
    line = ols("kwh ~ temperature + guests", sound(days), cov_type="HAC", cov_kwds={"maxlags": 10})
    return [guest_errors[0], line.bse["guests"]]


@guest_errors.mistake
def errors_of_the_square(days):
    """Those are the standard errors for the square. Pick `guests` by name."""
    return both_errors(sound(days), "I(temperature ** 2)")


# robust_error -------------------------------------------------------------------------------------


@robust_error.mistake
def gave_usual_error(stays):
    """That is the usual standard error, which assumes equal spread."""
    return ols("spend ~ nights", stays).bse["nights"]


@robust_error.mistake(credit=0.5)
def used_hc0(stays):
    """That is HC0, without the correction for small samples."""
    return ols("spend ~ nights", stays).HC0_se["nights"]


@robust_error.mistake
def gave_the_slope(stays):
    """That is the slope itself. Standard errors are in `.bse`."""
    return ols("spend ~ nights", stays).params["nights"]


@robust_error.mistake
def error_of_intercept(stays):
    """That is the standard error of the intercept."""
    return ols("spend ~ nights", stays).HC3_se["Intercept"]


@robust_error.mistake
def logged_too_soon(stays):
    """That is for the log of `spend`. This model is in dollars."""
    return ols("np.log(spend) ~ nights", stays).HC3_se["nights"]


@robust_error.mistake(credit=0.5)
def used_hc1(stays):
    """That is HC1, a different correction for small samples."""
    return ols("spend ~ nights", stays).HC1_se["nights"]


@robust_error.mistake
def swapped_sides(stays):
    """That forecasts the nights from the spend. The outcome goes on the left of `~`."""
    return ols("nights ~ spend", stays).HC3_se["spend"]


@robust_error.mistake
def gave_robust_t(stays, robust_error):
    """That is the t value. Standard errors are in `.bse`."""
    return ols("spend ~ nights", stays).params["nights"] / robust_error


# percent_more -------------------------------------------------------------------------------------


def logged(stays, **settings):
    return ols("np.log(spend) ~ nights", stays, **settings)


@percent_more.mistake
def read_log_as_percent(stays):
    """That is the change in the log, times 100. Undo the log first."""
    return 300 * logged(stays).params["nights"]


@percent_more.mistake(credit=0.5)
def did_not_subtract_one(stays):
    """That is the larger spend as a percentage *of* the smaller, and not the rise."""
    return 100 * np.exp(3 * logged(stays).params["nights"])


@percent_more.mistake
def added_nightly_rises(stays):
    """You added up three rises. Each builds on the last, so they multiply."""
    return 300 * (np.exp(logged(stays).params["nights"]) - 1)


@percent_more.mistake(credit=0.5)
def gave_the_factor(stays):
    """That is the factor by which the spend is multiplied. Turn it into a percentage rise."""
    return np.exp(3 * logged(stays).params["nights"])


@percent_more.mistake(credit=0.5)
def gave_one_night(stays):
    """That is the rise for a single night."""
    return 100 * (np.exp(logged(stays).params["nights"]) - 1)


@percent_more.mistake
def multiplied_factor_by_three(stays):
    """You multiplied the nightly factor by three. It applies three times over, so use a power."""
    return 100 * (3 * np.exp(logged(stays).params["nights"]) - 1)


@percent_more.mistake
def compounded_the_coefficient(stays):
    """You took the coefficient for the nightly rise. The nightly factor is `np.exp` of it."""
    return 100 * ((1 + logged(stays).params["nights"]) ** 3 - 1)


@percent_more.mistake
def gave_dollar_slope(stays):
    """That is in dollars, from the model without the log."""
    return 3 * ols("spend ~ nights", stays).params["nights"]


@percent_more.mistake
def kept_the_intercept(stays):
    """The intercept is in both forecasts, so it cancels. Leave it out."""
    return 100 * (np.exp(logged(stays).params @ [1, 3]) - 1)


# company_error ------------------------------------------------------------------------------------


@company_error.mistake
def took_stays_as_independent(stays):
    """That is the usual standard error, which treats every stay as independent."""
    return logged(stays).bse["nights"]


@company_error.mistake
def clustered_by_nights(stays):
    """You grouped the stays by their length. It is the company that they share."""
    return logged(stays, cov_type="cluster", cov_kwds={"groups": stays["nights"]}).bse["nights"]


@company_error.mistake
def clustered_in_dollars(stays):
    """That is for the model in dollars, without the log."""
    groups = {"groups": stays["company"]}
    return ols("spend ~ nights", stays, cov_type="cluster", cov_kwds=groups).bse["nights"]


@company_error.mistake
def used_hc3_for_groups(stays):
    """HC3 allows for unequal spread, but not for stays that belong together."""
    return logged(stays).HC3_se["nights"]


@company_error.mistake
def used_hac_for_groups(stays):
    """HAC is for rows in time order. These stays belong to groups."""
    return logged(stays, cov_type="HAC", cov_kwds={"maxlags": 10}).bse["nights"]


@company_error.mistake
def clustered_intercept(stays):
    """That is the standard error of the intercept."""
    return logged(stays, cov_type="cluster", cov_kwds={"groups": stays["company"]}).bse["Intercept"]


@company_error.mistake
def gave_log_slope(stays):
    """That is the slope itself. Standard errors are in `.bse`."""
    return logged(stays).params["nights"]


@company_error.mistake
def added_company_dummies(stays):
    """You made `company` a predictor, which changes the model. Change only the standard error."""
    return ols("np.log(spend) ~ nights + C(company)", stays).bse["nights"]
