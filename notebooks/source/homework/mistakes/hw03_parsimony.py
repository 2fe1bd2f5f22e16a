"""The wrong routes to the exercises of hw03_parsimony.py."""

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

ALL_DAYS = {"train": "pd.concat([train, test])"}
TEST_DAYS = {"train": "test"}
DAYS = {"held_out": "the test days", "wanted": "`train`"}
WRONG_DAYS = [
    rows.fitted_to_all_rows(ALL_DAYS, **DAYS),
    rows.fitted_to_test_rows(TEST_DAYS, **DAYS),
]


def fit_bookings(terms, days):
    return smf.ols("bookings ~ " + " + ".join(terms), data=days).fit()


def rmse_of(fit, days):
    return np.sqrt(np.mean((days["bookings"] - fit.predict(days)) ** 2))


# big_fit ------------------------------------------------------------------------------------------

big_fit.knows(
    *WRONG_DAYS,
    formulas.no_intercept({"bookings ~ ": "bookings ~ 0 + "}),
    formulas.swapped_sides(
        {"bookings ~ ": "searches ~ ", "feeds": '[*feeds[1:], "bookings"]'},
        say="Your model forecasts `searches`. The outcome, `bookings`, goes on the left of `~`.",
    ),
    formulas.left_out_predictor(
        {"feeds": "feeds[2:]"},
        term="`searches` and `discount`",
        then="The big model has all seven feeds.",
    ),
)

# adjusted_gain ------------------------------------------------------------------------------------

WRONG_SMALL_MODEL = [
    comparisons.compared_different_rows(ALL_DAYS, model="the small model", used="all the days"),
    comparisons.compared_different_rows(TEST_DAYS, model="the small model", used="the test days"),
    formulas.joined_with_stars(
        {"searches + discount": "searches * discount"},
        say="Your small model has an interaction. Join its two feeds with `+`.",
    ),
]

adjusted_gain.knows(
    comparisons.score_gaps(
        first="big_fit.rsquared_adj",
        second="small_fit.rsquared_adj",
        score="adjusted R²",
        credit={"subtracted_backwards": 0.5},
    ),
    comparisons.compared_other_scores(
        "big_fit.rsquared - small_fit.rsquared",
        "big_fit.rsquared_adj - small_fit.rsquared",
        "big_fit.rsquared - small_fit.rsquared_adj",
        used="a plain R², which charges nothing for extra terms",
        wanted="`.rsquared_adj` on both sides",
    ),
    *WRONG_SMALL_MODEL,
    formulas.left_out_predictor(
        {" + discount": ""}, term="`discount`", then="The small model has two feeds."
    ),
)

# criteria_gaps ------------------------------------------------------------------------------------

criteria_gaps.knows(
    comparisons.score_gaps(
        first=["big_fit.aic", "big_fit.bic"],
        second=["small_fit.aic", "small_fit.bic"],
        score="AIC and BIC",
        credit={"subtracted_backwards": 0.5},
    ),
    # Slips in the BIC gap alone, and then slips in both gaps.
    comparisons.criterion_gaps(
        big="big_fit",
        small="small_fit",
        then="[criteria_gaps[0], value]",
        say={
            "gave_aic_gap": "The AIC gap is right, and you gave it twice. The second uses `.bic`.",
            "subtracted_aic_from_bic": "The AIC gap is right. For the second, you subtracted an AIC from a BIC.",
        },
    ),
    comparisons.criterion_gaps(
        big="big_fit",
        small="small_fit",
        fee=["2.0", "np.log(len(train))"],
    ),
    *WRONG_SMALL_MODEL,
)


@criteria_gaps.mistake
def gaps_within_each_model(big_fit, small_fit):
    """You compared each model's AIC with its own BIC. Compare the models, one criterion at a
    time."""
    return [fit.aic - fit.bic for fit in (big_fit, small_fit)]


# extra_feeds_f ------------------------------------------------------------------------------------

