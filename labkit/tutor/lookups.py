"""Explain a name that was not found: a variable, a column, a term, an attribute or an argument."""

import ast
import builtins
import inspect
import re
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd

from labkit.exercises.models import is_unfitted
from labkit.exercises.verdict import listed, quoted
from labkit.tutor.code import made_in, parsed
from labkit.tutor.failure import UNKNOWN, Failure, kind_of

# Words from R, spreadsheets and maths, and what this course writes for them.
_ELSEWHERE = {
    "average avg": ".mean()",
    "sd stdev stddev": ".std()",
    "cor correl correlation": ".corr(...)",
    "ln": "np.log(...)",
    "e": "np.exp(...)",
    "nrow length count": "len(...)",
    "ifelse if_else": "np.where(...)",
    "countif": "(...).sum()",
    "c": "[..., ...]",
    "lm": "smf.ols(...).fit()",
    "glm": "smf.logit(...).fit()",
    "coef coef_ coefs coefficient coefficients slope": ".params",
    "predict_proba": ".predict(...)",
    "residuals": ".resid",
    "fitted": ".fittedvalues",
    "confint": ".conf_int()",
    "table": "pd.crosstab(...)",
    "true": "True",
    "false": "False",
}
_SPELLING = {word: ours for words, ours in _ELSEWHERE.items() for word in words.split()}
_IMPORTS = {"np": "numpy", "pd": "pandas", "sns": "seaborn", "sm": "statsmodels.api"}
_IMPORTS |= {"smf": "statsmodels.formula.api", "plt": "matplotlib.pyplot"}
_SKLEARN = ["metrics", "model_selection", "preprocessing", "pipeline", "impute", "linear_model"]
_SKLEARN += ["tree", "ensemble", "neighbors", "compose", "inspection"]


def nearest(word: Any, choices: Iterable[Any], cutoff: float = 0.7) -> str:
    """The choice that was most likely meant, or "". At the usual cutoff, part of one will do."""
    bare = {re.sub(r"[\W_]", "", str(choice)).casefold(): str(choice) for choice in choices}
    word = re.sub(r"[\W_]", "", str(word)).casefold()[:100]
    holders = [choice for choice in bare if len(word) > 2 and word in choice and cutoff <= 0.7]
    found = get_close_matches(word, bare, n=1, cutoff=cutoff) or holders * (len(holders) == 1)
    return bare[found[0]] if found else ""


