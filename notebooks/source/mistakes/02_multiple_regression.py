"""The wrong routes to the exercises of 02_multiple_regression.py."""

from labkit.mistakes import comparisons, errors, fits, forecasts, formulas, inputs, rows


def ols(formula, table):
    return smf.ols(formula, data=table).fit()


# plan_by_hand -------------------------------------------------------------------------------------

YOUTUBE, FACEBOOK = 'plan["youtube"]', 'plan["facebook"]'

plan_by_hand.knows(
    forecasts.by_hand(params="b", case=f'{{"youtube": {YOUTUBE}, "facebook": {FACEBOOK}}}'),
    forecasts.swapped_values({YOUTUBE: FACEBOOK, FACEBOOK: YOUTUBE}, values="The budgets"),
    forecasts.left_out_a_term({FACEBOOK: "0"}, term="Facebook"),
    forecasts.left_out_a_term({YOUTUBE: "0"}, term="YouTube"),
    forecasts.entered_other_units(
        {YOUTUBE: f"1000 * {YOUTUBE}", FACEBOOK: f"1000 * {FACEBOOK}"},
        used="dollars",
        wanted="budgets in thousands of dollars",
    ),
    inputs.used_other_number(
        {FACEBOOK: 'plan["newspaper"]'}, used="the newspaper's budget", what="Facebook's"
    ),
    fits.read_other_row(
        {'b["facebook"]': 'b["youtube"]'},
        say="You used YouTube's slope for both budgets. Each channel has its own.",
    ),
    fits.mixed_two_models(
        {'b["Intercept"]': 'ols("sales ~ newspaper", ads).params["Intercept"]'},
        part="the intercept",
        used="the newspaper's line",
        wanted="`plane_fit`",
    ),
    fits.mixed_two_models(
        {f'b["{c}"]': f'ols("sales ~ {c}", ads).params["{c}"]' for c in ["youtube", "facebook"]},
        part="the slopes",
        used="the separate lines",
        wanted="`plane_fit`",
    ),
    fits.picked_by_position(
        f"b @ [{YOUTUBE}, {FACEBOOK}, 0]",
        say="You multiplied the intercept by a budget. Pick each coefficient by its name.",
    ),
)


@plan_by_hand.mistake
def intercept_twice(plan_by_hand, b):
    """You counted the intercept once for each channel. A forecast contains it once."""
    return plan_by_hand + b["Intercept"]


# print_slopes -------------------------------------------------------------------------------------


@print_slopes.mistake
def read_the_online_slopes(with_youtube, with_facebook):
    """Those are the slopes of YouTube and Facebook. Take the newspaper's slope from each model."""
    return [with_youtube.params["youtube"], with_facebook.params["facebook"]]


@print_slopes.mistake
def kept_youtube_in_second(ads, with_youtube):
    """Your second slope holds both online budgets fixed. Leave `youtube` out of that model."""
    all_three = ols("sales ~ newspaper + youtube + facebook", ads)
    return [with_youtube.params["newspaper"], all_three.params["newspaper"]]


@print_slopes.mistake
def joined_with_stars(ads):
    """A `*` in a formula adds an extra term. Join the predictors with `+`."""
    online = ["youtube", "facebook"]
    return [ols(f"sales ~ newspaper * {c}", ads).params["newspaper"] for c in online]


# bill_interval ------------------------------------------------------------------------------------


@bill_interval.mistake
def left_out_the_flipper(penguins):
    """That is bill length's simple slope. Put `flipper_length_mm` in the model too."""
    alone = ols("body_mass_g ~ bill_length_mm", penguins)
    return [alone.params["bill_length_mm"], *alone.conf_int().loc["bill_length_mm"]]


@bill_interval.mistake
def read_the_flipper_row(mass_fit):
    """Those numbers are in the flipper's row. Read the row for `bill_length_mm`."""
    return [mass_fit.params["flipper_length_mm"], *mass_fit.conf_int().loc["flipper_length_mm"]]


@bill_interval.mistake
def one_standard_error(mass_fit):
    """Your interval reaches one standard error each way. Read the summary's last two columns."""
    slope, error = mass_fit.params["bill_length_mm"], mass_fit.bse["bill_length_mm"]
    return [slope, slope - error, slope + error]


# male_gap -----------------------------------------------------------------------------------------

male_gap.knows(
    fits.used_simple_slope(
        {"flipper_length_mm + ": ""},
        say="That is the gap between all males and all females. Hold flipper length fixed.",
    ),
    fits.read_other_row(
        'sex_fit.params["flipper_length_mm"]', used="the flipper", wanted="the dummy for males"
    ),
    inputs.used_other_model(
        {" + sex": " + sex + species"},
        used="a model that also holds species fixed",
        wanted="flipper length and sex only",
    ),
)


# plane_test_rmse ----------------------------------------------------------------------------------

