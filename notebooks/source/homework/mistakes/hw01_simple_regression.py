"""The wrong routes to the exercises of hw01_simple_regression.py."""

from labkit.mistakes import errors, fits, forecasts, formulas, inputs, intervals
from labkit.mistakes.r_squared import plain_r_squared

# baseline_rmse ------------------------------------------------------------------------------------

baseline_rmse.knows(
    errors.error_measures(
        actual='deliveries["minutes"]',
        forecast='deliveries["minutes"].mean()',
        credit={"gave_sd_of_misses": 0.5},
        without=["gave_r_squared"],
    ),
    inputs.stopped_too_soon(
        'deliveries["minutes"].mean()',
        reached="the forecast itself",
        then="The question asks how far it typically misses.",
    ),
    inputs.used_other_column({"minutes": "distance_km"}),
    inputs.used_other_model(
        {"misses": 'smf.ols("minutes ~ distance_km", deliveries).fit().resid'},
        used="a fitted line",
        wanted="the one time that the firm quotes to everyone",
    ),
)


@baseline_rmse.mistake
def forecast_zero(deliveries):
    """You squared the times themselves. Subtract the forecast first."""
    return np.sqrt(np.mean(deliveries["minutes"] ** 2))


# delivery_fit -------------------------------------------------------------------------------------

delivery_fit.knows(
    formulas.swapped_sides({"minutes": "distance_km", "distance_km": "minutes"}),
    formulas.no_intercept(
        {"distance_km": "distance_km - 1"},
        say="Your line is forced through zero, yet even a very short trip needs handling time.",
    ),
    formulas.no_predictor({"distance_km": "1"}, term="the distance"),
)


# extra_minutes ------------------------------------------------------------------------------------

extra_minutes.knows(
    fits.steps(
        gap="extra_minutes",
        slope='delivery_fit.params["distance_km"]',
        intercept='delivery_fit.params["Intercept"]',
        step="extra_km",
        unit="one kilometre",
    )
)


@extra_minutes.mistake
def divided_by_slope(delivery_fit, extra_km):
    """You divided by the slope. It is in minutes per kilometre, so it multiplies the distance."""
    return extra_km / delivery_fit.params["distance_km"]


@extra_minutes.mistake
def used_average_pace(deliveries, extra_km):
    """Mean time over mean distance includes the handling time. Use the line's slope."""
    return extra_km * deliveries["minutes"].mean() / deliveries["distance_km"].mean()


@extra_minutes.mistake
def divided_slope(delivery_fit, extra_km):
    """You divided the slope by the distance. Each kilometre adds one slope."""
    return delivery_fit.params["distance_km"] / extra_km


# late_by ------------------------------------------------------------------------------------------

late_by.knows(
    forecasts.residuals(
        actual="trip_minutes", forecast="forecast", credit={"forecast_minus_actual": 0.5}
    ),
    forecasts.by_hand(
        params="delivery_fit.params", case='{"distance_km": trip_km}', then="trip_minutes - value"
    ),
    forecasts.gave_the_baseline(
        {"forecast": 'deliveries["minutes"].mean()'},
        used="the mean time",
        wanted="the line's forecast for this distance",
    ),
    forecasts.forecast_old_rows(
        "delivery_fit.resid[trip_km]",
        say="That is the residual of the row labelled 7. This delivery is a new one, of 7 km.",
    ),
    forecasts.swapped_values(
        "trip_minutes - delivery_fit.params @ [1, trip_minutes]",
        say="You put the time into the line. It takes the distance.",
    ),
)


@late_by.mistake
def left_out_brackets(delivery_fit, trip_km, trip_minutes):
    """You subtracted the intercept but added the rest. Put brackets round the whole forecast."""
    return trip_minutes + delivery_fit.params @ [-1, trip_km]


# r_squared ----------------------------------------------------------------------------------------

r_squared.knows(
    plain_r_squared(
        actual="actual",
        forecast="forecast",
        credit={"gave_share_left": 0.5, "used_variance_of_misses": 0.5},
    )
)


@r_squared.mistake
def ratio_of_variances(actual, forecast):
    """A ratio of variances gives R² only for a least-squares fit. Use the misses."""
    return forecast.var() / actual.var()


