"""The wrong routes to the exercises of 03_parsimony.py."""

from labkit.mistakes import (
    comparisons,
    errors,
    fits,
    folds,
    forecasts,
    formulas,
    inputs,
    interactions,
    rows,
    selection,
)


def rmse(misses):
    return np.sqrt(np.mean(misses**2))


def training_rows(stores):
    """The lesson's training set, for an exercise that comes before the split."""
    return train_test_split(stores, test_size=0.25, random_state=1)[0]


# vendor_harm --------------------------------------------------------------------------------------

vendor_harm.knows(
    comparisons.score_gaps(
        first="vendor_rmse",
        second="shares_rmse",
        score="test RMSE",
        of_first="`vendor_trained`",
        of_second="`shares_trained`",
    ),
    comparisons.rmse_gaps(first="vendor_misses", second="shares_misses"),
    rows.scored_training_rows("rmse(vendor_trained.resid) - rmse(shares_trained.resid)"),
    rows.scored_training_rows(
        "vendor_rmse - rmse(shares_trained.resid)",
        say="You subtracted the *training* RMSE of `shares_trained`. Score both on the test set.",
    ),
    rows.never_split(
        "rmse(vendor_fit.resid) - rmse(shares_fit.resid)",
        say="You used the residuals of the models fitted to every row. Score the two trained ones.",
    ),
    rows.fitted_to_all_rows(
        {"vendor_trained": "vendor_fit", "shares_trained": "shares_fit"},
        say="You used the models fitted to every row, which have seen the test set.",
    ),
    rows.fitted_to_all_rows(
        {"shares_trained": "shares_fit"},
        say="You used `shares_fit`, which has seen the test set. Use `shares_trained`.",
    ),
    rows.fitted_to_all_rows(
        {"vendor_trained": "vendor_fit"},
        say="You used `vendor_fit`, which has seen the test set. Use `vendor_trained`.",
    ),
    rows.scored_all_rows({"store_test": "stores"}, wanted="`store_test`"),
    rows.fitted_to_test_rows(
        "rmse(fit_revenue(shares + indicators, store_test).resid)"
        " - rmse(fit_revenue(shares, store_test).resid)"
    ),
)


@vendor_harm.mistake
def vendor_test_minus_training(vendor_rmse, vendor_trained):
    """That is the vendor's test RMSE minus its training RMSE. Compare the two models."""
    return vendor_rmse - rmse(vendor_trained.resid)


@vendor_harm.mistake
def compared_the_forecasts(vendor_misses, shares_misses):
    """You compared one model's forecasts with the other's. Compare each with the actual revenue."""
    return rmse(vendor_misses - shares_misses)


@vendor_harm.mistake
def summed_the_squares(vendor_harm, store_test):
    """You summed the squares. Take their mean before the root."""
    return vendor_harm * np.sqrt(len(store_test))


# adjusted_r2 --------------------------------------------------------------------------------------

adjusted_r2.knows(
    inputs.left_out_brackets({"(n - k - 1)": "n - k - 1"}, around="the whole denominator"),
    inputs.left_out_brackets({"(n - 1)": "n - 1"}, around="`n - 1`"),
    inputs.left_out_brackets({"(1 - r2)": "1 - r2"}, around="`1 - r2`"),
    inputs.left_out_brackets(
        {"(n - 1) / (n - k - 1)": "n - 1 / n - k - 1"}, around="`n - 1` and round `n - k - 1`"
    ),
)


@adjusted_r2.mistake
def left_intercept_uncounted(r2, n, k):
    """You divided by n - k. The intercept uses up one more degree of freedom."""
    return 1 - (1 - r2) * (n - 1) / (n - k)


@adjusted_r2.mistake
def counted_intercept_twice(r2, n, k):
    """You counted the intercept twice. k is the slopes, and the formula's - 1 is the intercept."""
    return 1 - (1 - r2) * (n - 1) / (n - k - 2)


@adjusted_r2.mistake
def gave_adjusted_share_left(r2, n, k):
    """That is the adjusted share of the error that is left. One step remains."""
    return (1 - r2) * (n - 1) / (n - k - 1)


@adjusted_r2.mistake
def inflated_r_squared(r2, n, k):
    """You scaled R² itself. The fraction multiplies the share that is *left*."""
    return r2 * (n - 1) / (n - k - 1)


@adjusted_r2.mistake
def took_r_squared_for_r(r2, n, k):
    """You squared R², which is squared already."""
    return 1 - (1 - r2**2) * (n - 1) / (n - k - 1)


@adjusted_r2.mistake
def fraction_upside_down(r2, n, k):
    """Your fraction is upside down, so it rewards extra slopes."""
    return 1 - (1 - r2) * (n - k - 1) / (n - 1)


@adjusted_r2.mistake
def n_on_top(r2, n, k):
    """You have n on top of the fraction. The baseline has a coefficient too: its mean."""
    return 1 - (1 - r2) * n / (n - k - 1)


