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


# gentoo_mass --------------------------------------------------------------------------------------

GENTOO, BILL = 'b["species[T.Gentoo]"]', 'b["bill_depth_mm"]'

gentoo_mass.knows(
    forecasts.by_hand(
        params="b",
        case='{"bill_depth_mm": depth, "species[T.Gentoo]": 1}',
        dummy='"species[T.Gentoo]"',
        other_dummy='"species[T.Chinstrap]"',
        reference="Adelie",
        other="a Chinstrap",
        say={
            "added_both_dummies": "That is a few grams too heavy. Did you add the Chinstrap dummy "
            "too, or round the slope? A bird has one species, so the other dummy is 0."
        },
    ),
    forecasts.left_out_a_term({"depth": "0"}, term="the bill's depth"),
    fits.picked_by_position(
        "b @ [1, depth, 0, 1]",
        "b @ [1, depth, 1, 0]",
        used="the Chinstrap dummy as the bill's slope",
    ),
    inputs.used_other_model(
        "bill_fit.params @ [1, depth]",
        used="`bill_fit`, which knows nothing of species",
        wanted="`bill_species_fit`",
    ),
    fits.mixed_two_models(
        f"bill_fit.params @ [1, depth] + {GENTOO}",
        part="the intercept and the slope",
        used="`bill_fit`",
        wanted="one model",
    ),
    fits.mixed_two_models(
        {BILL: 'bill_fit.params["bill_depth_mm"]'},
        part="the slope",
        used="`bill_fit`",
        wanted="one model",
    ),
    fits.mixed_two_models(
        {GENTOO: 'ols("body_mass_g ~ species", penguins).params["species[T.Gentoo]"]'},
        part="the Gentoo gap",
        used="`groups_fit`",
        wanted="`bill_species_fit`",
    ),
    formulas.numbered_the_categories(
        f"gentoo_mass + {GENTOO}",
        say="You counted the Gentoo dummy twice. A dummy is only ever 0 or 1.",
    ),
)


@gentoo_mass.mistake
def dummy_times_depth(b, depth):
    """You multiplied the dummy by the depth too. It shifts the line, and is added once."""
    return b @ [1, 0, depth, depth]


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


# mape ---------------------------------------------------------------------------------------------

mape.knows(
    errors.percent_errors(actual="actual", forecast="forecast"),
)


@mape.mistake
def never_averaged(actual, forecast):
    """That is one percent error for each row. Return their mean."""
    return np.abs(100 * (actual - forecast) / actual)


@mape.mistake
def divided_before_subtracting(actual, forecast):
    """Python divides before it subtracts. Put brackets around the difference."""
    return 100 * np.mean(np.abs(actual - forecast / actual))


@mape.mistake
def let_misses_cancel(actual, forecast):
    """Misses above and below are cancelling. Drop each sign before you average."""
    return np.mean(100 * (forecast - actual) / actual)


@mape.mistake
def root_mean_square_percent(actual, forecast):
    """You squared, averaged and took the root, as for RMSE. Here, just drop the signs."""
    return 100 * np.sqrt(np.mean(((actual - forecast) / actual) ** 2))


@mape.mistake
def squared_percent_errors(actual, forecast):
    """You squared the errors. Drop their signs with `np.abs`."""
    return 100 * np.mean(((actual - forecast) / actual) ** 2)


@mape.mistake
def averaged_the_ratios(actual, forecast):
    """That is the forecast as a percentage of the actual value. Use the *miss*."""
    return np.mean(100 * forecast / actual)


# species_fit --------------------------------------------------------------------------------------

species_fit.knows(
    rows.fitted_to_all_rows({"bird_train": "penguins"}),
    rows.fitted_to_test_rows(
        {"bird_train": "_"},
        say="You fitted to the test set. `train_test_split` returns the training set first.",
    ),
    rows.another_test_size({"test_size=0.25": "test_size=0.2"}),
    rows.another_seed({"random_state=1": "random_state=42"}, {"random_state=1": "random_state=0"}),
    rows.used_other_rows(
        {"random_state=1": "shuffle=False"},
        used="the first rows, which are sorted by species",
        wanted="`train_test_split` to shuffle them",
    ),
    formulas.left_out_predictor({" + species": ""}, term="the species"),
    formulas.left_out_predictor({"flipper_length_mm + ": ""}, term="the flipper"),
    formulas.numbered_the_categories(
        {"penguins": 'penguins.assign(species=penguins["species"].astype("category").cat.codes)'},
        levels="the species",
    ),
    formulas.used_other_predictor(
        {"flipper_length_mm": "bill_depth_mm"},
        {"flipper_length_mm": "bill_length_mm"},
        {"species": "island"},
    ),
    formulas.swapped_sides(
        {"body_mass_g": "flipper_length_mm", "flipper_length_mm": "body_mass_g"}
    ),
    formulas.joined_with_stars({"+": "*"}),
)


# grams_saved --------------------------------------------------------------------------------------

REFITTED = "ols(species_fit.model.formula, {})"

grams_saved.knows(
    comparisons.score_gaps(
        first="np.sqrt(np.mean(tape_misses**2))",
        second="np.sqrt(np.mean(species_misses**2))",
        score="RMSE",
        of_first="the line",
        of_second="`species_fit`",
    ),
    comparisons.rmse_gaps(first="tape_misses", second="species_misses"),
    rows.scored_training_rows({"bird_test": "bird_train"}, wanted="the test rows for both models"),
    rows.scored_training_rows(
        {"tape_misses": "tape_fit.resid"},
        say="You scored the line on the training set, where `.resid` comes from. Score both on the test set.",
    ),
    rows.scored_training_rows(
        {"species_misses": "species_fit.resid"},
        say="You scored `species_fit` on the training set. Score both models on the test set.",
    ),
    rows.scored_all_rows({"bird_test": "penguins"}),
    rows.fitted_to_all_rows(
        {"bird_train": "penguins"},
        say="Your flipper-only line was fitted to all the birds. Both models get only the training set.",
    ),
    rows.fitted_to_test_rows(
        {"bird_train": "bird_test"},
        say="You fitted the line to the test set, so it saw the answers.",
    ),
    rows.fitted_to_test_rows(
        {"bird_train": "bird_test", "species_fit": REFITTED.format("bird_test")},
        say="You fitted both models to the test set, so they saw the answers.",
    ),
    rows.never_split(
        {
            "bird_train": "penguins",
            "bird_test": "penguins",
            "species_fit": REFITTED.format("penguins"),
        }
    ),
    rows.never_split(
        {"bird_train": "penguins", "tape_misses": "tape_fit.resid"},
        say="Your line was fitted and scored on all the birds. Give it the same split as `species_fit`.",
    ),
    formulas.no_predictor(
        {"flipper_length_mm": "1"},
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
