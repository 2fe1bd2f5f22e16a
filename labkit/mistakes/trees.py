"""Scoring a split, growing a tree, and reading a probability from its leaves."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception


def _gini(labels: Any) -> float:
    return 2 * np.mean(labels) * (1 - np.mean(labels))


impurities = Family("For the Gini impurity of one group's `labels`, which are 0s and 1s.")


@impurities.member
def gave_positive_share(labels: Any) -> float:
    """You stopped at p, the share of 1s. Put it in the formula, brackets and all."""
    return np.mean(labels)


@impurities.member
def left_out_the_two(labels: Any) -> float:
    """p(1 - p) is the chance of a 1 and then a 0. Two draws can differ in the other order too, so a
    factor is missing."""
    return _gini(labels) / 2


@impurities.member
def gave_chance_of_a_match(labels: Any) -> float:
    """You found the chance that two draws *agree*. A pure group should score 0."""
    return 1 - _gini(labels)


@impurities.member
def used_count_as_share(labels: Any) -> float:
    """You used the number of 1s. In the formula, p is their share."""
    return 2.0 * np.sum(labels) * (1 - np.sum(labels))


@impurities.member
def squared_one_class(labels: Any) -> float:
    """In the form "1 minus the squared shares", both classes have a share to subtract."""
    return 1 - np.mean(labels) ** 2


split_scores = Family("For a split's weighted Gini impurity, from the labels `left` and `right`.")


def _weighted(left: Any, right: Any, *weights: float) -> float:
    return np.average([_gini(left), _gini(right)], weights=weights or (len(left), len(right)))


@split_scores.member
def left_sides_unweighted(left: Any, right: Any) -> float:
    """You gave the two sides equal weight, but one holds more rows than the other."""
    return _weighted(left, right, 1, 1)


@split_scores.member
def added_the_sides(left: Any, right: Any) -> float:
    """You added the two impurities. Weight each by its share of the rows first."""
    return _gini(left) + _gini(right)


@split_scores.member
def weighted_by_counts(left: Any, right: Any) -> float:
    """You weighted by the numbers of rows, and did not divide by their total."""
    return len(left) * _gini(left) + len(right) * _gini(right)


@split_scores.member
def weighted_by_positives(left: Any, right: Any) -> float:
    """You weighted each side by its number of 1s. Weight it by all of its rows."""
    return _weighted(left, right, np.sum(left), np.sum(right))


@split_scores.member
def halved_the_split_score(left: Any, right: Any) -> float:
    """That is half the score. Keep the 2 in each impurity, and add the weighted sides without
    averaging."""
    return _weighted(left, right) / 2


@split_scores.member
def scored_before_the_split(left: Any, right: Any) -> float:
    """That is the impurity before the split. Score each side separately."""
    return _gini(np.concatenate([left, right]))


@split_scores.member
def gave_fall_in_impurity(left: Any, right: Any) -> float:
    """That is how far the impurity *fell*. Give the impurity that is left."""
    return scored_before_the_split(left, right) - _weighted(left, right)


leaf_risks = Family(
    """For the probability of class 1 that a fitted `tree` gives to each row of the table `cases`.

    One row gives one number. The words `positive` and `negative` name the two outcomes.
    """,
    positive="class 1",
    negative="class 0",
)


def _for_each(values: Any) -> Any:
    return values[0] if len(values) == 1 else values


@leaf_risks.member
def took_column_zero(tree: Any, cases: Any) -> Any:
    """You took the probability of {negative}, which is column 0. The one for {positive} comes
    second."""
    return _for_each(tree.predict_proba(cases)[:, 0])


@leaf_risks.member
def gave_predicted_class(tree: Any, cases: Any) -> Any:
    """You gave the predicted class. A probability is the share of {positive} in the leaf, and comes
    from `predict_proba`."""
    return _for_each(tree.predict(cases))


@leaf_risks.member
def gave_both_classes(tree: Any, cases: Any) -> Any:
    """Those are the probabilities of both classes. Keep only the column for {positive}."""
    return _for_each(tree.predict_proba(cases))


another_depth = Misconception(
    "another_depth", "Your tree has a depth of {used}. Check `max_depth` against the question."
)
left_depth_unlimited = Misconception(
    "left_depth_unlimited",
    "Your tree has no limit on its depth. With no `max_depth`, it grows until it cannot split.",
)
kept_default_criterion = Misconception(
    "kept_default_criterion", "Your tree splits by Gini impurity, which is the default."
)
set_another_limit = Misconception(
    "set_another_limit", "You limited {used}. The setting that you need is `{wanted}`."
)
grew_on_too_few_columns = Misconception(
    "grew_on_too_few_columns", "Your tree knows only {used}. Give it {wanted}."
)
