"""The wrong rows, and the wrong split."""

from labkit.mistakes.catalogue import Misconception

scored_training_rows = Misconception(
    "scored_training_rows",
    "That is for the training rows, which the model has already seen. Use {wanted}.",
    {"wanted": "the test rows"},
)
scored_all_rows = Misconception(
    "scored_all_rows",
    "You scored all of the rows, and most of them trained the model. Use only {wanted}.",
    {"wanted": "the test rows"},
)
fitted_to_test_rows = Misconception(
    "fitted_to_test_rows",
    "You fitted the model to {held_out}, so it saw the answers. Fit it to {wanted}.",
    {"held_out": "the test rows", "wanted": "the training rows"},
)
fitted_to_all_rows = Misconception(
    "fitted_to_all_rows",
    "Your model was fitted to every row, so it has seen {held_out}. Fit it to {wanted} alone.",
    {"held_out": "the test rows", "wanted": "the training rows"},
)
never_split = Misconception(
    "never_split",
    "You fitted and scored on the same rows, with nothing held out. {remedy}",
    {"remedy": "Split them first."},
)
swapped_the_sets = Misconception(
    "swapped_the_sets",
    "You fitted to the small set and scored the large one. The larger part is for learning, and "
    "`train_test_split` returns it first.",
)
used_other_rows = Misconception(
    "used_other_rows", "That comes from {used}. This exercise needs {wanted}."
)
another_seed = Misconception(
    "another_seed", "That comes from another random draw: you used `{new}`, and not `{old}`."
)
another_test_size = Misconception(
    "another_test_size", "You held out another share of the rows: `{new}`, and not `{old}`."
)
did_not_stratify = Misconception(
    "did_not_stratify",
    "Your split is not stratified, so it holds other rows. Pass the outcome as `stratify`.",
)

# The first rows of a table

kept_every_row = Misconception(
    "kept_every_row", "That is for the whole table. Keep only its first rows."
)
one_row_too_many = Misconception(
    "one_row_too_many",
    "You took one row too many. A slice with `.loc` includes its last label, so use `.head`.",
)
skipped_first_row = Misconception(
    "skipped_first_row", "You skipped the first row. Positions count from 0."
)
