"""Cross-validation: which folds, which of their scores, and what must not leak into them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

mean_scores = Family(
    """For a mean held-out score. `cv` is a result of `cross_validate`, or a list of results.

    `score` gives the column's name, so it has quotes of its own: `score="'auc'"`.
    """
)


def _each(cv: Any, read: Callable[[Any], Any]) -> Any:
    return [read(run) for run in cv] if isinstance(cv, list) else read(cv)


@mean_scores.member
def scored_training_rows(cv: Any, score: str) -> Any:
    """You read the scores on each round's training rows, which flatter a model, and a flexible one
    most of all. Use the held-out folds."""
    return _each(cv, lambda run: run.train_scores[score].mean())


@mean_scores.member
def took_best_fold(cv: Any, score: str) -> Any:
    """You took the best fold, which is the luckiest. Take the mean of all the folds."""
    best = "min" if score in ("rmse", "mae") else "max"
    return _each(cv, lambda run: run.scores[score].agg(best))


@mean_scores.member
def listed_the_folds(cv: Any, score: str) -> Any:
    """Those are the scores of the single folds. Take their mean."""
    return _each(cv, lambda run: list(run.scores[score]))


@mean_scores.member
def averaged_summary_row(cv: Any, score: str) -> Any:
    """You averaged a whole row of `.summary`. Take its column `mean`."""
    return _each(cv, lambda run: run.summary.loc[score].mean())


other_scores = Family(
    """For reading the wrong score from a cross-validation. `asked` is the right column's name.

    Each member's value is another column's name, which `then` looks up:
    `then="cv.scores[value].mean()"`.
    """,
    asked="rmse",
)
_RATES = ["accuracy", "sensitivity", "specificity", "precision", "npv"]


@other_scores.member(asked=["rmse"])
def gave_mae() -> str:
    """You used `mae`, the mean absolute error. The question asks for `{asked}`."""
    return "mae"


@other_scores.member(asked=["mae"])
def gave_rmse() -> str:
    """You used `rmse`, which squares the misses. The question asks for `{asked}`."""
    return "rmse"


@other_scores.member(asked=["rmse", "mae"])
def gave_r_squared() -> str:
    """You used `r2`, which is not an error. The question asks for `{asked}`."""
    return "r2"


@other_scores.member(asked=[*_RATES, "auc"])
def gave_accuracy() -> str:
    """You used the accuracy. The question asks for `{asked}`."""
    return "accuracy"


@other_scores.member(asked=["accuracy"])
def gave_auc() -> str:
    """You used the AUC. The question asks for `{asked}`."""
    return "auc"


@other_scores.member(asked=_RATES[1:])
def gave_sensitivity() -> str:
    """You used the sensitivity, which is out of the actual positives. The question asks for
    `{asked}`."""
    return "sensitivity"


@other_scores.member(asked=_RATES[1:])
def gave_precision() -> str:
    """You used the precision, which is out of the flagged rows. The question asks for `{asked}`."""
    return "precision"


collected = Family(
    "For a list made in a loop. `values` is the right list, and the word `item` is what varies.",
    item="fold",
)


@collected.member
def kept_only_the_last(values: Any) -> Any:
    """That is the last {item} alone. Start the list before the loop, and append inside it."""
    return values[-1]


@collected.member
def repeated_the_first(values: Any) -> list[Any]:
    """Every value is for the first {item}. Use the loop's variable inside the loop."""
    return [values[0]] * len(values)


@collected.member
def repeated_the_last(values: Any) -> list[Any]:
    """Every value is for the last {item}. Work out each one, and append it, inside the loop."""
    return [values[-1]] * len(values)


@collected.member
def stopped_one_short(values: Any) -> list[Any]:
    """The last {item} is missing. `range` stops one short of its second number."""
    return list(values[:-1])


@collected.member
def averaged_the_list(values: Any) -> float:
    """That is their mean. Give one value for each {item}."""
    return np.mean(values)


# The wrong folds

kept_default_folds = Misconception(
    "kept_default_folds", "You used the default of ten folds. Pass {wanted}."
)
another_number_of_folds = Misconception(
    "another_number_of_folds",
    "You used {used} folds. {remedy}",
    {"remedy": "Leave out `folds=` to get the default."},
)
another_fold_seed = Misconception(
    "another_fold_seed", "You changed the seed, which deals other folds. Leave out `seed=`."
)
dealt_new_folds = Misconception(
    "dealt_new_folds",
    "A number passed as `folds=` deals new folds. Use the `{column}` column itself.",
    {"column": "fold"},
)
used_fold_column = Misconception(
    "used_fold_column",
    "You used the hand-made folds in the `{column}` column. {remedy}",
    {"column": "fold", "remedy": "Leave out `folds=` to get the default."},
)
unshuffled_folds = Misconception(
    "unshuffled_folds", "Those are scikit-learn's default folds, which are not shuffled. {remedy}"
)
held_out_other_fold = Misconception(
    "held_out_other_fold",
    "That is for fold {used}. Hold out fold {wanted}: positions count from 0, but folds from 1.",
)
swapped_fold_and_rest = Misconception(
    "swapped_fold_and_rest",
    "You fitted to {fold} and scored the rest. The larger part is for learning.",
    {"fold": "one fold"},
)
reused_one_fit = Misconception(
    "reused_one_fit", "You kept {fit}, which has seen {seen}. Each round needs its own fit."
)
left_out_model = Misconception(
    "left_out_model",
    "Without `model=`, `cross_validate` fits a {default} regression.",
    {"default": "logistic"},
)
left_out_scoring = Misconception(
    "left_out_scoring", "That is the accuracy, which is what you get without `scoring=`."
)
unpaired_folds = Misconception("unpaired_folds", "The two models had different folds. {remedy}")

# The wrong scores, where the answer is not one mean

held_out_score_first = Misconception(
    "held_out_score_first", "The two have changed places. The training score comes first."
)
read_mean_and_sd = Misconception(
    "read_mean_and_sd",
    "Those are the held-out `mean` and `sd`. The training score is in another column.",
)

# Leakage, and the test set

selected_before_folding = Misconception(
    "selected_before_folding",
    "You picked the columns with the help of every row, held-out ones included. {remedy}",
    {"remedy": "Put the selector inside a pipeline."},
)
selected_another_number = Misconception(
    "selected_another_number", "You kept {used}. Set `k` to the number that the question gives."
)
outcome_among_predictors = Misconception(
    "outcome_among_predictors",
    "`{outcome}` is among your predictors, so the model just reads off the answer.",
)
predictor_known_too_late = Misconception(
    "predictor_known_too_late", "`{column}` is among your predictors, but nobody knows it {when}."
)
folded_in_test_rows = Misconception(
    "folded_in_test_rows",
    "You cross-validated on all of `{table}`. The test set must take no part in a choice.",
)
folded_only_test_rows = Misconception(
    "folded_only_test_rows",
    "You cross-validated within the test set. {remedy}",
    {"remedy": "Fit to the training rows, and score the test set once."},
)
chose_on_test_rows = Misconception(
    "chose_on_test_rows",
    "You scored the test set, which must take no part in a choice. Cross-validate within the "
    "training set.",
)
gave_cv_score = Misconception(
    "gave_cv_score",
    "That is a CV score on {rows}, which helped to choose the model. Score the test set, once.",
    {"rows": "the training rows"},
)
