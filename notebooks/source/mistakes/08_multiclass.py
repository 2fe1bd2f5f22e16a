"""The wrong routes to the exercises of 08_multiclass.py."""

from scipy.special import expit, logit

from labkit.mistakes import (
    baselines,
    class_averages,
    class_probabilities,
    counts,
    forecasts,
    formulas,
    inputs,
    multiclass,
    odds,
    odds_ratios,
    ranking,
    rows,
    summaries,
)

# species_baseline ---------------------------------------------------------------------------------

species_baseline.knows(
    baselines.majority_baseline(
        actual='train["species"]', all_rows="len(penguins)", cases="birds in `train`"
    ),
    rows.used_other_rows(
        {"train": "test"}, used="the test set, which stays closed for now", wanted="`train`"
    ),
    rows.used_other_rows(
        {"train": "penguins"}, used="all of `penguins`, test set included", wanted="`train`"
    ),
)


@species_baseline.mistake
def took_the_larger_side(species_baseline):
    """That is the other two species together. The baseline can name only one."""
    return 1 - species_baseline


@species_baseline.mistake
def assumed_one_half():
    """One half is a coin's accuracy on two classes. Count the birds of each species."""
    return 0.5


# rest_total ---------------------------------------------------------------------------------------


@rest_total.mistake
def assumed_one():
    """That is what they *ought* to add up to. Compute the three as they are, without rescaling."""
    return 1.0


rest_total.knows(
    odds.probabilities(
        z="logit(chances)",
        then="value.sum()",
        other="*not* being each species",
        without=["gave_predicted_class"],
        say={
            "log_odds_for_probability": "You added log-odds. Turn each into a probability first.",
            "odds_for_probability": "You added odds. Turn each into a probability first.",
        },
    ),
    inputs.stopped_too_soon("chances", reached="each species' probability", then="Add all three."),
)


@rest_total.mistake
def took_the_largest(chances):
    """That is the highest of the three. Add them all."""
    return chances.max()


@rest_total.mistake
def converted_the_sum(chances):
    """You added the log-odds and converted the total. Convert each one, and then add."""
    return expit(logit(chances).sum())


@rest_total.mistake
def kept_only_the_last(chances):
    """That is Gentoo's alone. Does your loop replace the total instead of adding to it?"""
    return chances[-1]


@rest_total.mistake
def retyped_rounded_fits(rest_fits, first_bird_mm):
    """The route is right, but rounded slopes drift when multiplied by 200. Use `predict`."""
    return sum(expit(fit.params.round(3) @ [1, first_bird_mm]) for fit in rest_fits.values())


@rest_total.mistake
def averaged_the_three(chances):
    """That is the mean of the three. Give their sum."""
    return chances.mean()


# softmax ------------------------------------------------------------------------------------------

softmax.knows(class_probabilities.from_scores(scores="scores", asked="formula"))


@softmax.mistake
def assumed_three_classes(scores):
    """Your divisor adds just three terms. The function should work for any number of classes."""
    return np.exp(scores) / np.exp(scores[:3]).sum()


@softmax.mistake
def added_one_to_divisor(scores):
    """Your divisor has an extra 1, as in lesson 04. Here every class is in the sum already."""
    return np.exp(scores) / (1 + np.exp(scores).sum())


@softmax.mistake
def exponentiated_only_the_divisor(scores):
    """The top of your fraction holds the raw scores. Exponentiate them there too."""
    return scores / np.exp(scores).sum()


@softmax.mistake
def negated_the_scores(scores):
    """Your lowest score gets the highest probability. Softmax has no minus sign."""
    return np.exp(-scores) / np.exp(-scores).sum()


@softmax.mistake
def gave_top_probability(scores):
    """You return only the winner's probability. Return one for each class."""
    return np.exp(scores).max() / np.exp(scores).sum()


# bird_chances -------------------------------------------------------------------------------------

REST_SCORES = "np.array([fit.params @ [1, second_bird_mm] for fit in rest_fits.values()])"
THE_LINES = "the multinomial model's lines"

bird_chances.knows(
    class_probabilities.from_scores(scores="scores", intercepts='score_lines["intercept"]'),
    forecasts.used_other_case(
        {"second_bird_mm": "first_bird_mm"},
        used="the earlier bird, whose flippers were 200 mm",
        wanted="this bird",
    ),
    inputs.used_other_model(
        f"expit({REST_SCORES})", used="the three separate fits", wanted=THE_LINES
    ),
    inputs.used_other_model(
        f"np.exp({REST_SCORES}) / np.exp({REST_SCORES}).sum()",
        used="the scores of `rest_fits`",
        wanted=THE_LINES,
    ),
    forecasts.left_out_a_term(
        {"second_bird_mm": "1"},
        say="Adelie is not that certain. Did you multiply the slopes, and only them, by the length?",
    ),
)


