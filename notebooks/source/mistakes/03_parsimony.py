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


# juice_gaps ---------------------------------------------------------------------------------------

juice_gaps.knows(
    comparisons.score_gaps(
        first=["smaller_fit.aic", "smaller_fit.bic"],
        second=["lean_fit.aic", "lean_fit.bic"],
        score="AIC and BIC",
        of_first="your model",
        of_second="`lean_fit`",
    ),
    comparisons.compared_different_rows(
        {"terms, store_train": "terms, stores"}, model="your model", used="all of `stores`"
    ),
    inputs.used_other_model({"lean_fit": "shares_fit"}, used="`shares_fit`", wanted="`lean_fit`"),
    formulas.added_a_predictor(
        {"terms, store_train": 'terms + ["lottery_share"], store_train'},
        say="Your model still has lottery. Start from the three shares of `lean_fit`.",
    ),
    formulas.left_out_predictor(
        {"terms, store_train": "terms[:1], store_train"}, term="the cold drinks"
    ),
)


@juice_gaps.mistake
def dropped_cold_drinks(store_train, lean_terms, lean_fit, fit_revenue):
    """You dropped the cold drinks. The manager asked about juice."""
    fit = fit_revenue(lean_terms[:2], store_train)
    return [fit.aic - lean_fit.aic, fit.bic - lean_fit.bic]


# region_f_value -----------------------------------------------------------------------------------

region_f_value.knows(
    comparisons.nested_tests(big="region_fit", small="lean_fit", asked="F"),
    inputs.used_other_model(
        'fit_revenue([*shares, "region"], store_train).compare_f_test(shares_fit)[0]',
        used="models that still have lottery",
        wanted="the three shares of `lean_terms`",
    ),
    rows.fitted_to_all_rows(
        'fit_revenue([*lean_terms, "region"], stores)'
        ".compare_f_test(fit_revenue(lean_terms, stores))[0]"
    ),
)


@region_f_value.mistake
def one_slope_for_each_level(region_f_value):
    """You divided by 4. The reference level has no dummy, so count the extra slopes again."""
    return region_f_value * 3 / 4


# region_slopes_p ----------------------------------------------------------------------------------

region_slopes_p.knows(
    comparisons.nested_tests(big="big_fit", small="small_fit", asked="the p-value"),
    inputs.used_other_model(
        "big_fit.compare_f_test(lean_fit)[1]",
        used="a small model without `region`, so the test covers its dummies too",
        wanted="one that lacks only the products",
    ),
    formulas.left_out_interaction(
        "small_fit.compare_f_test(lean_fit)[1]",
        say="That tests whether the regions differ in level. To let the *slope* differ, add a product.",
    ),
    formulas.left_out_plain_term(
        {'lean_terms + ["region"]': "lean_terms"},
        say="You have the products without `region` itself. Keep both main effects in both models.",
    ),
    formulas.left_out_predictor({"lean_terms": '["fuel_share"]'}, term="juice and cold drinks"),
    rows.fitted_to_all_rows({"store_train": "stores"}),
)


@region_slopes_p.mistake
def took_smallest_t_test(big_fit):
    """That is the t test of one product. A group of terms needs one test of its own."""
    return big_fit.pvalues.filter(like=":").min()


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
def skipped_the_selection(vendor_fit, store_test):
    """That is the model with every candidate. Keep the selection step, and make it fair."""
    return rmse(store_test["total_revenue"] - vendor_fit.predict(store_test))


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
    formulas.left_out_predictor(
        {" + I(temperature**2)": ""}, term="the square", then="It needs `I()` around it."
    ),
    rows.fitted_to_all_rows({"chosen, data=past_days": "chosen, data=bikes"}, **DAYS),
    rows.fitted_to_test_rows({"chosen, data=past_days": "chosen, data=later_days"}, **DAYS),
    rows.scored_all_rows({"later_days": "bikes"}, wanted="`later_days`"),
)