@adjusted_r2.mistake
def intercept_added_back(r2, n, k):
    """You divided by n - k + 1. The intercept is one more coefficient to *subtract*."""
    return 1 - (1 - r2) * (n - 1) / (n - k + 1)


@adjusted_r2.mistake
def r2_as_share_left(r2, n, k):
    """You used R² where the formula has the share that is left, 1 - R²."""
    return 1 - r2 * (n - 1) / (n - k - 1)


@adjusted_r2.mistake
def swapped_n_and_k(r2, n, k):
    """`n` and `k` have changed places. The rows come first, and then the slopes."""
    return 1 - (1 - r2) * (k - 1) / (k - n - 1)


# vendor_p -----------------------------------------------------------------------------------------

BOTH_TRAINED = {
    "vendor_fit": "fit_revenue(shares + indicators, training_rows(stores))",
    "shares_fit": "fit_revenue(shares, training_rows(stores))",
}
ON_TRAINING_ROWS = inputs.used_other_model(
    BOTH_TRAINED,
    used="the models fitted to the training set",
    wanted="the two that were fitted to every row",
)

vendor_p.knows(
    comparisons.nested_tests(big="vendor_fit", small="shares_fit", asked="the p-value"),
    ON_TRAINING_ROWS,
    inputs.used_other_model(
        {"shares_fit": "lean_fit"},
        used="a small model that lacks lottery, so the test covers lottery too",
        wanted="`shares_fit`",
    ),
    inputs.used_other_model(
        {"vendor_fit": 'fit_revenue([*lean_terms, "region"], stores)', "shares_fit": "lean_fit"},
        used="the test for the regions",
        wanted="the vendor's model",
    ),
    comparisons.tested_terms_alone(
        "fit_revenue(indicators, stores).f_pvalue", terms="the indicators", small="the shares"
    ),
)


@vendor_p.mistake
def swapped_the_models(shares_fit, vendor_fit):
    """You get `nan` when the two models change places. Call the method on the *big* one."""
    return shares_fit.compare_f_test(vendor_fit)[1]


@vendor_p.mistake
def took_smallest_t_test(vendor_fit, indicators):
    """That is the best of the separate t tests. Among so many, one is bound to look good."""
    return vendor_fit.pvalues[indicators].min()


@vendor_p.mistake
def averaged_the_t_tests(vendor_fit, indicators):
    """That is the mean of the separate p-values. A group needs one test of its own."""
    return vendor_fit.pvalues[indicators].mean()


# temperature_vif ----------------------------------------------------------------------------------

temperature_vif.knows(
    selection.vifs(
        overlap="overlap",
        outcome='bikes["rentals"]',
        twin='bikes["feels_like"]',
        predictor="`temperature`",
        like="`feels_like`",
    ),
    selection.gave_vif_of_other_predictor(
        {"temperature ~ feels_like": "feels_like ~ temperature"},
        used="`feels_like`",
        wanted="`temperature`",
    ),
    formulas.left_out_predictor(
        {"feels_like + ": ""},
        term="`feels_like`",
        then="Forecast `temperature` from all three other readings.",
    ),
    inputs.used_other_statistic(
        {"overlap.rsquared": 'bikes["temperature"].corr(bikes["feels_like"])'},
        say="You used the correlation with `feels_like`. Use the R² from all three other readings.",
    ),
    formulas.used_other_outcome(
        '1 / (1 - bikes["rentals"].corr(bikes["temperature"]) ** 2)',
        say="You used an R² for rentals. A VIF is about the predictors only: forecast "
        "`temperature`.",
    ),
)


@temperature_vif.mistake
def divided_by_r2(overlap):
    """You divided by R². Divide by the share that is left."""
    return 1 / overlap.rsquared


# mended_rmse --------------------------------------------------------------------------------------

mended_rmse.knows(
    folds.chose_on_test_rows(
        {"backward(store_train": "backward(stores"},
        say="That is your colleague's result. One step still learns from the test rows: which?",
    ),
    folds.chose_on_test_rows(
        {"backward(store_train": "backward(store_test"},
        say="You selected the predictors on the test set, which must take no part in the choice.",
    ),
    rows.fitted_to_all_rows({"fair_terms, store_train": "fair_terms, stores"}),
    rows.scored_training_rows("rmse(fair_fit.resid)"),
    selection.left_out_candidates(
        {"shares + indicators": "shares"},
        say="That is the score of the three shares alone. Offer the indicators to the selection too.",
    ),
    selection.left_out_candidates(
        {"shares + indicators": "indicators"},
        say="You offered only the indicators. Keep the four shares among the candidates.",
    ),
    errors.error_measures(
        actual='store_test["total_revenue"]', forecast="fair_fit.predict(store_test)"
    ),
)


@mended_rmse.mistake
def skipped_the_selection(vendor_trained, store_test):
    """That is the model with every candidate. Keep the selection step, and make it fair."""
    return rmse(store_test["total_revenue"] - vendor_trained.predict(store_test))


# youtube_slope ------------------------------------------------------------------------------------

