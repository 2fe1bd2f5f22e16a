"""Growing a tree, and reading a probability from its leaves."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

leaf_risks = Family(
    """For the probability of class 1 that a fitted `tree` gives to each row of the table `cases`.

    One row gives one number. The words `positive` and `negative` name the two outcomes.
    """,
    positive="class 1",
    negative="class 0",
)


def _for_each(values: Any) -> Any:
    return values[0] if len(values) == 1 else values


def _positives(tree: Any) -> np.ndarray:
    """How many training rows of class 1 each node holds."""
    return np.rint(tree.tree_.value[:, 0, 1] * tree.tree_.n_node_samples).astype(int)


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


@leaf_risks.member
def read_impurity_as_risk(tree: Any, cases: Any) -> Any:
    """You read the leaf's impurity. Its probability comes from the counts in `value`."""
    return _for_each(tree.tree_.impurity[tree.apply(cases)])


@leaf_risks.member
def gave_leaf_count(tree: Any, cases: Any) -> Any:
    """You counted the cases of {positive} in the leaf. Give their share."""
    return _for_each(_positives(tree)[tree.apply(cases)])


@leaf_risks.member
def gave_leaf_odds(tree: Any, cases: Any) -> Any:
    """You found the odds: one class over the other. Divide by everything in the leaf."""
    negative, positive = tree.predict_proba(cases).T
    return _for_each(positive / negative)


@leaf_risks.member
def gave_leaf_size(tree: Any, cases: Any) -> Any:
    """You found the leaf's share of all the rows. What share of *its own* rows are cases of
    {positive}?"""
    sizes = tree.tree_.n_node_samples
    return _for_each(sizes[tree.apply(cases)] / sizes[0])


@leaf_risks.member
def divided_by_all_rows(tree: Any, cases: Any) -> Any:
    """You divided by all the training rows. Divide by those in the leaf."""
    return gave_leaf_count(tree, cases) / tree.tree_.n_node_samples[0]


@leaf_risks.member
def divided_by_all_positives(tree: Any, cases: Any) -> Any:
    """You found the leaf's share of all the cases of {positive}. Divide by the rows in the leaf."""
    return gave_leaf_count(tree, cases) / _positives(tree)[0]


@leaf_risks.member
def read_the_root(tree: Any, cases: Any) -> Any:
    """You read the root, which holds every row. Follow the questions down to a leaf."""
    return _for_each([tree.tree_.value[0, 0, 1]] * len(cases))


@leaf_risks.member
def stopped_above_the_leaf(tree: Any, cases: Any) -> Any:
    """You stopped one question too soon. Carry on down to a leaf."""
    paths = tree.decision_path(cases).toarray()
    return _for_each([tree.tree_.value[path == 1, 0, 1][-2:][0] for path in paths])


took_wrong_branch = Misconception(
    "took_wrong_branch", "That is {leaf}. When the answer to a question is yes, go left."
)
took_row_for_column = Misconception(
    "took_row_for_column",
    "Those are both classes for one {case}. You need one column, and not one row.",
    {"case": "case"},
)
another_depth = Misconception(
    "another_depth", "Your tree has a depth of {used}. Check `max_depth` against the question."
)
left_depth_unlimited = Misconception(
    "left_depth_unlimited",
    "Your tree has no limit on its depth. With no `max_depth`, it grows until it cannot split.",
)
kept_depth_limit = Misconception(
    "kept_depth_limit", "You limited the depth to {used}. Leave out `max_depth`."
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
