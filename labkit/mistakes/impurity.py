"""How mixed a group is, and how good a split is. Labels are 0s and 1s."""

from typing import Any

import numpy as np
from scipy.special import entr

from labkit.mistakes.catalogue import Family


def _gini(labels: Any) -> float:
    return 2 * np.mean(labels) * (1 - np.mean(labels))


def _shares(labels: Any) -> np.ndarray:
    """Of 1s, and then of 0s."""
    return np.array([np.mean(labels), 1 - np.mean(labels)])


def _terms(labels: Any) -> np.ndarray:
    return entr(_shares(labels)) / np.log(2)


impurities = Family(
    """For `asked` = "Gini impurity" or "entropy" (in bits) of one group's `labels`.""",
    asked="Gini impurity",
)
_GINI, _ENTROPY = ["Gini impurity"], ["entropy"]


@impurities.member
def gave_positive_share(labels: Any) -> float:
    """You stopped at p, the share of 1s. Put it in the formula for {asked}, brackets and all."""
    return np.mean(labels)


@impurities.member(asked=_GINI)
def left_out_the_two(labels: Any) -> float:
    """p(1 - p) is the chance of a 1 and then a 0. Two draws can differ in the other order too, so a
    factor is missing."""
    return _gini(labels) / 2


@impurities.member(asked=_GINI)
def gave_chance_of_a_match(labels: Any) -> float:
    """You found the chance that two draws *agree*. A pure group should score 0."""
    return 1 - _gini(labels)


@impurities.member(asked=_GINI)
def gave_entropy(labels: Any) -> float:
    """You found the entropy. Gini impurity needs no logarithm."""
    return _terms(labels).sum()


@impurities.member(asked=_GINI)
def gave_minority_share(labels: Any) -> float:
    """You found the share of the rarer class. The formula multiplies both shares."""
    return _shares(labels).min()


@impurities.member(asked=_GINI)
def used_count_as_share(labels: Any) -> float:
    """You used the number of 1s. In the formula, p is their share."""
    return 2.0 * np.sum(labels) * (1 - np.sum(labels))


@impurities.member(asked=_GINI)
def multiplied_the_counts(labels: Any) -> float:
    """You multiplied the numbers of 1s and 0s. Turn each into a share first."""
    return 2.0 * np.sum(labels) * (len(labels) - np.sum(labels))


@impurities.member(asked=_GINI)
def squared_one_class(labels: Any) -> float:
    """In the form "1 minus the squared shares", both classes have a share to subtract."""
    return 1 - np.mean(labels) ** 2


@impurities.member(asked=_GINI)
def squared_the_share(labels: Any) -> float:
    """You multiplied p by itself. The second draw must be of the *other* class."""
    return 2 * np.mean(labels) ** 2


@impurities.member(asked=_GINI)
def left_out_negative_share(labels: Any) -> float:
    """You found 2p. Multiply by the other class's share too."""
    return 2 * np.mean(labels)


@impurities.member(asked=_GINI)
def left_out_positive_share(labels: Any) -> float:
    """You found 2(1 - p). Multiply by the share of 1s too."""
    return 2 * (1 - np.mean(labels))


@impurities.member(asked=_GINI)
def divided_by_one_fewer(labels: Any) -> float:
    """You divided by n - 1 somewhere. The share p is the number of 1s over n."""
    return 2 * np.var(labels, ddof=1)


@impurities.member(asked=_ENTROPY)
def gave_gini(labels: Any) -> float:
    """You found the Gini impurity. Entropy is the formula with logarithms."""
    return _gini(labels)


@impurities.member(asked=_ENTROPY)
def entropy_in_natural_logs(labels: Any) -> float:
    """`np.log` is the natural logarithm. Bits need base 2."""
    return gave_entropy(labels) * np.log(2)


@impurities.member(asked=_ENTROPY)
def entropy_in_base_ten(labels: Any) -> float:
    """You took logarithms to base 10. Bits need base 2."""
    return gave_entropy(labels) * np.log10(2)


@impurities.member(asked=_ENTROPY)
def kept_only_positive_term(labels: Any) -> float:
    """You found the term for the 1s alone. The 0s have one too."""
    return _terms(labels)[0]


@impurities.member(asked=_ENTROPY)
def kept_only_negative_term(labels: Any) -> float:
    """You found the term for the 0s alone. The 1s have one too."""
    return _terms(labels)[1]


@impurities.member(asked=_ENTROPY)
def added_first_term(labels: Any) -> float:
    """The first term has lost its minus sign. Both are subtracted."""
    return _terms(labels) @ [-1, 1]


@impurities.member(asked=_ENTROPY)
def added_second_term(labels: Any) -> float:
    """The second term has the wrong sign. Both are subtracted."""
    return _terms(labels) @ [1, -1]


@impurities.member(asked=_ENTROPY)
def added_both_terms(labels: Any) -> float:
    """The logarithm of a share is negative, which is why each term has a minus sign."""
    return -gave_entropy(labels)


@impurities.member(asked=_ENTROPY)
def left_logs_unweighted(labels: Any) -> float:
    """Multiply each logarithm by its own share before you add them."""
    return -np.log2(_shares(labels)).sum()


@impurities.member(asked=_ENTROPY)
def crossed_the_shares(labels: Any) -> float:
    """You multiplied each logarithm by the other class's share."""
    return -_shares(labels)[::-1] @ np.log2(_shares(labels))


@impurities.member(asked=_ENTROPY)
def took_logs_of_counts(labels: Any) -> float:
    """You used the numbers of 1s and 0s. The formula needs their shares."""
    return entr(len(labels) * _shares(labels)).sum() / np.log(2)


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
def swapped_the_weights(left: Any, right: Any) -> float:
    """Each side has the other side's weight."""
    return _weighted(left, right, len(right), len(left))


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


@split_scores.member
def scored_left_side_only(left: Any) -> float:
    """That is the impurity of the left group alone. The score covers both."""
    return _gini(left)


@split_scores.member
def scored_right_side_only(right: Any) -> float:
    """That is the impurity of the right group alone. The score covers both."""
    return _gini(right)


@split_scores.member
def weighted_left_side_only(left: Any, right: Any) -> float:
    """That is the left group's part of the score. Add the right group's."""
    return _gini(left) * len(left) / (len(left) + len(right))


@split_scores.member
def divided_only_one_side(left: Any, right: Any) -> float:
    """Only the right side was divided by the total. Check your brackets."""
    return len(left) * _gini(left) + len(right) * _gini(right) / (len(left) + len(right))


@split_scores.member
def left_out_side_sizes(left: Any, right: Any) -> float:
    """You divided by the total, but did not multiply each side by its number of rows."""
    return added_the_sides(left, right) / (len(left) + len(right))


@split_scores.member
def scored_split_by_entropy(left: Any, right: Any) -> float:
    """That is the weighted entropy. Use Gini impurity."""
    return np.average([gave_entropy(left), gave_entropy(right)], weights=[len(left), len(right)])