FOR_ONE_SLOPE = "extra_feeds_f * (big_fit.df_model - small_fit.df_model)"

extra_feeds_f.knows(
    comparisons.nested_tests(
        big="big_fit", small="small_fit", credit={"gave_p_value": 0.5, "gave_whole_result": 0.5}
    ),
    comparisons.miscounted_extra_slopes(f"{FOR_ONE_SLOPE} / 3", used="3, as in the lesson"),
    comparisons.miscounted_extra_slopes(
        f"{FOR_ONE_SLOPE} / 4", used="4, but no numeric feed is a reference level"
    ),
    comparisons.tested_terms_alone("fit_bookings(feeds[2:], train).fvalue", terms="the five feeds"),
)


@extra_feeds_f.mistake
def gave_small_overall_f(small_fit):
    """That F compares the small model with the baseline. Compare it with the big model."""
    return small_fit.fvalue


@extra_feeds_f.mistake
def subtracted_overall_fs(big_fit, small_fit):
    """You subtracted the two overall F statistics. The nested test compares the SSEs."""
    return big_fit.fvalue - small_fit.fvalue


@extra_feeds_f.mistake
def forgot_degrees_of_freedom(big_fit, extra_feeds_f):
    """You divided by the big model's whole SSE. Divide that by its degrees of freedom first."""
    return extra_feeds_f / big_fit.df_resid


# By hand, q is counted from the question, whatever terms the student's big model has.
extra_feeds_f.also("(small_fit.ssr - big_fit.ssr) / len(feeds[2:]) / big_fit.mse_resid")

# searches_vif -------------------------------------------------------------------------------------

searches_vif.knows(
    selection.vifs(
        overlap="overlap",
        outcome='train["bookings"]',
        twin='train["page_views"]',
        predictor="`searches`",
        like="`page_views`",
        credit={"stopped_at_r_squared": 0.5, "used_adjusted_r_squared": 0.5},
    ),
    formulas.left_out_predictor(
        {"others": '"discount"'},
        term="five feeds",
        then="You used `discount` alone. Forecast `searches` from all six other feeds.",
    ),
    selection.gave_vif_of_other_predictor(
        {"searches": "discount", "discount": "searches"}, used="`discount`", wanted="`searches`"
    ),
    selection.gave_vif_of_other_predictor(
        {"searches": "page_views", "page_views": "searches"},
        used="`page_views`",
        wanted="`searches`",
    ),
    rows.used_other_rows(ALL_DAYS, used="all the days", wanted="`train`", credit=0.5),
)


@searches_vif.mistake
def used_r_for_r2(train):
    """You used the correlation with `page_views`. Use the R² from all six other feeds."""
    return 1 / (1 - train["searches"].corr(train["page_views"]))


# survivors ----------------------------------------------------------------------------------------

survivors.knows(
    selection.selections(kept="survivors", candidates="feeds"),
    folds.chose_on_test_rows(
        TEST_DAYS, say="You selected on the test days, which must have no say in the choice."
    ),
    selection.left_out_candidates(
        {"feeds": "feeds[2:]"}, used="the five extra feeds", wanted="all seven"
    ),
    inputs.used_other_model(
        "set(feeds[:2])",
        used="the small model",
        wanted="the selection, starting from all seven feeds",
    ),
)

# joint_fit ----------------------------------------------------------------------------------------

JOINT = "searches * discount"

joint_fit.knows(
    formulas.left_out_plain_term(
        {JOINT: "searches:discount"},
        say="You have only the product. Keep both plain terms beside it.",
    ),
    formulas.left_out_plain_term({JOINT: "searches + searches:discount"}, term="`discount`"),
    formulas.left_out_interaction({JOINT: "searches + discount"}),
    *WRONG_DAYS,
    inputs.used_other_model(
        'fit_bookings([*feeds, "searches:discount"], train)',
        used="adding the interaction to the big model",
        wanted="the small one",
    ),
    formulas.used_other_predictor({"searches": "page_views"}),
)

# discount_gain ------------------------------------------------------------------------------------


