"""The wrong routes to the exercises of hw01_simple_regression.py."""

# baseline_rmse ------------------------------------------------------------------------------------


@baseline_rmse.mistake
def gave_mse(deliveries):
    """That is the MSE, in minutes squared. The RMSE is its square root."""
    return deliveries["minutes"].var(ddof=0)


@baseline_rmse.mistake
def gave_the_forecast(deliveries):
    """That is the forecast itself. The question asks how far it typically misses."""
    return deliveries["minutes"].mean()


@baseline_rmse.mistake
def gave_mean_absolute_error(deliveries):
    """That is the mean absolute error. For RMSE the root comes last, after the averaging."""
    return (deliveries["minutes"] - deliveries["minutes"].mean()).abs().mean()


@baseline_rmse.mistake(credit=0.5)
def gave_sample_sd(deliveries):
    """`.std()` divides by n - 1. The RMSE uses a plain mean of the squares."""
    return deliveries["minutes"].std()


@baseline_rmse.mistake
def scored_distances(deliveries):
    """That is the spread of the distances. The outcome is the time."""
    return deliveries["distance_km"].std(ddof=0)


@baseline_rmse.mistake
def scored_the_line(deliveries):
    """That is the RMSE of a fitted line. Today the firm quotes one time to everyone."""
    return smf.ols("minutes ~ distance_km", data=deliveries).fit().resid.std(ddof=0)


@baseline_rmse.mistake
def root_of_sum(deliveries):
    """You took the root of the *sum* of squares. Average them first."""
    return np.sqrt(len(deliveries) * deliveries["minutes"].var(ddof=0))


@baseline_rmse.mistake
def root_before_dividing(deliveries):
    """You took the root and then divided by n. The root comes last."""
    return np.sqrt(deliveries["minutes"].var(ddof=0) / len(deliveries))


@baseline_rmse.mistake
def let_misses_cancel():
    """Your misses cancelled to nothing. Square each one before you average."""
    return 0.0


@baseline_rmse.mistake
def forecast_zero(deliveries):
    """You squared the times themselves. Subtract the forecast first."""
    return np.sqrt(np.mean(deliveries["minutes"] ** 2))


# delivery_fit -------------------------------------------------------------------------------------


@delivery_fit.mistake
def swapped_sides(deliveries):
    """That forecasts distance from time. The outcome goes on the left of `~`."""
    return smf.ols("distance_km ~ minutes", data=deliveries).fit()


@delivery_fit.mistake
def no_intercept(deliveries):
    """Your line is forced through zero, yet even a very short trip needs handling time."""
    return smf.ols("minutes ~ distance_km - 1", data=deliveries).fit()


@delivery_fit.mistake
def no_predictor(deliveries):
    """That is the baseline again. Put the distance on the right of `~`."""
    return smf.ols("minutes ~ 1", data=deliveries).fit()


# extra_minutes ------------------------------------------------------------------------------------


@extra_minutes.mistake
def gave_slope(delivery_fit):
    """That is the extra time for one kilometre."""
    return delivery_fit.params["distance_km"]


@extra_minutes.mistake
def kept_intercept(delivery_fit):
    """That is the whole forecast for a 3 km trip. In a gap between two forecasts the intercept
    drops out."""
    return delivery_fit.params["Intercept"] + 3 * delivery_fit.params["distance_km"]


@extra_minutes.mistake
def scaled_intercept(delivery_fit):
    """You multiplied the intercept. Minutes per kilometre is the slope."""
    return 3 * delivery_fit.params["Intercept"]


@extra_minutes.mistake
def scaled_both_coefficients(delivery_fit):
    """You multiplied the intercept too. It is in both forecasts, so it drops out of their gap."""
    return 3 * delivery_fit.params.sum()


@extra_minutes.mistake
def divided_slope(delivery_fit):
    """You divided the slope by the distance. Each kilometre adds one slope."""
    return delivery_fit.params["distance_km"] / 3


@extra_minutes.mistake
def divided_by_slope(delivery_fit):
    """You divided by the slope. It is in minutes per kilometre, so it multiplies the distance."""
    return 3 / delivery_fit.params["distance_km"]


@extra_minutes.mistake
def added_to_slope(delivery_fit):
    """You added the distance to the slope. Each kilometre adds one slope."""
    return 3 + delivery_fit.params["distance_km"]


@extra_minutes.mistake
def used_average_pace(deliveries):
    """Mean time over mean distance includes the handling time. Use the line's slope."""
    return 3 * deliveries["minutes"].mean() / deliveries["distance_km"].mean()


@extra_minutes.mistake
def used_correlation(delivery_fit):
    """You multiplied the correlation, which has no units. Use the slope."""
    return 3 * np.sqrt(delivery_fit.rsquared)


