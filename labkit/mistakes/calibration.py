"""Whether probabilities can be believed."""

from typing import Any

from labkit.mistakes.catalogue import Family

promised_and_seen = Family(
    """For one group's `[mean probability, share positive]`.

    `actual` holds 0s and 1s, `score` the probabilities, and `chosen` is true in the group.
    """,
    cases="rows",
    positives="positives",
)


@promised_and_seen.member
def never_picked_the_group(actual: Any, score: Any) -> list[float]:
    """Those means are over all of the {cases}. Pick out the group first."""
    return [score.mean(), actual.mean()]


@promised_and_seen.member
def picked_the_rest(actual: Any, score: Any, chosen: Any) -> list[float]:
    """Those are the {cases} on the other side of the threshold. Turn the comparison round."""
    return [score[~chosen].mean(), actual[~chosen].mean()]


@promised_and_seen.member
def seen_in_all_rows(actual: Any, score: Any, chosen: Any) -> list[float]:
    """Your second mean is over all of the {cases}. Use the same group for both."""
    return [score[chosen].mean(), actual.mean()]


@promised_and_seen.member
def promised_group_share(actual: Any, chosen: Any) -> list[float]:
    """Your first number is the share of {cases} in the group. Average their probabilities."""
    return [chosen.mean(), actual[chosen].mean()]


@promised_and_seen.member
def seen_from_predictions(score: Any, chosen: Any) -> list[float]:
    """Your second number comes from the predicted classes. Use what actually happened."""
    return [score[chosen].mean(), (score[chosen] > 0.5).mean()]


@promised_and_seen.member
def out_of_all_rows(actual: Any, score: Any, chosen: Any) -> list[float]:
    """You divided the group's {positives} by all of the {cases}. Divide by the size of the
    group."""
    return [score[chosen].mean(), actual[chosen].sum() / len(actual)]


@promised_and_seen.member
def gave_sensitivity(actual: Any, score: Any, chosen: Any) -> list[float]:
    """Your second number is out of all the {positives}. Divide by the size of the group."""
    return [score[chosen].mean(), actual[chosen].sum() / actual.sum()]


@promised_and_seen.member
def gave_count_for_rate(actual: Any, score: Any, chosen: Any) -> list[float]:
    """Your second number is a count. Divide by the size of the group."""
    return [score[chosen].mean(), actual[chosen].sum()]