def forecast_at(fit, searches, discount):
    return fit.predict({"searches": [searches], "discount": [discount]})[0]


BEFORE = "forecast_at(joint_fit, day_searches, old_discount)"
AFTER = "forecast_at(joint_fit, day_searches, new_discount)"
SAME_EVERY_DAY = "where the slope is the same every day"

discount_gain.knows(
    fits.steps(
        slope="slope",
        start="old_discount",
        end="new_discount",
        unit="one point of discount",
        credit={"gave_whole_slope": 0.5},
    ),
    interactions.interaction_slopes(
        own='joint_fit.params["discount"]',
        other='joint_fit.params["searches"]',
        product='joint_fit.params["searches:discount"]',
        at="day_searches",
        then="rise * value",
        predictor="`discount`",
        partner="`searches`",
    ),
    forecasts.gave_one_forecast(AFTER, used="the new discount", wanted="the rise from the old one"),
    forecasts.gave_one_forecast(BEFORE, used="the old discount", wanted="the rise to the new one"),
    forecasts.entered_other_units(
        {"day_searches": "day_searches * 1000"},
        used="single searches",
        wanted="thousands of searches",
    ),
    inputs.used_other_model(
        'rise * big_fit.params["discount"]',
        used=f"`big_fit`, {SAME_EVERY_DAY}",
        wanted="`joint_fit`",
    ),
    inputs.used_other_model(
        'rise * fit_bookings(feeds[:2], train).params["discount"]',
        used=f"the small model, {SAME_EVERY_DAY}",
        wanted="`joint_fit`",
    ),
)
discount_gain.also(f"{AFTER} - {BEFORE}")


@discount_gain.mistake
def forecast_at_the_gap(joint_fit, day_searches, rise):
    """That is the forecast with the rise as its discount. The other terms drop out of a gap."""
    return forecast_at(joint_fit, day_searches, rise)


@discount_gain.mistake
def scaled_only_own_part(joint_fit, day_searches, rise):
    """The product's part is for a step of one. Multiply the whole slope by the step."""
    return joint_fit.params[["discount", "searches:discount"]] @ [rise, day_searches]


@discount_gain.mistake
def scaled_only_the_product(joint_fit, day_searches, rise):
    """The discount's own part is for a step of one. Multiply the whole slope by the step."""
    return joint_fit.params[["discount", "searches:discount"]] @ [1, rise * day_searches]


# rmse_pair ----------------------------------------------------------------------------------------

SMALL_RMSE = "rmse_of(fit_bookings(feeds[:2], train), test)"

rmse_pair.knows(
    errors.error_measures(
        actual='test["bookings"]',
        forecast=["big_fit.predict(test)", "joint_fit.predict(test)"],
        credit={"gave_mse": 0.5},
        without=["never_averaged"],
    ),
    rows.scored_training_rows({"test": "train"}, wanted="the test days"),
    rows.scored_all_rows({"test": "pd.concat([train, test])"}, wanted="`test`"),
    inputs.used_other_model(
        "[rmse_pair[0]] * 2", used="`big_fit` both times", wanted="`joint_fit` for the second RMSE"
    ),
    inputs.used_other_model(
        f"[{SMALL_RMSE}, rmse_pair[1]]",
        used="the small model",
        wanted="`big_fit` for the first RMSE",
    ),
    inputs.used_other_model(
        f"[rmse_pair[0], {SMALL_RMSE}]",
        used="the small model, with no interaction",
        wanted="`joint_fit` for the second RMSE",
    ),
    rows.fitted_to_test_rows(
        "[rmse_of(smf.ols(f.model.formula, test).fit(), test) for f in (big_fit, joint_fit)]",
        **DAYS,
    ),
)


@rmse_pair.mistake
def gave_residual_errors(big_fit, joint_fit):
    """Those are residual standard errors, from the training days. Forecast the test days."""
    return [np.sqrt(fit.mse_resid) for fit in (big_fit, joint_fit)]