# late_by ------------------------------------------------------------------------------------------


@late_by.mistake(credit=0.5)
def forecast_minus_actual(delivery_fit):
    """You took the forecast minus the actual time. A slow delivery has a positive residual."""
    return delivery_fit.predict({"distance_km": [7]})[0] - 80


@late_by.mistake
def gave_forecast(delivery_fit):
    """That is the forecast. The residual is how far the actual time was from it."""
    return delivery_fit.predict({"distance_km": [7]})[0]


@late_by.mistake
def forgot_intercept(delivery_fit):
    """Your forecast is only the slope times the distance. It needs the intercept too."""
    return 80 - 7 * delivery_fit.params["distance_km"]


@late_by.mistake
def lost_brackets(delivery_fit):
    """You subtracted the intercept but added the rest. Put brackets round the whole forecast."""
    return 80 - delivery_fit.params["Intercept"] + 7 * delivery_fit.params["distance_km"]


@late_by.mistake
def residual_from_baseline(deliveries):
    """That is the residual from the mean time. Use the line's forecast for this distance."""
    return 80 - deliveries["minutes"].mean()


@late_by.mistake
def took_row_seven(delivery_fit):
    """That is the residual of the row labelled 7. This delivery is a new one, of 7 km."""
    return delivery_fit.resid[7]


@late_by.mistake
def swapped_coefficients(delivery_fit):
    """The coefficients have changed places. It is the slope that multiplies the distance."""
    return 80 - delivery_fit.params @ [7, 1]


@late_by.mistake
def forecast_from_time(delivery_fit):
    """You put the time into the line. It takes the distance."""
    return 80 - delivery_fit.params @ [1, 80]


@late_by.mistake
def left_out_distance(delivery_fit):
    """Your forecast is for 1 km. Multiply the slope by this trip's distance."""
    return 80 - delivery_fit.params.sum()


# r_squared ----------------------------------------------------------------------------------------


@r_squared.mistake(credit=0.5)
def share_left(actual, forecast):
    """That is the share of the error that remains. R² is the share that was removed."""
    return np.mean((actual - forecast) ** 2) / actual.var()


@r_squared.mistake
def squared_correlation(actual, forecast):
    """The squared correlation equals R² only for a least-squares fit. It would not notice
    forecasts that were all an hour too long."""
    return np.corrcoef(actual, forecast)[0, 1] ** 2


@r_squared.mistake
def baseline_from_forecasts(actual, forecast):
    """Your baseline is the mean of the forecasts. It should be the mean of the actual values."""
    return 1 - np.mean((actual - forecast) ** 2) / np.mean((actual - forecast.mean()) ** 2)


@r_squared.mistake
def compared_rmses(actual, forecast):
    """You compared RMSEs. R² compares the errors while they are still squared."""
    return 1 - np.sqrt(np.mean((actual - forecast) ** 2) / actual.var())


@r_squared.mistake
def baseline_on_top(actual, forecast):
    """The ratio is upside down. The baseline's error goes underneath."""
    return 1 - actual.var() / np.mean((actual - forecast) ** 2)


@r_squared.mistake
def baseline_of_zero(actual, forecast):
    """Your baseline forecasts zero. It should forecast the mean of the actual values."""
    return 1 - np.mean((actual - forecast) ** 2) / np.mean(actual**2)


@r_squared.mistake
def spread_of_forecasts(actual, forecast):
    """You divided by the spread of the forecasts. The baseline's error comes from `actual`."""
    return 1 - np.mean((actual - forecast) ** 2) / forecast.var()


@r_squared.mistake
def explained_over_total(actual, forecast):
    """The spread of the forecasts gives R² only for a least-squares fit. Use their misses."""
    return np.mean((forecast - actual.mean()) ** 2) / actual.var()


@r_squared.mistake
def ratio_of_variances(actual, forecast):
    """A ratio of variances gives R² only for a least-squares fit. Use the misses."""
    return forecast.var() / actual.var()


@r_squared.mistake(credit=0.5)
def variance_of_misses(actual, forecast):
    """A variance forgives forecasts that are all too long or too short. Use the mean squared
    miss."""
    return 1 - np.var(actual - forecast) / actual.var()


@r_squared.mistake
def sum_over_mean(actual, forecast):
    """You have a sum of squares on top and a mean underneath. Use the same for both."""
    return 1 - np.sum((actual - forecast) ** 2) / actual.var()


@r_squared.mistake
def mean_over_sum(actual, forecast):
    """You have a mean on top and a sum of squares underneath. Use the same for both."""
    return 1 - np.mean((actual - forecast) ** 2) / (len(actual) * actual.var())


