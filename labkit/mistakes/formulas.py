"""Building a model: which terms it has, and how its formula is written."""

from labkit.mistakes.catalogue import Misconception

left_out_predictor = Misconception(
    "left_out_predictor",
    "Your model lacks {term}. {then}",
    {"then": "It needs every predictor that the question names."},
)
added_a_predictor = Misconception(
    "added_a_predictor", "Your model has {term} as well. Use only the predictors asked for."
)
used_other_predictor = Misconception(
    "used_other_predictor", "Your model has `{new}` in place of `{old}`."
)
used_other_outcome = Misconception(
    "used_other_outcome", "Your model has `{new}` as its outcome. It should have `{old}`."
)
swapped_sides = Misconception(
    "swapped_sides", "Your model has `{new}` as its outcome. The outcome goes on the left of `~`."
)
no_predictor = Misconception(
    "no_predictor", "That is the baseline again. Put {term} on the right of `~`."
)
no_intercept = Misconception(
    "no_intercept",
    "Your model has no intercept. A formula adds one; `{by}` does not.",
    {"by": "sm.OLS"},
)
numbered_the_categories = Misconception(
    "numbered_the_categories",
    "You coded {levels} as numbers, which forces equal steps between them. A formula makes the "
    "dummies for a text column.",
    {"levels": "the categories"},
)
joined_with_stars = Misconception(
    "joined_with_stars",
    "In a formula, `*` also adds products of the predictors. Join them with `+`.",
)
summed_the_predictors = Misconception(
    "summed_the_predictors",
    "You added the terms into one column, as `I(a + b)` does, so they share a single coefficient.",
)
left_out_interaction = Misconception(
    "left_out_interaction",
    "Your model has no product term. In a formula, `*` gives both plain terms and their product.",
)
left_out_plain_term = Misconception(
    "left_out_plain_term",
    "You left out {term} itself. Keep the plain terms beside {built}.",
    {"built": "their product"},
)
power_without_i = Misconception(
    "power_without_i",
    "Your model has no square. Without `I()`, a formula reads `{term}**2` as `{term}`.",
    {"term": "x"},
)
doubled_for_squared = Misconception(
    "doubled_for_squared", "`*2` doubles the column. A square is `**2`."
)
