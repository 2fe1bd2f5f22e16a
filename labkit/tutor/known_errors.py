"""Errors that a library's own message identifies, and what to say of each."""

# A pattern in the error, and what to say. {part} is the failing code, {kinds} says what it
# was working on, and {1} is the first group that matched.
KNOWN = [
    (
        r"only integers, slices",
        "{part} picks from a numpy array, which goes by position, not by name.",
    ),
    (
        r"Unable to coerce|Can only compare identically",
        "{part} pairs up two things whose rows do not match. {kinds} Are they from the same rows?",
    ),
    (
        r"all scalar values",
        'In {part}, each column needs a list, even of one value: `{{"name": [value]}}`.',
    ),
    (
        r"DataFrame constructor not properly",
        '{part} needs a dictionary of columns: `pd.DataFrame({{"name": [value]}})`.',
    ),
    (
        r"All arrays must be of the same length",
        "{part} needs equally many values in each part, and they differ. {kinds}",
    ),
    (
        r"value '?([^']*?)'? does not match any of the expected levels \(expected: (.*?)\)",
        "The model has never seen the category {1}. It knows {2}, spelt just so.",
    ),
    (
        r"Number of rows mismatch between data argument and (\w+)",
        "In a formula, {1} is read as a column, and it is one of the notebook's variables. Write "
        "out the column names themselves.",
    ),
    (
        r"not found in axis",
        "`.drop` takes the labels of rows, or `columns=`, and {part} gives it something else. To "
        "keep some rows, put a comparison in square brackets.",
    ),
    (
        r"specified level (.*?) not found",
        "Your formula's reference level, {1}, is not one of that column's values. Check its "
        "spelling and capitals.",
    ),
    (
        r"missing required outcome|needs one outcome before the ~",
        "Your formula has no `~`. The outcome goes on its left and the predictors on its right: "
        '`"y ~ x1 + x2"`.',
    ),
    (
        r"endog has evaluated to an array with multiple columns",
        "The outcome in your formula is text or true/false. Code it as 0 and 1, with `(... == "
        "...).astype(int)`, and use that column.",
    ),
    (
        r"endog must be in the unit interval",
        "A logistic model needs an outcome of 0s and 1s, and the one on the left of `~` is not. "
        "For a quantity, the model is `smf.ols`.",
    ),
    (
        r"PatsyError.*(expected a noun|Unmatched|error tokenizing)",
        "Your formula cannot be read. Look for a stray `+`, `*` or bracket in it.",
    ),
    (
        r"'(?:numpy\.)?(?:float|int)\d*' object is not iterable",
        "{part} needs several values, and is given one number. {kinds} After a loop, a variable "
        "holds only its last turn.",
    ),
    (
        r"Expected (a )?2-?(D array|dimensional)",
        "scikit-learn needs the predictors as a table, even of one column or one row. In {part}, "
        'use double brackets, `table[["name"]]`, or a `pd.DataFrame`.',
    ),
    (
        r"(?s)feature names should match.*?unseen at fit time:\n- (.*?)\n",
        "In {part}, the model gets a column that it was not fitted to: {1}. Give it exactly the "
        "columns that it learnt from.",
    ),
    (
        r"(?s)feature names should match.*?now missing:\n- (.*?)\n",
        "In {part}, the model lacks a column that it was fitted to: {1}. Give it exactly the "
        "columns that it learnt from.",
    ),
    (
        r"feature names should match",
        "In {part}, the columns are in another order than when the model was fitted.",
    ),
    (
        r"X has (\d+) features, but .* expecting (\d+)",
        "In {part}, the model gets {1} columns, and it was fitted to {2}.",
    ),
    (
        r"NotFittedError",
        "In {part}, the model has not been fitted. Call `.fit(predictors, outcome)` on it first.",
    ),
    (
        r"Unknown label type",
        "In {part}, a classifier is given a quantity to predict. Is the outcome right, and is "
        "this the right kind of model?",
    ),
    (
        r"could not convert string to float: (.{1,40})|Could not convert string (.{1,40})",
        "{part} needs numbers, and is given text such as {1}. {kinds}",
    ),
    (
        r"(Cannot|does not support|not support) (perform )?(reduction|operation) .*(str|categ)"
        r"|dtype '(str|category)' does not support|agg function failed",
        "{part} does arithmetic on a column of words. Pick a column of numbers first, or compare "
        "the words with `==`.",
    ),
    (
        r"Input (?:\w+ )?contains NaN",
        "{part} is given missing values. Fill them, as a `SimpleImputer` in a pipeline does, or "
        "drop those rows with `.dropna()`.",
    ),
    (
        r"must not contain infs|contains inf|SVD did not converge",
        "{part} is given missing or infinite values, which is what `np.log` makes of a zero. "
        "Does a column that you log hold zeros? Add 1 first, or leave that one unlogged.",
    ),
    (
        r"columns are missing: \{('\w+')|not columns of the dataframe: \{('\w+')"
        r"|given column is not a column",
        "In {part}, a `ColumnTransformer` asks for columns that the table lacks. It needs every "
        "column that it was built with.",
    ),
    (
        r"y should be a 1d array, got an array of shape \(\d+, (\d+)\)",
        "{part} needs one value for each row, and is given {1} columns. `predict_proba` gives a "
        "column for each class, so pick the positive one.",
    ),
    (
        r"Invalid parameter ('\w+') for estimator",
        "In {part}, the grid names {1}, and the model has no step or setting of that name. A key "
        "is the step's name in lower case, two underscores, and then the setting.",
    ),
    (
        r"ValueError: (\w+) must be (?:in|one of) [(\[{](.*)[)\]}]",
        "{part} needs the setting {1} here, with one of these values: {2}.",
    ),
    (
        r"missing a required argument: ('\w+')",
        "{part} does not get its argument {1}. Either it is left out, or it is given under "
        "another library's name for it.",
    ),
    (
        r"Classification metrics can't handle a mix of .*continuous",
        "{part} compares classes, and is given probabilities. Apply a threshold first.",
    ),
    (
        r"Parameter grid for parameter ('\w+') needs to be a list",
        "A grid holds a list of values for each setting, even if there is one. Put square brackets "
        "round the value of {1}.",
    ),
    (
        r"positional indexing .* of type float|slice indices must be|'(?:numpy.)?float\d*' object "
        r"cannot be interpreted as an integer",
        "{part} needs a whole number, and is given one with a decimal point, as `/` always makes. "
        "Use `//`, or `int(...)`.",
    ),
    (
        r"integer argument expected|AxisError",
        "{part} takes its second argument for an axis. To give several values, put them in one "
        "list: `[..., ...]`.",
    ),
    (
        r"list assignment index out of range",
        "{part} sets an item that the list does not have yet. A list grows with `.append(...)`.",
    ),
    (
        r"inconsistent numbers of samples: \[(\d+), (\d+)"
        r"|broadcast together with shapes \((\d+),.*?\((\d+),|Lengths must match.*?(\d+).*?(\d+)"
        r"|Length of values \((\d+)\).*?\((\d+)\)|labels=(\d+) .*samples=(\d+)",
        "{part} pairs up things of different sizes: {1} and {2}. Are they from the same rows?",
    ),
    (
        r"Unalignable boolean|Item wrong length|boolean index did not match",
        "In {part}, the true-or-false values come from other rows than those that they are to "
        "pick.",
    ),
    (
        r"The '(\w+)' parameter of .*? Got (.{1,40}) instead",
        "The setting {1} cannot be {2}, as {part} found. Check its spelling and kind, and that you "
        "gave it under its name.",
    ),
    (
        r"(\w+)\(\) missing \d+ required .*?arguments?: (.*)",
        "{part} leaves out something that {1} needs: {2}.",
    ),
    (
        r"__init__\(\) takes 1 positional argument but",
        "The brackets in {part} take only settings, each under its name. Data goes to `.fit(...)` "
        "or `.fit_transform(...)`, which comes after them.",
    ),
    (
        r"takes 0 positional arguments but",
        "{part} needs each argument under its name, as in `actual=...`.",
    ),
    (
        r"(\w+)\(\) takes (?:from )?\d.*? but \d+ (?:were|was)|(\w+)\(\) takes (?:no|exactly"
        r"|at most)|(\w+) expected (?:at most )?\d argument",
        "{part} gives {1} more or fewer arguments than it takes. Several values go together in "
        "`[...]`.",
    ),
    (
        r"multiple values for argument '(\w+)'",
        "{part} gives {1} twice: once by its place, and once by its name. Check the order.",
    ),
    (
        r"(too many|not enough) values to unpack",
        "The names on the left of `=` are not as many as the values on its right, in {part}.",
    ),
    (r"ZeroDivisionError", "{part} divides by zero. What does the bottom of the fraction count?"),
    (
        r"No module named '([\w.]+)'",
        "There is no library called {1} here. The lesson's own imports are all that you need.",
    ),
    (
        r"cannot import name '(\w+)' from '([\w.]+)'",
        "{2} has nothing called {1}. Check the spelling, and which part of the library it is in.",
    ),
    (
        r"FileNotFoundError",
        "{part} looks for a file that is not there. The cells above have already loaded the data.",
    ),
    (r"UnboundLocalError: .*?'(\w+)'", "Inside your function, {1} is used before it has a value."),
    (
        r"No axis named|must be keyword",
        "{part} has something inside its brackets that the method does not take. Pick the column "
        "first, and then call the method with empty brackets.",
    ),
    (
        r"only (0-dimensional|length-1|size-1) arrays|cannot convert the series"
        r"|must be .*real number, not '?Series",
        "{part} needs one number, and is given several. Pick one with `.iloc[0]`, or use numpy's "
        "function for a whole column.",
    ),
    (
        r'concatenate (list|str) \(not "(str|list)"',
        "{part} adds a list and a piece of text. To lengthen a list, add another list: `[...]`.",
    ),
    (
        r"expected str instance, list found",
        "{part} is given a list inside a list. To make one list of two, add them with `+`.",
    ),
    (
        r"can't multiply sequence|can only concatenate (list|tuple)"
        r"|for [-/*]+(?: or pow\(\))?: '(list|tuple)'|and '(list|tuple)'",
        "{part} does arithmetic on a plain list. Make it an array first, with `np.array(...)`.",
    ),
    (
        r"unhashable type: '?(list|set)|InvalidIndexError",
        "{part} has a list, or a pair, where one name or label belongs. Check its square brackets.",
    ),
    (
        r"non-integer key|Location based indexing|iloc requires numeric",
        "`.iloc` takes positions, and {part} gives it something else. For labels, use `.loc`.",
    ),
]