plane_test_rmse.knows(
    rows.scored_training_rows({"ads_test": "ads_train"}),
    rows.scored_all_rows({"ads_test": "ads"}, wanted="`ads_test`"),
    rows.fitted_to_all_rows(
        {"trained_fit": "plane_fit"},
        say="You used `plane_fit`, which was fitted to every row, the test rows included.",
    ),
    rows.never_split(
        {"trained_fit": "plane_fit", "ads_test": "ads"},
        say="That is the RMSE of `plane_fit` on its own rows. Score `trained_fit` on the test set.",
    ),
    rows.fitted_to_test_rows({"trained_fit": "ols(trained_fit.model.formula, ads_test)"}),
    errors.error_measures(
        actual='ads_test["sales"]',
        forecast="trained_fit.predict(ads_test)",
        all_rows="len(ads)",
        baseline='ads_train["sales"].mean()',
    ),
    errors.fit_errors(
        fit="trained_fit",
        say={
            "gave_residual_standard_error": "That is statsmodels' residual standard error, from "
            "the training rows. Forecast the test rows."
        },
    ),
)


@plane_test_rmse.mistake
def rows_did_not_match():
    """You got `nan`: the sales and the forecasts belong to different rows. Use
    `predict(ads_test)`."""
    return np.nan


# grams_saved --------------------------------------------------------------------------------------

LINE, BOTH = '"body_mass_g ~ flipper_length_mm"', '"body_mass_g ~ flipper_length_mm + species"'

grams_saved.knows(
    comparisons.score_gaps(
        first="tape_rmse",
        second="both_rmse",
        score="RMSE",
        of_first="the flipper-only line",
        of_second="the model with species",
    ),
    comparisons.rmse_gaps(first="tape_misses", second="both_misses"),
    rows.scored_training_rows({"bird_test": "bird_train"}, wanted="the test rows for both models"),
    rows.scored_training_rows(
        {"tape_misses": "tape_fit.resid"},
        {"both_misses": "both_fit.resid"},
        say="You scored one model on the training set, where `.resid` comes from. Score both on the test set.",
    ),
    rows.scored_all_rows({"bird_test": "penguins"}),
    rows.fitted_to_all_rows(
        {"bird_train": "penguins"},
        say="If you rounded to a whole number, give one decimal place. Otherwise, check that you "
        "fitted both models to the training set only.",
    ),
    rows.fitted_to_all_rows(
        {"tape_fit": f"ols({LINE}, penguins)"},
        {"both_fit": f"ols({BOTH}, penguins)"},
        say="You fitted to all the birds, the test rows included. Both models get only the training set.",
    ),
    rows.fitted_to_test_rows(
        {"bird_train": "bird_test"},
        {"tape_fit": f"ols({LINE}, bird_test)"},
        {"both_fit": f"ols({BOTH}, bird_test)"},
        say="You fitted to the test set, so a model saw the answers. Fit both to the training set.",
    ),
    rows.never_split({"bird_train": "penguins", "bird_test": "penguins"}),
    rows.another_test_size({"test_size=0.25": "test_size=0.2"}),
    rows.another_seed({"random_state=1": "random_state=42"}, {"random_state=1": "random_state=0"}),
    formulas.left_out_predictor(
        {"flipper_length_mm + ": ""},
        say="Your second model has only the species. Keep the flipper in it too.",
    ),
    formulas.joined_with_stars({" + species": " * species"}),
    formulas.no_predictor(
        {"tape_fit": 'ols("body_mass_g ~ 1", bird_train)'},
        say="You compared with the mean. The model to beat here is the flipper-only line.",
    ),
)


# held_out_plot ------------------------------------------------------------------------------------

held_out_plot.knows(
    rows.scored_training_rows(
        {"ads_test": "ads_train"},
        say="Those are the training markets. Plot the ones in `ads_test`.",
    ),
    rows.scored_all_rows(
        {"ads_test": "ads"}, say="Those are all the markets. Plot only the ones in `ads_test`."
    ),
    inputs.subtracted_backwards(
        {"y=held_residual": "y=-held_residual"}, wanted="the actual sales minus the forecast"
    ),
    inputs.used_other_column(
        {"y=held_residual": 'y=ads_test["sales"]'},
        say="Your y axis shows the sales themselves. Subtract the forecasts to get the residuals.",
    ),
    inputs.used_other_column(
        {"x=held_forecast": 'x=ads_test["sales"]'},
        say="Your x axis shows the actual sales. Put the forecasts there.",
    ),
)


# coupon_effect ------------------------------------------------------------------------------------


@coupon_effect.mistake
def adjusted_for_mediator(customers):
    """That is your colleague's result. It compares customers who are alike in everything else in the
    formula. Could the coupon itself have changed one of those things?"""
    return ols("spend ~ coupon + member + visits", customers).params["coupon"]


@coupon_effect.mistake
def kept_mediator_dropped_confounder(customers):
    """That model holds `visits` fixed, and not `member`. Which of the two came before the coupon?"""
    return ols("spend ~ coupon + visits", customers).params["coupon"]


coupon_effect.knows(
    fits.used_simple_slope(
        {" + member": ""},
        say="That compares everyone who had a coupon with everyone who did not. Were the two groups "
        "alike before it was sent?",
    ),
    fits.read_other_row(
        'fixed_fit.params["member"]', used="`member`", wanted="the coefficient of `coupon`"
    ),
)