@bird_chances.mistake
def retyped_rounded_slope(score_lines, second_bird_mm, softmax):
    """The route is right, but rounded slopes drift when multiplied by 205. Use the table itself."""
    return softmax(score_lines.round(3) @ [1, second_bird_mm])


@bird_chances.mistake
def gave_the_highest_chance(bird_chances):
    """That is the winner's probability alone. Give all three."""
    return max(bird_chances)


# gentoo_odds_ratio --------------------------------------------------------------------------------

REST_SLOPES = "pd.DataFrame({n: fit.params for n, fit in rest_fits.items()}).iloc[1]"

gentoo_odds_ratio.knows(
    odds_ratios.between(
        asked="classes", first='slopes["Gentoo"]', second='slopes["Chinstrap"]', top="Gentoo"
    ),
    odds_ratios.any_ratio(ratio="gentoo_odds_ratio", wanted="Gentoo against Chinstrap"),
    odds_ratios.compared_other_pair(
        {'"Chinstrap"': '"Adelie"'},
        used="Gentoo against Adelie, the reference class",
        wanted="Gentoo with Chinstrap",
    ),
    odds_ratios.compared_other_pair(
        {'"Gentoo"': '"Chinstrap"', '"Chinstrap"': '"Adelie"'},
        used="Chinstrap against Adelie, the example above",
        wanted="Gentoo with Chinstrap",
    ),
    inputs.stopped_too_soon(
        'slopes["Gentoo"]',
        reached="Gentoo's slope",
        then="Find its gap from Chinstrap's, and turn that into a factor.",
    ),
    inputs.used_other_model(
        f'np.exp({REST_SLOPES}["Gentoo"])',
        used="Gentoo against *both* other species, in `rest_fits`",
        wanted="`score_lines`",
    ),
    inputs.used_other_model(
        {'score_lines["slope"]': REST_SLOPES},
        used="the slopes of two separate fits",
        wanted="`score_lines`",
    ),
)


@gentoo_odds_ratio.mistake
def used_intercepts(score_lines):
    """You used the intercepts. A step in flipper length changes the scores through the slopes."""
    return np.exp(score_lines["intercept"] @ [0, -1, 1])


# chinstrap_counts ---------------------------------------------------------------------------------

chinstrap_counts.knows(
    multiclass.four_counts(counts="chinstrap_counts", table="quick_counts", positive="a Chinstrap"),
    multiclass.used_other_class(
        {'"Chinstrap"': '"Adelie"'}, used="Adelie, as in the figure", wanted="Chinstrap"
    ),
    multiclass.used_other_class({'"Chinstrap"': '"Gentoo"'}, used="Gentoo", wanted="Chinstrap"),
)


@chinstrap_counts.mistake
def gentoo_errors_to_negatives(quick_counts, tp):
    """You counted the mix-ups with Gentoo as true negatives. They are Chinstrap's errors too."""
    fn, fp = quick_counts.loc["Chinstrap", "Adelie"], quick_counts.loc["Adelie", "Chinstrap"]
    return [tp, fn, fp, quick_counts.to_numpy().sum() - tp - fn - fp]


@chinstrap_counts.mistake
def ignored_gentoo_errors(quick_counts, chinstrap_counts, tp):
    """You counted only the mix-ups with Adelie. The rest includes Gentoo."""
    return [tp, *gentoo_errors_to_negatives(quick_counts, tp)[1:3], chinstrap_counts[3]]


@chinstrap_counts.mistake
def negatives_from_other_columns(quick_counts, tp, fn, fp):
    """Your TN is every bird not *called* a Chinstrap. Some of those are false negatives."""
    return [tp, fn, fp, quick_counts.to_numpy().sum() - tp - fp]


@chinstrap_counts.mistake
def negatives_include_hits(quick_counts, tp, fn, fp):
    """Your TN still holds the true positives. The four counts must add up to all the birds."""
    return [tp, fn, fp, quick_counts.to_numpy().sum() - fn - fp]


# sensitivities ------------------------------------------------------------------------------------

sensitivities.knows(multiclass.sensitivities(table="quick_counts", cases="birds"))


@sensitivities.mistake
def counted_hits_twice(sensitivities):
    """Your divisor counts the found birds twice. A row's total includes them already."""
    return sensitivities / (1 + sensitivities)