@r_squared.mistake
def mean_over_sum(actual, forecast):
    """You have a mean on top and a sum of squares underneath. Use the same for both."""
    return 1 - np.mean((actual - forecast) ** 2) / np.sum((actual - actual.mean()) ** 2)


@r_squared.mistake
def absolute_errors(actual, forecast):
    """You compared absolute errors. R² compares squared ones."""
    return 1 - np.abs(actual - forecast).mean() / np.abs(actual - actual.mean()).mean()


# share_removed ------------------------------------------------------------------------------------

share_removed.knows(
    plain_r_squared(
        actual='deliveries["minutes"]',
        forecast="delivery_fit.fittedvalues",
        say={
            "divided_by_spread_of_forecasts": "The actual times and the forecasts have changed places."
        },
    )
)


@share_removed.mistake(credit=0.5)
def gave_adjusted(delivery_fit):
    """That is the *adjusted* R², from the next line of the summary. Use the plain one."""
    return delivery_fit.rsquared_adj


@share_removed.mistake
def gave_error_removed(delivery_fit):
    """That is the error removed, in minutes squared. Make it a share of the baseline's."""
    return delivery_fit.ess / delivery_fit.nobs


@share_removed.mistake
def mse_over_rmse(delivery_fit, baseline_rmse):
    """You divided an MSE by `baseline_rmse`. Square that first."""
    return 1 - np.mean(delivery_fit.resid**2) / baseline_rmse


@share_removed.mistake
def ratio_of_rmses(share_removed):
    """That is the share of the RMSE that remains. The question asks for squared error removed."""
    return np.sqrt(1 - share_removed)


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


# pace_range ---------------------------------------------------------------------------------------


pace_range.knows(
    intervals.for_a_coefficient(
        fit="delivery_fit", term='"distance_km"', credit={"two_standard_errors": 0.5}
    ),
    intervals.levels(
        at='lambda alpha: list(delivery_fit.conf_int(alpha).loc["distance_km"])',
        credit={"doubled_alpha": 0.5},
    ),
    inputs.used_other_number(
        "[3 * end for end in pace_range]",
        say="That is the interval for 3 extra kilometres. The question asks about each one.",
    ),
)


@pace_range.mistake
def interval_for_mean_trip(delivery_fit):
    """That is an interval for the average time of a whole 1 km trip. An *extra* kilometre adds only
    the slope, so use its interval."""
    return delivery_fit.get_prediction({"distance_km": [1]}).conf_int()[0]


@pace_range.mistake
def interval_for_one_trip(delivery_fit):
    """That is an interval for the whole time of one 1 km trip. An *extra* kilometre adds only the
    slope, so use its interval."""
    return delivery_fit.get_prediction({"distance_km": [1]}).conf_int(obs=True)[0]


# promised_minutes ---------------------------------------------------------------------------------

AT_ORDER = "delivery_fit.get_prediction(order)"

promised_minutes.knows(
    intervals.ends(
        asked="upper end",
        interval=f"{AT_ORDER}.conf_int(obs=True)[0]",
        estimate="delivery_fit.predict(order)[0]",
        credit={"gave_lower_end": 0.5},
        say={
            "gave_lower_end": "That is the lower end. Almost every parcel would break that promise.",
            "gave_the_middle": "That is the forecast. About half of the parcels would arrive "
            "after it.",
        },
    ),
    intervals.for_one_case(
        prediction=AT_ORDER, fit="delivery_fit", x="order_km", case="trip", then="value[1]"
    ),
    intervals.levels(
        at=f"lambda alpha: {AT_ORDER}.conf_int(True, alpha)[0, 1]", credit={"doubled_alpha": 0.5}
    ),
    forecasts.used_other_case(
        {"order_km": "trip_km"},
        used="the 7 km trip of the earlier exercise",
        wanted="this customer",
        credit=0.5,
    ),
    forecasts.forecast_old_rows(
        "delivery_fit.get_prediction().conf_int(obs=True)[0, 1]",
        used="the first row of `deliveries`",
        method="get_prediction",
        wanted="this order",
    ),
)


@promised_minutes.mistake
def lower_end_for_average(delivery_fit, order):
    """That is the lower end for the *average* trip. You need the upper end for one parcel."""
    return delivery_fit.get_prediction(order).conf_int()[0, 0]
