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
        {"205": "200"},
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
        {"205": "1"},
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


# chance_plot --------------------------------------------------------------------------------------


@chance_plot.mistake
def grouped_by_predictions(train, quick_chances, quick_names):
    """Your boxes are for the *predicted* species. Group the birds by what they actually are."""
    birds = train.assign(chance=quick_chances["Chinstrap"], species=quick_names)
    return sns.boxplot(birds, x="species", y="chance")


@chance_plot.mistake
def plotted_top_probability(train, quick_chances):
    """You drew each bird's *highest* probability. Use the Chinstrap column for every bird."""
    return sns.boxplot(train.assign(chance=quick_chances.max(axis=1)), x="species", y="chance")


# mended_sensitivity -------------------------------------------------------------------------------


@mended_sensitivity.mistake
def labelled_columns_by_size(truth, held_out):
    """That is the colleague's own result. Check what each step assumes about the one before it."""
    called = truth.value_counts().index[held_out.argmax(axis=1)]
    return np.mean(called[truth == "Chinstrap"] == "Chinstrap")


@mended_sensitivity.mistake
def divided_by_the_calls(truth, calls):
    """That is Chinstrap's precision. Divide by the birds that actually are Chinstraps."""
    return (truth[calls == "Chinstrap"] == "Chinstrap").mean()


@mended_sensitivity.mistake
def scored_every_species(truth, calls):
    """That is the accuracy over all three species. The question is about Chinstraps alone."""
    return (truth == calls).mean()


# factor_rates -------------------------------------------------------------------------------------


def rates_with_factors(quick_chances, train, factors):
    hits = (quick_chances * factors).idxmax(axis=1) == train["species"]
    return hits.groupby(train["species"]).mean()


@factor_rates.mistake
def multiplied_the_doubled_column(quick_chances, train):
    """That is a factor of 8, because `boosted` was already doubled. Start from a fresh copy."""
    return rates_with_factors(quick_chances, train, [1, 8, 1])


@factor_rates.mistake
def kept_the_factor_of_two(quick_chances, train):
    """Those are the rates for a factor of 2. Change the factor, and pick the names again."""
    return rates_with_factors(quick_chances, train, [1, 2, 1])


@factor_rates.mistake
def multiplied_every_column(quick_chances, train):
    """No prediction has changed. Multiply Chinstrap's column alone, and then pick the names."""
    return rates_with_factors(quick_chances, train, 4)


@factor_rates.mistake
def grouped_by_the_names(hits, names):
    """Those are precisions. Group the birds by their actual species."""
    return hits.groupby(names).mean()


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

# island_aucs --------------------------------------------------------------------------------------

island_aucs.knows(
    class_averages.swapped_the_averages("island_aucs[::-1]"),
    rows.scored_training_rows({"island_test": "island_train"}, wanted="`island_test`"),
    rows.used_other_rows(
        {"island_test": "test"}, used="`test`, the split made for species", wanted="`island_test`"
    ),
    rows.scored_all_rows({"island_test": "penguins"}, wanted="`island_test`"),
    inputs.used_other_setting(
        {'"ovr"': '"ovo"'},
        say='Those averages compare the islands in pairs. One-vs-rest is `multi_class="ovr"`.',
    ),
    ranking.ranked_by_classes({"chances": "np.eye(3)[chances.argmax(axis=1)]"}),
)


@island_aucs.mistake
def gave_macro_twice(macro):
    """Both of your numbers are the macro average. The second needs `average="weighted"`."""
    return [macro, macro]


@island_aucs.mistake
def never_averaged_aucs(actual, chances):
    """Those are the three islands' own AUCs. Now average them in the two ways."""
    return roc_auc_score(actual, chances, multi_class="ovr", average=None)