def missing_variable(failure: Failure) -> str:
    name, variables = failure.missing_name, failure.variables
    if not name:
        return ""
    parent = next(
        (n for n in ast.walk(parsed(failure.code)) if failure.node in [*ast.iter_child_nodes(n)]),
        None,
    )
    is_called = isinstance(parent, ast.Call) and parent.func is failure.node
    is_owner = isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is failure.node
    unknown = f"Python knows no `{name}`."
    if re.search(rf"\b{name} *<-", failure.cell):
        return "`<-` assigns in R. In Python, write `=`."
    if re.fullmatch("[a-hA-H]", name) and re.search(
        rf"(?m)= *[(\[]?(\w, *)*{name}\b(, *\w)*[)\]]? *(#|$)", failure.cell
    ):
        return f'A letter needs quotes round it: `"{name}"`. Without them it is a variable\'s name.'
    if name in made_in(failure.cell):
        return f"`{name}` is used before the line that gives it a value. Put that line first."
    own = [v for v in variables if not v.startswith("_") and v not in ("In", "Out", "exit", "quit")]
    function = failure.frames[-1].f_code
    is_inner = function.co_name.isidentifier() and name not in (*_IMPORTS, "e")
    if is_inner and not is_called and not is_owner:
        inputs = function.co_varnames[: function.co_argcount]
        if near := nearest(name, function.co_varnames):
            return f"{unknown} Did you mean `{near}`?"
        return f"{unknown} Work it out inside your function, from {_some(inputs)}."
    for other in own:
        if other.casefold() == name.casefold() and (callable(variables[other]) or not is_called):
            return f"{unknown} Capital letters matter: did you mean `{other}`?"
    if name in _IMPORTS:
        return (
            f"`{name}` has not been imported here. Begin with `import {_IMPORTS[name]} as {name}`."
        )
    for short, module in variables.items():
        if inspect.ismodule(module) and name == module.__name__.partition(".")[0] != short:
            return f"{unknown} This notebook imports it as `{short}`."
    for table_name, table in failure.tables().items() if not is_called else ():
        if name in table.columns:
            how = f'`{table_name}["{name}"]` for its values, or `"{name}"` for the name alone'
            if isinstance(parent, ast.Subscript | ast.Dict | ast.List) and not is_owner:
                how = f'`"{name}"`'
            return f"`{name}` is a column, and not a variable. Its name needs quotes, as in {how}."
    if is_called and (advice := _function_elsewhere(name, variables)):
        return f"{unknown} {advice}"
    if name.casefold() in ("true", "false", "e"):
        return f"{unknown} Here that is written `{_SPELLING[name.casefold()]}`."
    is_setting = getattr(parent, "arg", "data") not in ("data", "actual", "predicted", "score")
    if is_setting and not nearest(name, own, cutoff=0.85):
        return f'{unknown} If you mean the word itself, put it in quotes: `"{name}"`.'
    if is_owner and name in _SKLEARN:
        return f"`{name}` has not been imported here. Begin with `from sklearn import {name}`."
    for other in reversed(own) if not (is_called or is_owner) and len(name) > 2 else ():
        if type(variables[other]).__module__.startswith("labkit.") and name in dir(
            variables[other]
        ):
            return f"{unknown} It is no variable here, but a part of one, as in `{other}.{name}`."
    fitting = [v for v in own if callable(variables[v]) == is_called] + dir(builtins) * is_called
    if near := nearest(name, fitting, cutoff=0.86) if len(name) > 2 else "":
        return f"{unknown} Did you mean `{near}`?"
    if is_called:
        return (
            f"{unknown} No function of that name has been imported or defined in this notebook, "
            "and those of other lessons do not carry over. Write out what it should do."
        )
    return (
        f"{unknown} No cell of this notebook has made it, and a name in the text, in a printed "
        f"result or in another lesson is not a variable. Make it first, with `{name} = ...`."
    )


def _function_elsewhere(name: str, variables: dict[str, Any]) -> str:
    word = name.casefold()
    if word in _SPELLING:
        return f"Here that is written with `{_SPELLING[word]}`."
    if word != name and word in vars(builtins):
        return f"Capital letters matter: it is `{word}`."
    if word in ("mean", "std", "var", "median", "corr", "predict", "summary", "fit"):
        return f"It is a method, which goes after what it works on: `something.{word}(...)`."
    for short, module in variables.items():
        if inspect.ismodule(module) and not short.startswith("_"):
            for spelt in (name, word):
                if spelt in dir(module):
                    return f"It belongs to a library, so write `{short}.{spelt}(...)`."
    for home in (*(f"sklearn.{part}" for part in _SKLEARN), "scipy.special"):
        if name in vars(import_module(home)):
            return f"Import it first: `from {home} import {name}`."
    if hasattr(np, word):
        return f"It belongs to numpy: `import numpy as np`, and write `np.{word}(...)`."
    return ""


