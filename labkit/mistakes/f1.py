"""F1 and balanced accuracy, which each make one score of two rates."""

from labkit.mistakes.catalogue import Family

f1_scores = Family(
    """For F1, from `precision` and `recall`. With `specificity`, it knows two wrong pairs too."""
)


def _f1(first: float, second: float) -> float:
    return 2 * first * second / (first + second)


@f1_scores.member
def f1_as_plain_mean(precision: float, recall: float) -> float:
    """Your F1 is the plain mean of the two rates. F1 multiplies them on top, which pulls it
    towards the smaller."""
    return (precision + recall) / 2


@f1_scores.member
def halved_f1(precision: float, recall: float) -> float:
    """Your F1 is half of what it should be. Perfect precision and recall should give 1."""
    return _f1(precision, recall) / 2


@f1_scores.member
def gave_precision(precision: float) -> float:
    """Your F1 is the precision alone. Combine it with recall."""
    return precision


@f1_scores.member
def gave_sensitivity(recall: float) -> float:
    """Your F1 is the recall alone. Combine it with precision."""
    return recall


@f1_scores.member
def left_out_brackets(recall: float) -> float:
    """In F1, put the sum underneath in brackets. Python divides before it adds."""
    return 3 * recall


@f1_scores.member
def f1_never_divided(precision: float, recall: float) -> float:
    """Your F1 is only the top of the fraction."""
    return 2 * precision * recall


@f1_scores.member
def f1_upside_down(precision: float, recall: float) -> float:
    """Your fraction for F1 is upside down. The product of the two rates goes on top."""
    return 2 * (precision + recall) / (precision * recall)


@f1_scores.member
def f1_never_doubled(precision: float, recall: float) -> float:
    """Your F1 is the true positives out of TP + FP + FN. Work out precision and recall first."""
    return 1 / (1 / precision + 1 / recall - 1)


@f1_scores.member
def f1_doubled_on_top_only(precision: float, recall: float) -> float:
    """In F1, you doubled the true positives on top, but not underneath."""
    return 2 * f1_never_doubled(precision, recall)


@f1_scores.member
def f1_without_precision(recall: float, specificity: float) -> float:
    """Your F1 has specificity where precision should be."""
    return _f1(specificity, recall)


@f1_scores.member
def f1_without_recall(precision: float, specificity: float) -> float:
    """Your F1 has specificity where sensitivity should be."""
    return _f1(precision, specificity)


balanced_accuracies = Family(
    """For balanced accuracy, from `sensitivity` and `specificity`.

    With `accuracy` and `precision`, it knows those wrong rates too.
    """
)


@balanced_accuracies.member
def gave_accuracy(accuracy: float) -> float:
    """Your balanced accuracy is the plain accuracy, in which the larger class has more say."""
    return accuracy


@balanced_accuracies.member
def balanced_without_specificity(sensitivity: float, precision: float) -> float:
    """Your balanced accuracy uses precision. It needs one rate for each actual class."""
    return (sensitivity + precision) / 2


@balanced_accuracies.member
def balanced_without_sensitivity(specificity: float, precision: float) -> float:
    """Your balanced accuracy has precision where sensitivity should be."""
    return (specificity + precision) / 2


@balanced_accuracies.member
def summed_the_rates(sensitivity: float, specificity: float) -> float:
    """Your balanced accuracy is a sum. Put it in brackets and halve it."""
    return sensitivity + specificity


@balanced_accuracies.member
def halved_one_rate(sensitivity: float, specificity: float) -> float:
    """You halved only the specificity. Put the sum in brackets."""
    return sensitivity + specificity / 2