@sensitivities.mistake
def divided_by_right_answers(quick_counts):
    """You divided by the total of the diagonal. Each species has its own total, in its row."""
    return np.diag(quick_counts) / np.trace(quick_counts)


# macro_f1 -----------------------------------------------------------------------------------------

macro_f1.knows(
    class_averages.averages(rates='quick_rates["f1"]', table="quick_counts"),
    class_averages.other_rates(table="quick_counts", weights="None"),
)


@macro_f1.mistake
def divided_only_the_last(quick_rates):
    """Only the last class's rate was divided. Put the sum in brackets."""
    adelie, chinstrap, gentoo = quick_rates["f1"]
    return adelie + chinstrap + gentoo / 3


@macro_f1.mistake
def divided_by_birds(quick_rates):
    """You divided by the number of birds. In a macro average each *class* has one vote."""
    return quick_rates["f1"].sum() / quick_rates["support"].sum()


# weighted_sensitivity -----------------------------------------------------------------------------

weighted_sensitivity.knows(
    class_averages.averages(
        asked="weighted",
        rates='quick_rates["sensitivity"]',
        table="quick_counts",
        without=["gave_accuracy"],
    ),
    class_averages.other_rates(asked="sensitivity", table="quick_counts", weights="support"),
    inputs.stopped_too_soon(
        'quick_rates["sensitivity"] * support / support.sum()',
        reached="the list of weighted parts",
        then="Now add them.",
    ),
)


@weighted_sensitivity.mistake
def divided_by_every_penguin(penguins, support, weighted_sensitivity):
    """You divided by all the penguins. The supports add up to the birds in `train`."""
    return weighted_sensitivity * support.sum() / len(penguins)


@weighted_sensitivity.mistake
def weights_in_order_of_size(quick_rates, support):
    """Your weights are in order of size, as `value_counts` gives them. Match them by species."""
    return np.average(quick_rates["sensitivity"], weights=np.sort(support)[::-1])


# chinstrap_auc ------------------------------------------------------------------------------------

chinstrap_auc.knows(
    *(
        inputs.used_other_column(
            {'["Chinstrap"]': f'["{name}"]'},
            say=f"You ranked by the probability of *{name}*. Pick Chinstrap's column by name.",
        )
        for name in ["Gentoo", "Adelie"]
    ),
    multiclass.used_other_class({"Chinstrap": "Adelie"}, used="Adelie", wanted="Chinstrap"),
    ranking.flags_as_actual(
        {'train["species"]': "quick_names"},
        say="You checked the model against its own predictions. `actual` takes the true species.",
    ),
    class_probabilities.aucs(
        actual='train["species"]',
        chances="quick_chances",
        positive='"Chinstrap"',
        without=["took_second_column"],
    ),
    multiclass.used_other_class(
        "gentoo_roc.auc",
        say="That is still Gentoo's AUC. Change both the positive class and the column.",
    ),
    counts.other_class_as_positive(
        {'== "Chinstrap"': '== "Gentoo"'},
        say="The column is right, but your positive class is still Gentoo.",
    ),
)


@chinstrap_auc.mistake
def never_cross_validated(train, fit_multinomial):
    """Those probabilities come from a fit to these very birds. Use the held-out `quick_chances`."""
    kit = train[["flipper_length_mm", "body_mass_g"]]
    chances = fit_multinomial(kit, train["species"]).predict_proba(kit)
    return labkit.roc(actual=train["species"] == "Chinstrap", score=chances[:, 1]).auc


# calliper_worst -----------------------------------------------------------------------------------


@calliper_worst.mistake
def gave_macro_sensitivity(matrix):
    """That is the mean of the three. The survey's rule is about the lowest."""
    return matrix.macro["sensitivity"]


@calliper_worst.mistake
def gave_lowest_f1_score(matrix):
    """That is the lowest F1. The rule is about how many of each species are found."""
    return matrix.per_class["f1"].min()


calliper_worst.knows(
    inputs.used_other_model(
        'quick_rates["sensitivity"].min()',
        used="the quick kit",
        wanted="the new model's predictions",
    ),
    summaries.took_other_extreme(
        'matrix.per_class["sensitivity"].max()',
        used="the highest of the three",
        wanted="the lowest",
    ),
    rows.used_other_rows(
        {"train": "penguins"},
        used="cross-validating all of `penguins`, which opens the test set",
        wanted="`train`",
    ),
)


@calliper_worst.mistake
def gave_every_class(matrix):
    """Those are the sensitivities of all the classes. Give the lowest."""
    return matrix.per_class["sensitivity"].to_numpy()


