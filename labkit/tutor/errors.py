"""Say in plain words why a student's code stopped, and what to try."""

import ast
import builtins
import inspect
import re
from contextlib import suppress

import numpy as np
import pandas as pd

from labkit.exercises.models import is_unfitted
from labkit.exercises.verdict import joined, quoted
from labkit.tutor import lookups
from labkit.tutor.code import parsed
from labkit.tutor.failure import UNKNOWN, Failure, kind_of
from labkit.tutor.known_errors import KNOWN
from labkit.tutor.symptoms import never_true
from labkit.tutor.syntax import comma_in_number


def explain(failure: Failure) -> str:
    """An account of the error, or "" if there is none better than `in_general`'s."""
    rules = [_dots, lookups.missing_variable, _thousands, _dictionary_loop, _formula, _uncalled]
    rules += [
        _absent_label,
        _none,
        _unfitted,
        _prediction,
        _operator,
        _brackets,
        _model_as_numbers,
        _lone_column,
        lookups.missing_column,
        lookups.missing_term,
    ]
    rules += [lookups.missing_key, lookups.missing_attribute, lookups.missing_argument]
    for rule in [*rules, _known, _from_labkit]:
        with suppress(Exception):  # A student's values can be anything at all.
            if account := rule(failure):
                return account
    return ""


def in_general(failure: Failure) -> str:
    """Where the code stopped, and what it was working on."""
    said = quoted(failure.last_line[:160])
    return f"Python stopped at {failure.part}, with {said}. {_kinds(failure)}".strip()


def why_no_prediction(message: str) -> str:
    """A model is tried on new rows, which come as the lesson's own table has them."""
    start = "Your model could not predict for the new rows"
    if found := re.search(
        r"name '(\w+)' is not defined|\['(\w+)'.*not in index|no column '(\w+)'", message
    ):
        return (
            f"{start}, which have no column `{found[1] or found[2] or found[3]}`. Fit it to the "
            "columns that this task offers, and make any others inside the formula or the pipeline."
        )
    if "NaN" in message:
        return f"{start}, which have gaps. Fill them inside a pipeline, and not before it."
    if re.search("NotFitted|feature_names_in_|not fitted", message):
        return f"{start}, because it was never fitted. Cross-validation fits only copies of it."
    return message


def _kinds(failure: Failure) -> str:
    values = ((node, failure.value(node)) for node in failure.operands[:3])
    kinds = [
        f"{failure.show(node)} is {kind_of(value)}"
        for node, value in values
        if value is not UNKNOWN and not isinstance(node, ast.Constant)
    ]
    return f"There, {joined(kinds)}." if kinds else ""


def _dots(failure: Failure) -> str:
    nodes = ast.walk(failure.node) if failure.node else ()
    if "'ellipsis'" in failure.text or any(getattr(node, "value", None) is ... for node in nodes):
        blank = next(
            (name for name in sorted(failure.names) if failure.variables.get(name) is ...), ""
        )
        if blank:
            return f"`{blank}` is still `...` when {failure.part} uses it. Give it a value first."
        return f"Something that {failure.part} uses is still `...`. Fill in every blank."
    return ""


def _thousands(failure: Failure) -> str:
    return comma_in_number(failure.code)


def _dictionary_loop(failure: Failure) -> str:
    for loop in ast.walk(parsed(failure.code)):
        if isinstance(loop, ast.For | ast.comprehension) and (
            type(failure.value(loop.iter)) is dict
        ):
            keys = {node.id for node in ast.walk(loop.target) if isinstance(node, ast.Name)}
            if keys & {getattr(node, "id", "") for node in failure.operands}:
                return (
                    f"A loop over the dictionary {failure.show(loop.iter)} gives only its keys. "
                    "`.values()` gives its values, and `.items()` gives both."
                )
    return ""


def _absent_label(failure: Failure) -> str:
    nodes = (
        list(ast.walk(failure.node))
        if isinstance(failure.error, ValueError) and failure.node
        else []
    )
    return never_true(nodes, failure.code, failure.value)


def _none(failure: Failure) -> str:
    for node in failure.operands if "NoneType" in failure.text else ():
        if failure.value(node) is None and not isinstance(node, ast.Constant):
            return (
                f"{failure.show(node)} is `None`. That is what you get from `print`, `.append`, "
                "`inplace=True` and a function with no `return`."
            )
    return ""


def _prediction(failure: Failure) -> str:
    """A formula's fit can predict only from a table."""
    method = getattr(getattr(failure.node, "func", None), "attr", "")
    given = failure.inner_local("exog") if method in ("predict", "get_prediction") else UNKNOWN
    if given is UNKNOWN or given is None or isinstance(given, pd.DataFrame | dict):
        return ""
    return (
        f"`.{method}` needs a table with the model's own column names, and {failure.part} gives "
        f'it {kind_of(given)}. Make one, as in `pd.DataFrame({{"name": [value]}})`.'
    )