youtube_slope.knows(
    interactions.interaction_slopes(
        own='synergy_fit.params["youtube"]',
        other='synergy_fit.params["facebook"]',
        product='synergy_fit.params["youtube:facebook"]',
        intercept='synergy_fit.params["Intercept"]',
        at="facebook_budget",
        predictor="`youtube`",
        partner="`facebook`",
    ),
    inputs.used_other_model(
        'plane_fit.params["youtube"]',
        used="the plane, whose slope is the same at every Facebook budget",
        wanted="`synergy_fit`",
    ),
    fits.mixed_two_models(
        {'synergy_fit.params["youtube"]': 'plane_fit.params["youtube"]'},
        part="YouTube's own slope",
        used="the plane",
        wanted="`synergy_fit`",
    ),
    forecasts.entered_other_units(
        {"facebook_budget": "facebook_budget * 1000"},
        used="dollars",
        wanted="budgets in thousands of dollars",
    ),
    forecasts.gave_one_forecast(
        'synergy_fit.predict({"youtube": [1], "facebook": [facebook_budget]})[0]',
        used="`youtube` = 1",
        wanted="a slope, which is the gap between two forecasts",
    ),
    fits.read_other_row(
        {"youtube:facebook": "facebook"},
        say="You multiplied Facebook's own coefficient by its budget. Use the product's "
        "coefficient.",
    ),
)


@youtube_slope.mistake
def scaled_the_wrong_term(synergy_fit, facebook_budget):
    """You multiplied the wrong coefficient by the budget. It is the product that contains
    Facebook."""
    return synergy_fit.params["youtube"] * facebook_budget + synergy_fit.params["youtube:facebook"]


@youtube_slope.mistake
def youtube_times_budget(synergy_fit, facebook_budget):
    """You multiplied YouTube's own coefficient by Facebook's budget. Use the product's
    coefficient."""
    return synergy_fit.params["youtube"] * facebook_budget


@youtube_slope.mistake
def added_facebook_coefficient(youtube_slope, synergy_fit):
    """Facebook's own coefficient is no part of YouTube's slope. Leave it out."""
    return youtube_slope + synergy_fit.params["facebook"]


# residual_plot ------------------------------------------------------------------------------------

DAYS = {"held_out": "the test days", "wanted": "`past_days`"}

residual_plot.knows(
    rows.fitted_to_all_rows({"past_days": "bikes"}, **DAYS),
    inputs.used_other_column(
        {"straight_fit.resid": 'past_days["rentals"]'},
        say="You plotted the rentals themselves. Plot the model's residuals.",
    ),
    inputs.used_other_column(
        {"straight_fit.resid": "straight_fit.fittedvalues"},
        say="You plotted the forecasts. A residual is the actual value minus the forecast.",
    ),
    inputs.used_other_column(
        {'past_days["temperature"]': "straight_fit.fittedvalues"},
        say="You have the forecasts along the bottom. Put `temperature` there.",
    ),
    formulas.left_out_predictor({" + humidity + wind_speed": ""}, term="the humidity and the wind"),
)

# peak_temperature ---------------------------------------------------------------------------------

NO_SQUARE = {" + I(temperature**2)": ""}

peak_temperature.knows(
    rows.fitted_to_all_rows({"past_days": "bikes"}, **DAYS),
    formulas.left_out_predictor(
        {" + humidity + wind_speed": ""},
        term="the humidity and the wind",
        then="That is the peak of the curve with temperature alone.",
    ),
    formulas.left_out_predictor({" + wind_speed": ""}, term="the wind"),
    formulas.left_out_predictor({" + humidity": ""}, term="the humidity"),
)


@peak_temperature.mistake
def left_out_the_two(peak_temperature):
    """You divided by the square's coefficient alone. Look at the bottom of the formula again."""
    return 2 * peak_temperature


# later_rmse ---------------------------------------------------------------------------------------

later_rmse.knows(
    errors.error_measures(actual='later_days["rentals"]', forecast="final_fit.predict(later_days)"),
    rows.scored_training_rows("rmse(final_fit.resid)", wanted="`later_days`"),
    inputs.used_other_model(
        {"chosen, data": "base, data"},
        used="the model that you began with",
        wanted="a new fit, with the columns that improved BIC",
    ),
    formulas.added_a_predictor(
        {"chosen, data": 'chosen + " + weekday", data'},
        {"wider.bic < base_bic": "wider.bic > base_bic"},
        say="You added a column that *raised* BIC. Lower is better.",
    ),
    formulas.left_out_predictor(
        {'"weather", ': ""}, term="a column that improves BIC", then="You added only the season."
    ),
    formulas.left_out_predictor(
        {'"season", ': ""}, term="a column that improves BIC", then="You added only the weather."
    ),
    formulas.left_out_predictor(NO_SQUARE, term="the square", then="It needs `I()` around it."),
    rows.fitted_to_all_rows({"chosen, data=past_days": "chosen, data=bikes"}, **DAYS),
    rows.fitted_to_test_rows({"chosen, data=past_days": "chosen, data=later_days"}, **DAYS),
    rows.scored_all_rows({"later_days": "bikes"}, wanted="`later_days`"),
)