def missing_key(failure: Failure) -> str:
    if not isinstance(failure.error, KeyError | IndexError) and "InvalidIndex" not in failure.text:
        return ""
    node, target = failure.node, failure.target
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):  # groupby("Name")
        table, whose = failure.value(node.func.value), failure.show(node.func.value)
        table = target if table is UNKNOWN else table
        words = [n.value for n in ast.walk(node) if isinstance(n, ast.Constant)]
        absent = [w for w in words if repr(w) in failure.text and isinstance(w, str)]
        is_table = isinstance(table, pd.DataFrame) and absent and absent[0] not in table
        is_row = node.func.attr == "drop" and not node.keywords
        return (
            _no_such(absent[0], table.columns, whose, "column") if is_table and not is_row else ""
        )
    if not isinstance(node, ast.Subscript) or target is UNKNOWN:
        return ""
    key, owner = failure.value(node.slice), node.value
    by = owner.attr if isinstance(owner, ast.Attribute) and owner.attr in ("loc", "iloc") else ""
    whose = failure.show(owner.value if by else owner)  # type: ignore[attr-defined]
    if type(target).__name__.endswith("GroupBy"):
        target = target.obj
    if key is UNKNOWN and isinstance(failure.error, KeyError):
        key = failure.error.args[0]
    if isinstance(target, dict):
        return _no_such(key, target, whose, "key")
    if isinstance(node.ctx, ast.Store) and isinstance(target, list):
        return ""
    if not isinstance(target, pd.Series | pd.DataFrame) or by == "iloc":
        return _no_position(key, target, whose)
    if isinstance(key, pd.Series | np.ndarray):
        return (
            f"Square brackets pick rows by true and false, or columns by name, and "
            f"{failure.show(node.slice)} is {kind_of(key)}. Is a comparison missing?"
        )
    if isinstance(key, bool):
        return (
            f"{failure.show(node.slice)} is one true-or-false value. Compare a column of the "
            "table, and not its name."
        )
    if isinstance(key, tuple) and by and isinstance(target, pd.DataFrame) and len(key) == 2:
        row, column = key
        if (
            isinstance(row, str)
            and isinstance(column, str)
            and row in target
            and column in target.index
        ):
            return (
                f"`.loc` takes the row first and then the column, and in {failure.part} they are "
                "the other way round."
            )
        if absent := _absent(column, target.columns):
            return _no_such(absent[0], target.columns, whose, "column")
        key = row
    elif isinstance(key, tuple) and all(isinstance(part, str) for part in key):
        return (
            f"To pick several, put a list inside the brackets: `[[..., ...]]`. {failure.part} has "
            "only one pair."
        )
    elif isinstance(key, tuple):
        return (
            f"{whose} is {kind_of(target)}, which cannot be indexed with a comma like this. For a "
            "table, use `.loc[rows, columns]`, or `.iloc` for positions."
        )
    is_column = isinstance(target, pd.DataFrame) and not by
    labels = target.columns if is_column else target.index
    if not (absent := _absent(key, labels)):
        return ""
    key = absent[0]
    if isinstance(key, list):
        return (
            f"{failure.show(node.slice)} puts a list inside a list. Drop one pair of square "
            "brackets."
        )
    if is_column and isinstance(key, int | np.integer):
        return (
            f"Square brackets look for a column of {whose}, and {failure.show(node.slice)} is the "
            f"number {key}. For one row use `.loc[...]`, and for the first rows `.head(...)`."
        )
    if is_column and key in target.index:
        return (
            f"{quoted(repr(key))} labels a row of {whose}, and square brackets look for a column. "
            "Use `.loc[...]` for a row."
        )
    if by and isinstance(target, pd.DataFrame) and key in target.columns:
        return f"{quoted(repr(key))} is a column of {whose}, and `.loc[...]` looks for a row."
    if is_column and key in failure.variables and not nearest(key, labels):
        return (
            f"{whose} has no column {quoted(repr(key))}. `{key}` is a variable of its own, so use "
            "it with no quotes."
        )
    if isinstance(key, int | np.integer):
        return (
            f"{whose} is looked up by label, and has no label `{key}`. Its labels are "
            f"{_some(labels)}. Use one of those, or `.iloc[...]` for a position."
        )
    if isinstance(target, pd.Series) and not any(isinstance(label, str) for label in labels[:5]):
        return f"{whose} is {kind_of(target)}, and has no columns to pick {quoted(repr(key))} from."
    if is_column:
        return _no_such(key, labels, whose, "column") + _held_elsewhere(key, failure)
    if terms := [
        label for label in labels if re.search(rf"(^|\(){re.escape(str(key))}[\[)]", str(label))
    ]:
        return f"{whose} has no label {quoted(repr(key))}. That column's terms are {_some(terms)}."
    column = str(key).partition("[T.")[0]
    if column != key and any(str(label).startswith(f"{column}[T.") for label in labels):
        levels = [
            str(label)[len(column) + 3 : -1] for label in labels if f"{column}[T." in str(label)
        ]
        if not nearest(key[len(column) + 3 : -1], levels, cutoff=0.8):
            return (
                f"{whose} has no label {quoted(repr(key))}. The reference level has no term of "
                "its own, since the others are measured from it."
            )
    return _no_such(key, labels, whose, "label")


def _absent(key: Any, labels: pd.Index) -> list[Any]:
    keys = key if isinstance(key, list) else [key]
    return [k for k in keys if isinstance(k, list) or (np.isscalar(k) and k not in labels)]