def _formula(failure: Failure) -> str:
    node = failure.node
    if not isinstance(node, ast.Call) or not node.args:
        return ""
    is_fit = re.search(r"(ols|logit|glm|cross_validate)$", ast.unparse(node.func))
    if not is_fit or (formula := failure.value(node.args[0])) is UNKNOWN:
        return ""
    if isinstance(formula, list):
        given, function = failure.show(node.args[0]), failure.show(node.func)
        return f"{given} is a list, and {function} takes one formula at a time. Loop over it."
    if not isinstance(formula, str):
        return (
            f"{failure.show(node.func)} takes a formula first, in quotes, and then the table: "
            '`("y ~ x", data=table)`.'
        )
    if isinstance(failure.inner_local("family"), str):
        return (
            "`family` takes an object, and not a word as in R. For a 0/1 outcome, use `smf.logit`."
        )
    bare = re.sub(r"\([^()]*\)", "", re.sub(r"\([^()]*\)", "", formula))
    if "~" not in formula:
        if formula in failure.variables:
            return f"`{formula}` is a variable that holds a formula, so leave its quotes off."
        if "=" in bare:
            return 'A formula has `~` where an equation has `=`: `"y ~ x1 + x2"`.'
        return (
            f"{quoted(formula[:60])} is no formula. One has the outcome, then `~`, and then the "
            'predictors: `"y ~ x1 + x2"`.'
        )
    if "," in bare or "&" in bare:
        return "In a formula, predictors are joined with `+`, and not with commas or `&`."
    if re.search(r"[~+] *\. *($|[-+])", bare):
        return "A `.` means every column in R, but not here. Name each predictor."
    if "^" in formula:
        return "In a formula, a square is written `I(x**2)`. `^` is not a power in Python."
    if re.search(r"\w +\w", bare):
        return (
            "Your formula has two words side by side. Check the column's name, and put a `+` "
            "between predictors."
        )
    return ""


def _uncalled(failure: Failure) -> str:
    """A method or function that is used as if it were its result."""
    for word in ast.walk(failure.node) if failure.node else ():
        value = failure.value(word.value) if isinstance(word, ast.keyword) else None
        if isinstance(value, type) and value.__module__.startswith(("statsmodels", "sklearn")):
            return f"`{value.__name__}` needs `()` after its name."
    if not re.search(
        r"'(method|function|builtin_function_or_method|\w*[uU]func|_ArrayFunctionDispatcher"
        r"|ABCMeta)'|bound method",
        failure.text,
    ):
        return ""
    node = failure.node
    if isinstance(node, ast.Subscript) and callable(failure.value(node.value)):
        return (
            f"{failure.show(node.value)} is a function, so round brackets must come next, and not "
            "square ones."
        )
    for part in failure.operands:
        if inspect.isroutine(failure.value(part)):
            name = failure.show(part)
            return (
                f"{name} is a method, and gives its result only with `()` after it."
                if isinstance(part, ast.Attribute)
                else (
                    f"{name} is a function that has not been called. Is `()` missing, here or "
                    "where you made it?"
                )
            )
    return f"In {failure.part}, a method lacks the `()` after its name."


def _operator(failure: Failure) -> str:
    nodes = list(ast.walk(parsed(failure.code)))
    if isinstance(failure.node, ast.BinOp) and isinstance(failure.node.op, ast.BitXor):
        return f"`^` is not a power in Python. In {failure.part}, write `**`."
    is_ambiguous = "truth value of" in failure.text
    for node in (
        nodes if is_ambiguous or re.search("rand_|ror_|bitwise|for [&|]", failure.text) else ()
    ):
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        if any(isinstance(getattr(side, "op", None), ast.BitAnd | ast.BitOr) for side in sides):
            return (
                f"In {failure.show(node)}, `&` and `|` are worked out before the comparisons. Put "
                "each comparison in round brackets of its own."
            )
    for node in (n for n in nodes if is_ambiguous and _is_involved(n, failure)):
        match node:
            case ast.BoolOp(op=op):
                word, sign = ("and", "&") if isinstance(op, ast.And) else ("or", "|")
                return (
                    f"`{word}` works on single values. To join whole columns, write `{sign}`, "
                    "with each comparison in round brackets."
                )
            case ast.Compare(ops=[ast.In() | ast.NotIn()]):
                return (
                    f"`in` asks about one value, and {failure.show(node.left)} is a whole column. "
                    "For each row, use `.isin([...])`."
                )
            case ast.UnaryOp(op=ast.Not()):
                return "`not` works on a single value. For a whole column, write `~`."
            case ast.Compare(ops=[_, _, *_]):
                return (
                    f"{failure.show(node)} chains two comparisons, which columns cannot do. "
                    "Put round brackets about each comparison that is to be worked out by itself."
                )
            case ast.If() | ast.IfExp() | ast.While():
                return (
                    f"`if` needs one true-or-false value, and {failure.show(node.test)} gives one "
                    "for each row. Use the comparison itself, or `np.where`."
                )
    if is_ambiguous:
        return f"{failure.part} needs single values, and is given whole columns. {_kinds(failure)}"
    if isinstance(failure.node, ast.BinOp | ast.Compare) and isinstance(failure.error, TypeError):
        odd = [(n, failure.value(n)) for n in failure.operands]
        for node, value in odd:
            if (
                value is not UNKNOWN
                and not _is_numeric(value)
                and not isinstance(value, list | tuple)
                and "concatenate" not in failure.text
            ):
                return (
                    f"{failure.part} needs numbers, and {failure.show(node)} is {kind_of(value)}."
                )
    return ""


