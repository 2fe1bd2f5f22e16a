"""The wrong routes to the exercises of hw06_cross_validation.py.

Each list starts with the routes that read the solution's own fit or cross-validation. Those that
must fit again follow, the likeliest first.
"""

from labkit.mistakes import (
    costs,
    counts,
    errors,
    folds,
    formulas,
    inputs,
    rows,
    summaries,
)

HALF_FOR_MSE = {"gave_mse": 0.5}
FOLD_COLUMN = 'folds=cars["fold"]'

# split_rmse ---------------------------------------------------------------------------------------

split_rmse.knows(
    errors.error_measures(
        actual='test["price"]', forecast="fit.predict(test)", credit=HALF_FOR_MSE
    ),
    rows.scored_training_rows({"test": "train"}),
    rows.fitted_to_all_rows({"train": "cars"}),
    rows.another_test_size({"test_size=0.25": "test_size=0.2"}, credit=0.5),
    rows.another_seed({"random_state=1": "random_state=0"}, credit=0.5),
    rows.swapped_the_sets({"train": "test", "test": "train"}),
    rows.fitted_to_test_rows(
        {"train": "test"}, held_out="the smaller part", wanted="the larger part"
    ),
    rows.never_split({"train": "cars", "test": "cars"}),
    inputs.used_other_setting(
        {"random_state=1": 'random_state=1, stratify=cars["quick"]'},
        credit=0.5,
        say="You stratified by `quick`. This split is a plain one.",
    ),
    rows.used_other_rows(
        {"test": "new_cars"},
        used="`new_cars`, which is kept for the end",
        wanted="the smaller part of `cars`",
    ),
)

# third_fold_rmse ----------------------------------------------------------------------------------

ROUND = {"held_out": "fold 3", "wanted": "the other folds"}
NEW_FOLDS = "labkit.cross_validate(fit.model.formula, cars, folds={}).scores['rmse']"
SPLIT_ROWS = "train_test_split(cars, test_size=0.25, random_state=1)[0]"

third_fold_rmse.knows(
    errors.error_measures(
        actual='held_out["price"]', forecast="fit.predict(held_out)", credit=HALF_FOR_MSE
    ),
    rows.scored_training_rows({"held_out": "rest"}, wanted="fold 3"),
    rows.fitted_to_all_rows({"rest": "cars"}, **ROUND),
    folds.swapped_fold_and_rest({"rest": "held_out", "held_out": "rest"}, fold="fold 3"),
    folds.held_out_other_fold({"3": "4"}, used="4", wanted="3", credit=0.5),
    folds.held_out_other_fold({"3": "1"}, say="That is for fold 1. Hold out fold 3."),
    rows.fitted_to_test_rows({"rest": "held_out"}, **ROUND),
    rows.scored_all_rows({"held_out": "cars"}, wanted="fold 3"),
    folds.reused_one_fit(
        {"rest": SPLIT_ROWS}, fit="the fit from the single split", seen="much of fold 3"
    ),
    rows.used_other_rows(
        {"!= 3": "< 3"}, used="a fit to folds 1 and 2 only", wanted="fold 4 for learning too"
    ),
    folds.dealt_new_folds(NEW_FOLDS.format(4) + "[3]"),
    folds.dealt_new_folds(
        NEW_FOLDS.format(3) + ".mean()",
        say="`folds=3` deals three new folds. Hold out the rows whose `fold` is 3.",
    ),
)


@third_fold_rmse.mistake
def mean_of_all_folds(cars, fit):
    """That is the mean over all four folds. Give fold 3 alone."""
    return labkit.cross_validate(fit.model.formula, cars, folds=cars["fold"]).scores["rmse"].mean()


# cv_rmse ------------------------------------------------------------------------------------------


def mean_and_worst(scores):
    return [np.mean(scores), np.max(scores)]


def one_fit_on_each_fold(formula, fitted_to, cars):
    misses = cars["price"] - smf.ols(formula, data=fitted_to).fit().predict(cars)
    return mean_and_worst(np.sqrt((misses**2).groupby(cars["fold"]).mean()))