def _no_position(key: Any, target: Any, whose: str) -> str:
    what = f"{whose} is {kind_of(target)}"
    if not np.ndim(target) and not isinstance(target, list | tuple):
        return f"{what}, so there is nothing to pick out of it. Leave the square brackets off."
    if isinstance(key, str) or (isinstance(key, tuple) and any(isinstance(k, str) for k in key)):
        return f"{what}, and here it is indexed by position, not by name."
    if isinstance(key, tuple) and np.ndim(target) == 1:
        return f"{what}. It has no columns, so it takes one position and no comma."
    return (
        f"{what}, and has no such position. Python counts from 0, so the last is one less than "
        "the length."
    )


def _no_such(key: Any, choices: Iterable[Any], whose: str, noun: str) -> str:
    lacks = f"{whose} has no {noun} {quoted(repr(key))}."
    if near := nearest(key, choices):
        return f"{lacks} Did you mean {quoted(repr(near))}?"
    return f"{lacks} It has {_some(choices)}."


def _some(choices: Iterable[Any], most: int = 12) -> str:
    choices = list(choices)
    shown = [str(choice) for choice in choices[: most if len(choices) <= most else most // 2]]
    if len(shown) < len(choices):
        return f"{', '.join(map(quoted, shown))} and {len(choices) - len(shown):,} more"
    return listed(shown) if shown else "none"


def missing_attribute(failure: Failure) -> str:
    if not isinstance(failure.error, AttributeError) or not isinstance(failure.node, ast.Attribute):
        return ""
    target, name, whose = failure.target, failure.node.attr, failure.show(failure.node.value)
    if target is UNKNOWN or target is ...:
        return ""
    if inspect.isroutine(target) or isinstance(target, type) and hasattr(target, "fit"):
        return f"{whose} needs `()` after it, before the `.{name}`."
    if isinstance(failure.node.value, ast.Constant):
        return (
            f"`.{name}` works only on the {whose} just before it. Put round brackets about all "
            "that it should work on."
        )
    if is_unfitted(target):
        return (
            f"{whose} is a model that has not been fitted, so it has no `.{name}` yet. Call "
            "`.fit` first, and keep what that gives."
        )
    if target is None:
        return (
            f"{whose} is `None`, so it has no `.{name}`. `print`, `inplace=True` and a function "
            "with no `return` all give `None`."
        )
    what = "" if inspect.ismodule(target) else f" is {kind_of(target)}, and"
    lacks = f"{whose}{what} has no `.{name}`."
    public = [member for member in dir(target) if not member.startswith("_")]
    columns = list(target.columns) if isinstance(target, pd.DataFrame) else []
    if (ours := _SPELLING.get(name.casefold(), "")).strip(".()") in public:
        return f"{lacks} Here that is `{ours}`."
    if isinstance(target, dict) and any(hasattr(value, name) for value in target.values()):
        return f"{lacks} Each of its values has, so pick one by its key, or loop over `.values()`."
    if hasattr(target, "steps") and hasattr(target[-1], name):
        return f"{whose} is a pipeline, and `.{name}` belongs to its last step, which `[-1]` picks."
    if (
        hasattr(target, "best_estimator_")
        and name not in public
        and name.endswith("_")
        and not nearest(name, public)
    ):
        return f"{whose} is a search, and `.{name}` belongs to its winner, `.best_estimator_`."
    if (
        isinstance(failure.node.value, ast.Call)
        and not nearest(name, public, 0.75)
        and not hasattr(pd.Series, name)
        and not hasattr(np, name)
    ):
        called = failure.show(failure.node.value.func)
        return f"{lacks} So is {called} the call that the lesson puts before `.{name}`?"
    if f"set_{name}" in public:
        return f"{lacks} Here that is `.set_{name}`."
    if near := nearest(name, columns):
        return f"{lacks} Did you mean the column `{near}`?"
    if ours.startswith("np.") and target is np:
        return f"{lacks} Here that is `{ours}`."
    if name == "append":
        return f"{lacks} Only a list has. Start one of your own, with `[]`, before the loop."
    if isinstance(target, tuple):
        return f"{lacks} Its items have no names, so pick one by its position: `[0]` is the first."
    if isinstance(target, list) and hasattr(dict, name):
        return f"{lacks} That belongs to a dictionary. A loop can run over a list as it is."
    is_plain = isinstance(target, list | tuple | int | float | np.ndarray | np.number)
    if isinstance(target, pd.Series | np.ndarray | float) and callable(getattr(np, name, None)):
        return f"{lacks} It is a function of numpy's: `np.{name}(...)`."
    if (is_plain or isinstance(target, dict)) and hasattr(pd.Series, name) and name != "count":
        return (
            f"{lacks} That belongs to a pandas "
            f"Series{'' if np.isscalar(target) else ', which `pd.Series(...)` makes'}."
        )
    if near := nearest(name, public, cutoff=0.75):
        return f"{lacks} Did you mean `.{near}`?"
    if len(public) <= 25 and not is_plain:
        return f"{lacks} It has {_some(public, 25)}."
    return f"{lacks} See how the lesson gets that value, and from what."


def missing_argument(failure: Failure) -> str:
    found = re.search(r"unexpected keyword argument '(\w+)'", failure.text)
    if not found or not isinstance(failure.node, ast.Call):
        return ""
    lacks = f"{failure.show(failure.node.func)} has no argument called `{found[1]}`."
    try:
        names = list(inspect.signature(failure.value(failure.node.func)).parameters)
    except (TypeError, ValueError):
        return f"{lacks} Look at how the lesson calls it."
    if (near := nearest(found[1], names)) and not near.endswith(f"_{found[1]}"):
        return f"{lacks} Did you mean `{near}`?"
    return f"{lacks} It takes {_some([n for n in names if n not in ('args', 'kwargs')])}."


def missing_column(failure: Failure) -> str:
    """A call names a column in quotes, as seaborn's do, and its table has none of that name."""
    found = re.search(r"(?:KeyError:|Could not interpret value) [`'](\w+)", failure.text)
    if not found or not isinstance(failure.node, ast.Call) or not failure.inner:
        return ""
    name, values = found[1], {node: failure.value(node) for node in failure.operands}
    tables = [node for node, value in values.items() if isinstance(value, pd.DataFrame)]
    if not any(isinstance(value, str) and value == name for value in values.values()):
        lone = [node for node, value in values.items() if isinstance(value, pd.Series)]
        if not lone or tables:
            return ""
        return (
            f"{failure.part} looks for a column `{name}`, so it needs a table, and "
            f"{failure.show(lone[0])} is {kind_of(values[lone[0]])}."
        )
    if not tables:
        return f"In {failure.part}, `{name}` in quotes names a column, and no table is given."
    lacks = _no_such(name, values[tables[0]].columns, failure.show(tables[0]), "column")
    if name in made_in(failure.cell):
        return f"{lacks} `{name}` is a variable of its own, so give it with no quotes."
    return lacks + _held_elsewhere(name, failure)


def _held_elsewhere(column: Any, failure: Failure) -> str:
    holders = [name for name, table in failure.tables().items() if column in [*table.columns]]
    is_telling = len(str(column)) > 2 and f"{column}" in failure.cell
    return f" That column is in {listed(holders[:3])}." if holders and is_telling else ""


def missing_term(failure: Failure) -> str:
    """A formula names something that its data lacks."""
    found = re.search(r"Error evaluating factor: NameError: name '(\w+)'", failure.text)
    if not found:
        return ""
    name, data = found[1], failure.inner_local("data")
    if "predict" in getattr(getattr(failure.node, "func", None), "attr", ""):
        data = failure.inner_local("exog")
        needs = f"To predict, the model needs a table with a column `{name}`"
        return f"{needs}. The one that you gave has {_some(data)}."
    if hasattr(np, name) and re.search(rf"\b{name}\(", failure.cell):
        return f"Inside a formula, too, `{name}` is written `np.{name}`."
    if (
        name not in failure.cell
        and isinstance(failure.node, ast.Call)
        and inspect.isfunction(function := failure.value(failure.node.func))
        and function.__globals__ is failure.frames[0].f_globals
    ):
        return (
            f"{failure.show(failure.node.func)} was written for a table with a column `{name}`, "
            "which yours lacks. Fit this model with a formula of your own."
        )
    if not isinstance(data, pd.DataFrame):
        return f"Your formula names `{name}`, and `data=` is not a table that has such a column."
    start = next((c for c in data.columns if name.startswith(str(c)) and name != str(c)), "")
    if start and name not in failure.cell:
        return (
            f"In your formula, `{start}` has run into the next term and become `{name}`. When you "
            'join pieces of text, put `" + "` between them.'
        )
    return _no_such(name, data.columns, "Your formula's table", "column") + _held_elsewhere(
        name, failure
    )