@calliper_worst.mistake
def gave_accuracy(matrix):
    """That is the accuracy over all the rows, which can hide a class. Look at each class."""
    return matrix.accuracy


@calliper_worst.mistake
def gave_precision(matrix):
    """That is the lowest precision. The question is about how much of each class is found."""
    return matrix.per_class["precision"].min()


@calliper_worst.mistake
def scored_the_training_fit(train, fit_multinomial):
    """Did you score one fit, on `train` or on `test`? Use held-out predictions from the default
    folds."""
    kit = train[["flipper_length_mm", "bill_length_mm"]]
    named = fit_multinomial(kit, train["species"]).predict(kit)
    return (train["species"] == named).groupby(train["species"]).mean().min()


# island_model -------------------------------------------------------------------------------------

island_model.knows(
    rows.fitted_to_all_rows({"island_train": "penguins"}, wanted="`island_train`"),
    rows.used_other_rows(
        {"island_train": "train"}, used="`train`, the split made for species", wanted="its own"
    ),
    rows.fitted_to_test_rows({"island_train": "island_test"}, wanted="`island_train`"),
    formulas.used_other_outcome({"island": "species"}),
    formulas.used_other_outcome(
        {"island": "species", "island_train": "train"},
        say="That model predicts the species, from `train`. Change both the outcome and the rows.",
    ),
    formulas.left_out_predictor(
        {"bill_columns": "bill_columns[:1]"},
        term="`bill_depth_mm`",
        then="Use both of `bill_columns`.",
    ),
    formulas.used_other_predictor(
        {"bill_columns": '["flipper_length_mm", "bill_length_mm"]'},
        say="Those predictors are the calliper kit's. Use `bill_columns`.",
    ),
)

# island_f1 ----------------------------------------------------------------------------------------

WRONG_ROWS = [
    rows.scored_training_rows({"island_test": "island_train"}, wanted="`island_test`"),
    rows.used_other_rows(
        {"island_test": "test"}, used="`test`, the split made for species", wanted="`island_test`"
    ),
    rows.scored_all_rows({"island_test": "penguins"}, wanted="`island_test`"),
]

island_f1.knows(
    class_averages.swapped_the_averages("island_f1[::-1]"),
    class_averages.other_rates(
        table="matrix.table", weights=["None", 'matrix.per_class["support"]']
    ),
    counts.swapped_actual_and_predicted(
        '[island_f1[0], np.average(matrix.per_class["f1"], weights=matrix.table.sum())]',
        say="Actual and predicted have changed places, so your weights count the predictions.",
    ),
    class_averages.averages(
        asked="weighted",
        rates='matrix.per_class["f1"]',
        table="matrix.table",
        then="[island_f1[0], value]",
        say={
            "gave_accuracy": "Your second number is the accuracy. That equals weighted "
            "*sensitivity*, but not weighted F1."
        },
    ),
    class_averages.weighted_by_training_rows(
        "[island_f1[0], "
        'np.average(matrix.per_class["f1"], weights=island_train.groupby("island").size())]'
    ),
    inputs.used_other_model(
        {"matrix": "quick_matrix"},
        used="the quick kit's matrix for species",
        wanted="a new matrix for the islands",
    ),
    *WRONG_ROWS,
    rows.fitted_to_test_rows(
        {"island_model": 'fit_multinomial(island_test[bill_columns], island_test["island"])'},
        say="You refitted the model to the test set. Only predict there.",
    ),
)


# torgersen_auc ------------------------------------------------------------------------------------

torgersen_auc.knows(
    class_probabilities.aucs(
        actual='island_test["island"]',
        chances="pd.DataFrame(chances, columns=island_model.classes_)",
        scores="island_model.decision_function(island_test[bill_columns])",
        positive='"Torgersen"',
    ),
    inputs.used_other_column(
        {"chances[:, column]": "chances[:, 0]"},
        say="The first column belongs to another island. Look up Torgersen's place in `classes_`.",
    ),
    multiclass.used_other_class({"Torgersen": "Biscoe"}, used="Biscoe", wanted="Torgersen"),
    multiclass.used_other_class({"Torgersen": "Dream"}, used="Dream", wanted="Torgersen"),
    *WRONG_ROWS,
)


@torgersen_auc.mistake
def fitted_torgersen_alone(island_train, island_test, bill_columns, fit_multinomial):
    """That comes from a new two-class fit. Use `island_model`'s own probabilities."""
    model = fit_multinomial(island_train[bill_columns], island_train["island"] == "Torgersen")
    chances = model.predict_proba(island_test[bill_columns])
    return labkit.roc(actual=island_test["island"] == "Torgersen", score=chances[:, 1]).auc