def _is_involved(node: ast.AST, failure: Failure) -> bool:
    """Whether a node lies in the failing piece, or holds it. Of an `if`, only the test counts."""
    if failure.node is None:
        return True
    return node in ast.walk(failure.node) or failure.node in ast.walk(getattr(node, "test", node))


def _is_numeric(value: object) -> bool:
    if isinstance(value, pd.DataFrame):
        return all(dtype.kind in "biuf" for dtype in value.dtypes)
    return (
        np.asarray(value).dtype.kind in "biuf"
        if isinstance(value, pd.Series | np.ndarray)
        else isinstance(value, int | float | np.generic)
    )


def _brackets(failure: Failure) -> str:
    """Round brackets after something that is no function, or square ones after no collection."""
    node = failure.node
    if isinstance(node, ast.Call) and "not callable" in failure.text and not failure.inner:
        value, name = failure.value(node.func), failure.show(node.func)
        if isinstance(node.func, ast.Name) and node.func.id in vars(builtins):
            return (
                f"{name} is now one of your own variables, which hides Python's function. Run "
                f"`del {node.func.id}`, and choose another name."
            )
        what = f"{name} is {'no function' if value is UNKNOWN else kind_of(value)}"
        if hasattr(value, "predict"):
            return f"{what}, and no function. Its `.predict(...)` or `.fit(...)` does the work."
        if not node.args and not node.keywords:
            return f"{what} already, so it takes no `()` after it."
        if isinstance(failure.value(node.args[0]) if node.args else None, str):
            return f"{what}. Pick from it with square brackets, and not round ones."
        return (
            f"{what}, and a bracket right after it means a call. To multiply, write `*`; to pick "
            "a value, use square brackets."
        )
    if (
        isinstance(node, ast.Subscript)
        and re.search("not subscriptable|indices must be", failure.text)
        and not failure.inner
    ):
        value, name = failure.value(node.value), failure.show(node.value)
        what = "not a table" if value is UNKNOWN else kind_of(value)
        step = "Which of its parts, after a dot, holds what you want?"
        if isinstance(value, int | float | list | tuple | str) or value is None:
            step = "Check what it holds."
        return (
            f"{name} is {what}, so {failure.show(node.slice)} cannot be picked from it with "
            f"square brackets. {step}"
        )
    return ""


def _model_as_numbers(failure: Failure) -> str:
    for node in failure.operands[1:] if isinstance(failure.error, TypeError | ValueError) else ():
        value = failure.value(node)
        if hasattr(value, "predict") and type(value).__name__ in failure.text:
            return (
                f"{failure.part} needs numbers, and {failure.show(node)} is the model itself. Its "
                "forecasts come from `.predict(...)`."
            )
    return ""


def _lone_column(failure: Failure) -> str:
    if re.search("Expected (a )?2-?(D|dim)", failure.text) and "ColumnTransformer" in failure.cell:
        return "In a `ColumnTransformer`, each step's columns go in a list, even if there is one."
    return ""


def _unfitted(failure: Failure) -> str:
    node = failure.node
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        owner, name = failure.value(node.func.value), failure.show(node.func.value)
        if isinstance(owner, type) and hasattr(owner, "fit"):
            return f"{name} needs `()` after it, to make a model that can then be fitted."
        if node.func.attr != "fit" and is_unfitted(owner):
            return f"{name} has not been fitted. Call `.fit` on it before `.{node.func.attr}`."
    return ""


def _from_labkit(failure: Failure) -> str:
    """Our own errors are written for students already."""
    is_ours = failure.inner and failure.inner[-1].f_globals.get("__name__", "").startswith(
        "labkit."
    )
    if is_ours and isinstance(failure.error, ValueError | TypeError | RuntimeError):
        said = re.sub(r"([*_`\[\]<\\~])", r"\\\1", str(failure.error)[:600])
        return f"In {failure.part}: {said}"
    return ""


def _known(failure: Failure) -> str:
    for pattern, words in KNOWN:
        if found := re.search(pattern, failure.text):
            groups = [quoted(group.replace("'", "")[:100]) for group in found.groups() if group]
            return words.format("", *groups, part=failure.part, kinds=_kinds(failure))
    return ""
