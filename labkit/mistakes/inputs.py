"""A right method on the wrong input: another column, model, number or setting."""

from labkit.mistakes.catalogue import Misconception

used_other_column = Misconception(
    "used_other_column", "That is for `{new}`. This exercise is about `{old}`."
)
used_other_model = Misconception("used_other_model", "That comes from {used}. Use {wanted}.")
used_other_number = Misconception(
    "used_other_number", "You used {used} as {what}. Check the value that the question gives."
)
used_other_setting = Misconception(
    "used_other_setting", "That is what `{new}` gives. The question asks for `{old}`."
)
subtracted_backwards = Misconception(
    "subtracted_backwards", "You subtracted the other way round. The question asks for {wanted}."
)
stopped_too_soon = Misconception(
    "stopped_too_soon", "That is {reached}, which is only a step on the way. {then}"
)
left_out_brackets = Misconception(
    "left_out_brackets", "Python multiplies and divides first. Put brackets round {around}."
)
used_other_statistic = Misconception(
    "used_other_statistic", "You used {used}. The formula needs {wanted}."
)