cv_rmse.knows(
    rows.scored_training_rows(
        'mean_and_worst(cv.train_scores["rmse"])', wanted="the held-out folds"
    ),
    folds.other_scores(asked="rmse", then="mean_and_worst(cv.scores[value])"),
    summaries.took_other_extreme(
        '[cv_rmse[0], cv.scores["rmse"].min()]',
        used="the luckiest fold's RMSE",
        wanted="the largest as your second number",
    ),
    summaries.gave_label_for_value(
        '[cv_rmse[0], cv.scores["rmse"].idxmax()]',
        item="fold",
        wanted="its RMSE as your second number",
    ),
    folds.collected(
        values='list(cv.scores["rmse"])',
        then="mean_and_worst(value)",
        without=["kept_only_the_last", "averaged_the_list"],
    ),
)


@cv_rmse.mistake
def gave_mean_and_sd(cv, cv_rmse):
    """Your second number is the SD of the folds. Give the largest RMSE."""
    return [cv_rmse[0], cv.scores["rmse"].std()]


cv_rmse.knows(
    folds.dealt_new_folds({FOLD_COLUMN: "folds=4"}, credit=0.5),
    folds.reused_one_fit(
        "one_fit_on_each_fold(cv.formula, cars, cars)",
        fit="one fit to all of the rows",
        seen="every fold",
    ),
    folds.reused_one_fit(
        'one_fit_on_each_fold(cv.formula, cars[cars["fold"] != 3], cars)',
        fit="the fit that held out fold 3",
        seen="the other folds",
    ),
    folds.kept_default_folds(
        {FOLD_COLUMN: "folds=10"}, wanted="the `fold` column as `folds=`", credit=0.5
    ),
)

# error_bar ----------------------------------------------------------------------------------------

error_bar.knows(
    summaries.one_sd(scores="scores", credit={"divided_by_n": 0.5, "upper_end_first": 0.5})
)


@error_bar.mistake
def never_averaged(scores):
    """You moved every score by the SD. Start from their mean."""
    return [scores - scores.std(ddof=1), scores + scores.std(ddof=1)]


@error_bar.mistake
def gave_range(scores):
    """Those are the lowest and highest scores. Start from the mean."""
    return [scores.min(), scores.max()]


# small_lot_errors ---------------------------------------------------------------------------------

small_lot_errors.knows(
    folds.held_out_score_first("small_lot_errors[::-1]", credit=0.5),
    folds.read_mean_and_sd('[small_lot_errors[1], cv.scores["rmse"].std()]'),
    folds.other_scores(
        asked="rmse", then="[cv.train_scores[value].mean(), cv.scores[value].mean()]"
    ),
    rows.kept_every_row({"cars.head(24)": "cars"}),
    rows.one_row_too_many({"24": "25"}, credit=0.5),
    formulas.left_out_interaction(
        {"*": "+"}, say="Your formula joins the predictors with `+`. Use `*` for the interactions."
    ),
    folds.used_fold_column({"folds=4": 'folds=cars["fold"].head(24)'}, remedy="Pass `folds=4`."),
    folds.kept_default_folds({"folds=4": "folds=10"}, wanted="`folds=4`", credit=0.5),
    folds.another_fold_seed({"folds=4": "folds=4, seed=1"}, credit=0.5),
    rows.used_other_rows({"24": "20"}, used="20 rows, as in the lesson", wanted="24"),
    rows.skipped_first_row({"head(24)": "iloc[1:25]"}),
)

# engine_gains -------------------------------------------------------------------------------------

GAINS_OVER = 'list(without.scores["rmse"] - labkit.cross_validate({}).scores["rmse"])'

engine_gains.knows(
    inputs.subtracted_backwards(
        "[-gain for gain in engine_gains]",
        wanted="differences that are positive where `engine` helps",
        credit=0.5,
    ),
    rows.scored_training_rows(
        'list(without.train_scores["rmse"] - with_engine.train_scores["rmse"])',
        say="Those are the gains on the training rows, where another term always helps.",
    ),
    folds.collected(values="engine_gains"),
    folds.other_scores(
        asked="rmse", then="list(without.scores[value] - with_engine.scores[value])"
    ),
    inputs.stopped_too_soon(
        'list(with_engine.scores["rmse"])',
        reached="each fold's RMSE with `engine`",
        then="Take each from the RMSE without it.",
    ),
    folds.dealt_new_folds({FOLD_COLUMN: "folds=4"}, credit=0.5),
    folds.unpaired_folds(
        GAINS_OVER.format("with_engine.formula, cars, folds=4"),
        remedy="Pass the `fold` column to both.",
    ),
    formulas.joined_with_stars(
        GAINS_OVER.format(f'"price ~ age * km * engine", cars, {FOLD_COLUMN}')
    ),
    folds.kept_default_folds({FOLD_COLUMN: "folds=10"}, wanted="the `fold` column as `folds=`"),
)

