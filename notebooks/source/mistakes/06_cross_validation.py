"""The wrong routes to the exercises of 06_cross_validation.py."""

from labkit.mistakes import (
    folds,
    inputs,
    ranking,
    rows,
)

# fold_rmses ---------------------------------------------------------------------------------------

SWAPPED = {"rest": "held_out", "held_out": "rest"}

fold_rmses.knows(folds.collected(values="fold_rmses"))


@fold_rmses.mistake
def counted_from_zero(fold_rmses):
    """You looped from 0 to 4. There is no fold 0, and fold 5 is missing."""
    return [np.nan, *fold_rmses[:-1]]


@fold_rmses.mistake
def gave_mse(fold_rmses):
    """Those are the MSEs. Take the root of each."""
    return np.square(fold_rmses)


fold_rmses.knows(
    folds.reused_one_fit({"rest": "ads"}, fit="one fit to all of the rows", seen="every fold"),
    folds.reused_one_fit({"!= k": "!= 1"}, fit="the fit from round 1", seen="the other four folds"),
    rows.scored_training_rows({"held_out": "rest"}, wanted="the held-out fold"),
    folds.swapped_fold_and_rest(SWAPPED),
    rows.fitted_to_test_rows({"rest": "held_out"}, held_out="each fold", wanted="the other four"),
    folds.held_out_other_fold(
        {"== k": "== 1"}, say="You refitted in each round, but always scored fold 1."
    ),
    folds.dealt_new_folds(
        'list(labkit.cross_validate(fit.model.formula, ads, folds=5).scores["rmse"])'
    ),
)


@fold_rmses.mistake
def gave_mae(ads, fit):
    """Those are mean absolute errors. Square, average, and then take the root."""
    return list(labkit.cross_validate(fit.model.formula, ads, folds=ads["fold"]).scores["mae"])


# profit_lead --------------------------------------------------------------------------------------

profit_lead.knows(
    inputs.subtracted_backwards("-profit_lead", wanted="the step model minus the old one"),
    inputs.used_other_model(
        {"old model": "every interaction"},
        used="the model with every interaction",
        wanted='`"old model"` as the rival',
    ),
    inputs.stopped_too_soon(
        "gain.mean()", reached="the mean lead in dollars", then="Divide it by its standard error."
    ),
    folds.unpaired_folds(
        'gain.mean() / np.hypot(*fold_profit[["step model", "old model"]].sem())',
        say="You combined the two models' own standard errors. Subtract within each fold first.",
    ),
)


@profit_lead.mistake
def divided_by_sd(gain):
    """You divided by the SD of the differences. The standard error of their mean is smaller."""
    return gain.mean() / gain.std()


@profit_lead.mistake
def gave_standard_error(gain):
    """That is the standard error itself. How many of them fit into the mean difference?"""
    return gain.sem()


@profit_lead.mistake
def sd_divides_by_n(gain):
    """Your SD divides by the number of folds, as `np.std` does. Use the column's own `.std()`."""
    return gain.mean() / gain.sem(ddof=0)


# tuned_aucs ---------------------------------------------------------------------------------------

ARRAY = {"broker": "broker.to_numpy()"}  # With 1,000 columns, it is far quicker than a table.
BEST_FACTS = "SelectKBest(k=20).fit_transform(broker.to_numpy(), broker_bought)"
LEAKY_START = "`best_facts` was picked in that way, so start from `broker`."

tuned_aucs.knows(
    folds.selected_before_folding(
        {"broker": "steps[0].fit_transform(broker.to_numpy(), broker_bought)"}
    ),
    folds.selected_before_folding({"broker": BEST_FACTS}, remedy=LEAKY_START),
    folds.left_out_scoring({'"roc_auc"': "None", **ARRAY}),
    folds.selected_another_number({"k=k": "k=20", **ARRAY}, used="20 columns"),
    folds.unshuffled_folds({"five_folds": "5", **ARRAY}, remedy="Pass `cv=five_folds`."),
    inputs.used_other_column(
        {"broker": "broker.to_numpy()[:, :k]"},
        say="You took the first columns. Let `SelectKBest` find the best.",
    ),
)