@r_squared.mistake
def sample_variance_underneath(actual, forecast):
    """Your baseline's error divides by n - 1. Both MSEs are plain means."""
    return 1 - np.mean((actual - forecast) ** 2) / actual.var(ddof=1)


@r_squared.mistake
def absolute_errors(actual, forecast):
    """You compared absolute errors. R² compares squared ones."""
    return 1 - np.abs(actual - forecast).mean() / np.abs(actual - actual.mean()).mean()


@r_squared.mistake
def plain_correlation(actual, forecast):
    """That is the correlation. R² compares the squared misses with the baseline's."""
    return np.corrcoef(actual, forecast)[0, 1]


# share_removed ------------------------------------------------------------------------------------


@share_removed.mistake
def gave_r(delivery_fit):
    """That is r, the correlation. The share of squared error removed is another number."""
    return np.sqrt(delivery_fit.rsquared)


@share_removed.mistake
def gave_share_left(delivery_fit):
    """That is the share of the error that remains."""
    return 1 - delivery_fit.rsquared


@share_removed.mistake
def used_rmse(delivery_fit):
    """You compared RMSEs. The question is about the errors while they are still squared."""
    return 1 - np.sqrt(1 - delivery_fit.rsquared)


@share_removed.mistake(credit=0.5)
def gave_adjusted(delivery_fit):
    """That is the *adjusted* R², from the next line of the summary. Use the plain one."""
    return delivery_fit.rsquared_adj


@share_removed.mistake
def swapped_arguments(delivery_fit):
    """The actual times and the forecasts have changed places."""
    return 1 - delivery_fit.ssr / delivery_fit.ess


@share_removed.mistake
def scored_residuals(delivery_fit, baseline_rmse):
    """You scored the residuals as if they were forecasts. The forecasts are `.fittedvalues`."""
    return 1 - np.mean(delivery_fit.fittedvalues**2) / baseline_rmse**2


@share_removed.mistake
def gave_error_removed(delivery_fit):
    """That is the error removed, in minutes squared. Make it a share of the baseline's."""
    return delivery_fit.ess / delivery_fit.nobs


@share_removed.mistake
def mse_over_rmse(delivery_fit, baseline_rmse):
    """You divided an MSE by `baseline_rmse`. Square that first."""
    return 1 - np.mean(delivery_fit.resid**2) / baseline_rmse


@share_removed.mistake
def rmse_over_mse(delivery_fit, baseline_rmse):
    """You divided the line's RMSE by an MSE. Both errors must be squared."""
    return 1 - delivery_fit.resid.std(ddof=0) / baseline_rmse**2


@share_removed.mistake
def ratio_of_rmses(delivery_fit):
    """That is the share of the RMSE that remains. The question asks for squared error removed."""
    return np.sqrt(1 - delivery_fit.rsquared)


@share_removed.mistake
def ratio_upside_down(delivery_fit):
    """The ratio is upside down. The baseline's error goes underneath."""
    return 1 - 1 / (1 - delivery_fit.rsquared)


# pace_range ---------------------------------------------------------------------------------------


@pace_range.mistake
def interval_for_intercept(delivery_fit):
    """That is the interval for the intercept. Minutes per kilometre is the slope."""
    return list(delivery_fit.conf_int().loc["Intercept"])


@pace_range.mistake
def one_standard_error(delivery_fit):
    """That is one standard error either side, which covers the truth only about 68% of the time."""
    return delivery_fit.params.iloc[1] + np.array([-1, 1]) * delivery_fit.bse.iloc[1]


@pace_range.mistake
def took_upper_column(delivery_fit):
    """Those are the upper ends for both coefficients. Take the slope's *row*, with `.loc`."""
    return list(delivery_fit.conf_int()[1])


@pace_range.mistake
def took_lower_column(delivery_fit):
    """Those are the lower ends for both coefficients. Take the slope's *row*, with `.loc`."""
    return list(delivery_fit.conf_int()[0])


@pace_range.mistake(credit=0.5)
def two_standard_errors(delivery_fit):
    """Two standard errors is only a rule of thumb. `.conf_int()` gives the exact ends."""
    return delivery_fit.params.iloc[1] + np.array([-2, 2]) * delivery_fit.bse.iloc[1]


@pace_range.mistake
def mean_time_at_one_km(delivery_fit):
    """That is for the whole time of a 1 km trip. An *extra* kilometre adds only the slope."""
    return delivery_fit.get_prediction({"distance_km": [1]}).conf_int()[0]