# quick_rates --------------------------------------------------------------------------------------


@quick_rates.mistake
def precision_for_specificity(cv):
    """Your second rate is the precision. Specificity is out of the cars that were slow to sell."""
    return list(cv.scores[["sensitivity", "precision"]].mean())


@quick_rates.mistake
def precision_for_sensitivity(cv):
    """Your first rate is the precision. Sensitivity is out of the cars that sold quickly."""
    return list(cv.scores[["precision", "specificity"]].mean())


@quick_rates.mistake
def fpr_for_specificity(quick_rates):
    """Your second rate is the FPR, which is 1 - specificity."""
    return [quick_rates[0], 1 - quick_rates[1]]


quick_rates.knows(
    folds.mean_scores(
        cv="cv", score=["'sensitivity'", "'specificity'"], without=["listed_the_folds"]
    ),
    costs.kept_default_threshold({"0.4": "0.5"}, credit=0.5),
    counts.other_class_as_positive({'positive="Yes"': 'positive="No"'}, negatives='"No"'),
    folds.used_fold_column(
        {"folds=4": FOLD_COLUMN}, remedy="They are not stratified, so pass `folds=4`.", credit=0.5
    ),
    folds.kept_default_folds({"folds=4": "folds=10"}, wanted="`folds=4`", credit=0.5),
)


@quick_rates.mistake
def first_fold_rates(cv):
    """Those are the rates in fold 1. Average all four folds."""
    return list(cv.scores[["sensitivity", "specificity"]].iloc[0])


# sensor_auc ---------------------------------------------------------------------------------------

sensor_auc.knows(
    folds.selected_before_folding(
        {"sensors": 'steps[0].fit_transform(sensors, cars["quick"])'},
    ),
    folds.left_out_scoring({'"roc_auc"': "None"}),
    folds.unshuffled_folds(
        {"cv=folds": "cv=3"}, remedy="Pass the folds that the question gives.", credit=0.5
    ),
    rows.never_split(
        'labkit.roc(actual=cars["quick"] == "Yes", '
        'score=steps.fit(sensors, cars["quick"]).predict_proba(sensors)[:, 1]).auc',
        remedy="Cross-validate.",
    ),
    folds.another_number_of_folds(
        {"StratifiedKFold(3": "StratifiedKFold(5"},
        used="five",
        remedy="The question gives three.",
        credit=0.5,
    ),
    folds.selected_another_number({"k=4": "k=20"}, used="20 columns, as in the lesson"),
    folds.selected_another_number({"k=4": "k=10"}, used="10 columns, which is the default"),
    folds.selected_another_number(
        {"k=4": 'k="all"'},
        say="You fitted to all of the columns. The recipe picks the best 4 first.",
    ),
)

# final_rmse ---------------------------------------------------------------------------------------

CV_SCORE = "labkit.cross_validate(fit.model.formula, {}).scores['rmse'].mean()"

final_rmse.knows(
    errors.error_measures(
        actual='new_cars["price"]', forecast="fit.predict(new_cars)", credit=HALF_FOR_MSE
    ),
    rows.scored_training_rows({"new_cars": "cars"}, wanted="`new_cars`"),
    rows.fitted_to_test_rows({"cars": "new_cars"}, held_out="`new_cars`", wanted="`cars`"),
    rows.fitted_to_all_rows(
        {"cars": "pd.concat([cars, new_cars])"}, held_out="the test set", wanted="`cars`"
    ),
    rows.used_other_rows(
        {"cars": SPLIT_ROWS},
        used="a fit to only part of `cars`",
        wanted="all of it, as the test set is separate",
    ),
    formulas.left_out_predictor({" + engine": ""}, term="`engine`"),
    formulas.joined_with_stars({"+": "*"}),
    folds.gave_cv_score(CV_SCORE.format(f"cars, {FOLD_COLUMN}"), rows="`cars`"),
    folds.folded_only_test_rows(CV_SCORE.format("new_cars")),
)