# heart_aucs ---------------------------------------------------------------------------------------


def fitted_aucs(candidates, fitted_to, scored):
    fits = [smf.logit(formula, data=fitted_to).fit(disp=0) for formula in candidates]
    return [labkit.roc(actual=scored["ill"], score=fit.predict(scored)).auc for fit in fits]


heart_aucs.knows(
    folds.mean_scores(cv="runs", score="'auc'"),
    folds.other_scores(asked="auc", then="[run.scores[value].mean() for run in runs]"),
    folds.collected(values="heart_aucs", item="formula"),
    folds.folded_in_test_rows({"heart_train": "heart"}, table="heart"),
    folds.kept_default_folds({"folds=5": "folds=10"}, wanted="`folds=5`"),
    folds.chose_on_test_rows("fitted_aucs(heart_formulas, heart_train, heart_test)"),
    rows.never_split(
        "fitted_aucs(heart_formulas, heart_train, heart_train)", remedy="Cross-validate."
    ),
    folds.folded_only_test_rows(
        {"heart_train": "heart_test"}, remedy="It must have no say in the choice."
    ),
)

# heart_final_auc ----------------------------------------------------------------------------------

HEART_CV = 'labkit.cross_validate(fit.model.formula, {}, folds=5).scores["auc"].mean()'

heart_final_auc.knows(
    ranking.aucs(
        actual='heart_test["ill"]',
        score="fit.predict(heart_test)",
        negatives="the patients who are well",
    ),
    folds.gave_cv_score(HEART_CV.format("heart_train"), rows="the training patients"),
    rows.scored_training_rows({"heart_test": "heart_train"}, wanted="patients who have had no say"),
    inputs.used_other_model(
        {"[1]": "[2]"},
        used="the model with every pair, which won only on its training rows",
        wanted="the winner on the held-out folds",
    ),
    inputs.used_other_model(
        {"[1]": "[0]"}, used="the check-up alone", wanted="the formula with the highest AUC"
    ),
    rows.fitted_to_all_rows({"heart_train": "heart"}, held_out="the test patients"),
    rows.fitted_to_test_rows({"heart_train": "heart_test"}),
    rows.scored_all_rows({"heart_test": "heart"}),
    folds.folded_only_test_rows(HEART_CV.format("heart_test")),
    folds.gave_cv_score(
        HEART_CV.format("heart"),
        say="That is a CV score on all of `heart`, most of which helped to choose the model.",
    ),
)


# learning_plot ------------------------------------------------------------------------------------

learning_plot.knows(
    folds.kept_default_folds({"folds=5": "folds=10"}, wanted="`folds=5`"),
    rows.kept_every_row({"ads.head(n)": "ads"}),
)

# new_site_rmse ------------------------------------------------------------------------------------


@new_site_rmse.mistake
def shuffled_grouped_rows(cafes, site_formula):
    """That is the colleague's result. Ask what the model has already seen of each held-out row, and
    whether it will have seen as much of a new site."""
    return labkit.cross_validate(site_formula, cafes).scores["rmse"].mean()


@new_site_rmse.mistake
def held_out_weeks(cafes, site_formula):
    """You held out whole weeks, so every café is still in every training set. The forecast is for a
    site that the model has never seen."""
    return labkit.cross_validate(site_formula, cafes, folds=cafes["week"]).scores["rmse"].mean()


@new_site_rmse.mistake
def pooled_the_folds(site_cv):
    """Your folds are right, and that is one RMSE over all of their rows. Give the mean of the ten
    folds' RMSEs."""
    return np.sqrt(np.mean(site_cv.scores["rmse"] ** 2))


new_site_rmse.knows(folds.mean_scores(cv="site_cv", score="'rmse'"))