@pace_range.mistake
def one_trip_at_one_km(delivery_fit):
    """That is a prediction interval for a 1 km trip. You need the interval for the slope."""
    return delivery_fit.get_prediction({"distance_km": [1]}).conf_int(obs=True)[0]


@pace_range.mistake
def alpha_as_coverage(delivery_fit):
    """That is a 5% interval. `alpha` is the share left *outside*, and its default is right."""
    return list(delivery_fit.conf_int(0.95).loc["distance_km"])


@pace_range.mistake(credit=0.5)
def ninety_percent(delivery_fit):
    """That is a 90% interval. `alpha` covers both tails together."""
    return list(delivery_fit.conf_int(0.10).loc["distance_km"])


@pace_range.mistake
def halved_alpha(delivery_fit):
    """That is a 97.5% interval. `alpha` covers both tails together, so do not halve it."""
    return list(delivery_fit.conf_int(0.025).loc["distance_km"])


@pace_range.mistake
def interval_for_three_km(delivery_fit):
    """That is the interval for 3 extra kilometres. The question asks about each one."""
    return list(3 * delivery_fit.conf_int().loc["distance_km"])


# promised_minutes ---------------------------------------------------------------------------------


@promised_minutes.mistake
def used_confidence_interval(delivery_fit):
    """That bounds the *average* time of such trips. Many single parcels would be later."""
    return delivery_fit.get_prediction({"distance_km": [9]}).conf_int()[0, 1]


@promised_minutes.mistake(credit=0.5)
def gave_lower_end(delivery_fit):
    """That is the lower end. Almost every parcel would break that promise."""
    return delivery_fit.get_prediction({"distance_km": [9]}).conf_int(obs=True)[0, 0]


@promised_minutes.mistake
def promised_the_forecast(delivery_fit):
    """That is the forecast. About half of the parcels would arrive after it."""
    return delivery_fit.predict({"distance_km": [9]})[0]


@promised_minutes.mistake
def lower_end_for_average(delivery_fit):
    """That is the lower end for the *average* trip. You need the upper end for one parcel."""
    return delivery_fit.get_prediction({"distance_km": [9]}).conf_int()[0, 0]


@promised_minutes.mistake(credit=0.5)
def kept_seven_km(delivery_fit):
    """That is for the 7 km trip of the earlier exercise. This customer lives further away."""
    return delivery_fit.get_prediction({"distance_km": [7]}).conf_int(obs=True)[0, 1]


@promised_minutes.mistake
def first_row_of_data(delivery_fit):
    """That is for the first row of `deliveries`. Give `get_prediction` a table with this order."""
    return delivery_fit.get_prediction().conf_int(obs=True)[0, 1]


@promised_minutes.mistake
def highest_slope(delivery_fit, pace_range):
    """You allowed only for doubt about the slope. Single trips also scatter round the line."""
    return delivery_fit.params["Intercept"] + 9 * pace_range[1]


@promised_minutes.mistake
def highest_coefficients(delivery_fit):
    """You used the upper ends of both coefficients. Those are not about one trip: use
    `get_prediction`."""
    return delivery_fit.conf_int()[1] @ [1, 9]


@promised_minutes.mistake
def normal_rmses_above(delivery_fit):
    """That allows for the scatter, but not for doubt about the line. Use `get_prediction`."""
    return delivery_fit.params @ [1, 9] + 1.96 * delivery_fit.resid.std(ddof=0)


@promised_minutes.mistake
def one_rmse_above(delivery_fit):
    """One RMSE is only a typical miss. A 95% interval reaches further."""
    return delivery_fit.params @ [1, 9] + delivery_fit.resid.std(ddof=0)


@promised_minutes.mistake(credit=0.5)
def one_tailed_promise(delivery_fit):
    """That is the end of a 90% interval. `alpha` covers both tails together."""
    return delivery_fit.get_prediction({"distance_km": [9]}).conf_int(True, alpha=0.1)[0, 1]


@promised_minutes.mistake
def five_percent_interval(delivery_fit):
    """That is the end of a 5% interval. `alpha` is the share left *outside*."""
    return delivery_fit.get_prediction({"distance_km": [9]}).conf_int(True, alpha=0.95)[0, 1]


# Other right routes, along which a slip in an earlier answer is followed.
MSES = [
    "np.mean(delivery_fit.resid**2)",
    "np.mean((deliveries.minutes - delivery_fit.predict(deliveries)) ** 2)",
]
share_removed.also(
    *(
        f"1 - {mse} / {baseline}"
        for mse in MSES
        for baseline in ["baseline_rmse**2", "deliveries.minutes.var(ddof=0)"]
    ),
    "r_squared(deliveries.minutes.to_numpy(), delivery_fit.predict(deliveries).to_numpy())",
)
