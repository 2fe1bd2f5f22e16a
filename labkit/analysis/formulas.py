"""Turn a formula into an outcome and predictors, with nothing learnt from held-out rows."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from labkit.analysis.inputs import check_same_rows, column, listing, with_numpy_types


class Formula:
    """A statsmodels formula, the table it speaks of, and the caller's own names."""

    def __init__(self, text: str, data: pd.DataFrame, namespace: Any) -> None:
        import patsy
        import patsy.builtins

        self.data_as_given, self.data = data, with_numpy_types(data)
        self._names = namespace.with_outer_namespace({**vars(patsy.builtins), "np": np})
        with self._explained():
            parsed = patsy.ModelDesc.from_formula(text)
            if [len(term.factors) for term in parsed.lhs_termlist] != [1]:
                raise ValueError(f"{text!r} needs one outcome before the ~, as in 'y ~ x1 + x2'.")
            self._outcome = parsed.lhs_termlist[0].factors[0]
            self._right = patsy.ModelDesc([], parsed.rhs_termlist)
            self._terms = [term for term in parsed.rhs_termlist if term.factors]
            codes = [factor.code for term in self._terms for factor in term.factors]
            self._trees = [ast.parse(code, mode="eval").body for code in codes]
        self.columns = self._columns_in(self._trees)
        self.outcome_name = self._outcome.code
        self.is_plain = len(codes) == len(self._terms) and all(map(self._column_name, self._trees))
        self._row_by_row = all(map(self._is_row_by_row, self._trees))
        self._whole: Any = None

    def outcome(self) -> tuple[pd.Series, bool]:
        """The outcome of each row, and whether the formula marks it as classes with C()."""
        with self._explained():
            if self._outcome.memorize_passes_needed({}, self._names):
                raise ValueError(
                    f"{self.outcome_name} would learn from the held-out outcomes. "
                    "Leave the outcome in its own units."
                )
            values = self._names.eval(self.outcome_name, inner_namespace=self.data)
        marked = hasattr(values, "contrast") and not isinstance(values, pd.Series)
        values = values.data if marked else values
        outcome = column(f"The outcome {self.outcome_name}", values)
        check_same_rows(data=self.data, outcome=values)
        # A comparison such as I(y > 0) would turn a missing outcome into False.
        self.check_complete(self._columns_in([ast.parse(self.outcome_name)]))
        return outcome, marked

    def check_complete(self, columns: list[str]) -> None:
        """Formulas drop incomplete rows unasked, so models could be scored on different rows."""
        for name in columns:
            column(f"The column {name!r}", self.data[name])

    def design(self, train: np.ndarray) -> pd.DataFrame:
        """The design matrix of every row, by rules learnt from the training rows alone."""
        import patsy

        options = {"eval_env": self._names, "NA_action": "raise"}
        with self._explained():
            if self._row_by_row:  # There is nothing to learn, so one matrix serves every fold.
                if self._whole is None:
                    self._whole = patsy.dmatrix(self._right, self.data, **options)
                matrix = self._whole
            else:
                learnt = patsy.dmatrix(self._right, self.data[train], **options)
                matrix = patsy.dmatrix(learnt.design_info, self.data, **options)
                if len(learnt) != train.sum() or len(matrix) != len(train):
                    raise ValueError("Every predictor in the formula must be a column of data.")
                if not np.allclose(matrix[train], learnt, rtol=1e-9, atol=1e-12):
                    raise ValueError(
                        "A term in the formula depends on other rows, as x - x.mean() does, so it "
                        "would mean one thing in training and another when held out. Use "
                        "center(x) or standardize(x), or a scikit-learn pipeline as model=."
                    )
        if not np.isfinite(matrix).all():
            raise ValueError("A predictor is infinite in some rows. Is there a log or ratio of 0?")
        return pd.DataFrame(np.asarray(matrix), columns=matrix.design_info.column_names)

    def check_levels(self, folds: np.ndarray, fold_names: list[Any]) -> None:
        """A level that lies wholly in one fold cannot be learnt from the others."""
        for tree in {ast.unparse(tree): tree for tree in self._trees}.values():
            marked = isinstance(tree, ast.Call) and ast.unparse(tree.func) == "C"
            source = ast.unparse(tree.args[0] if isinstance(tree, ast.Call) and marked else tree)
            with self._explained():
                values = self._names.eval(source, inner_namespace=self.data)
            is_column = np.shape(values) == folds.shape
            if is_column and (marked or pd.Series(values).dtype.kind not in "iuf"):
                check_spread(source, np.asarray(values), folds, fold_names)

    def _columns_in(self, trees: Sequence[ast.AST]) -> list[str]:
        named = (self._column_name(node) for tree in trees for node in ast.walk(tree))
        return list(dict.fromkeys(name for name in named if name is not None))

    def _column_name(self, node: ast.AST) -> str | None:
        match node:
            case ast.Name(id=name) | ast.Call(ast.Name("Q"), [ast.Constant(str(name))]):
                return name if name in self.data.columns else None
        return None

    def _is_row_by_row(self, node: ast.AST) -> bool:
        """Whether an expression is sure to use nothing but the row in hand."""
        match node:
            case ast.Constant() | ast.Call(ast.Name("Treatment")):
                return True
            case ast.BinOp(left, op, right) if not isinstance(op, ast.MatMult):
                return self._is_row_by_row(left) and self._is_row_by_row(right)
            case ast.Compare(left, _, others):
                return all(map(self._is_row_by_row, [left, *others]))
            case ast.Call(ast.Name("I" | "C"), [_, *_] as args, []):
                return all(map(self._is_row_by_row, args))
            case ast.Call(ast.Attribute(ast.Name("np"), name), args, []):
                is_ufunc = isinstance(getattr(np, name, None), np.ufunc)
                return is_ufunc and all(map(self._is_row_by_row, args))
        return self._column_name(node) is not None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Add the next step to patsy's account of what went wrong."""
        from patsy import PatsyError

        try:
            with np.errstate(divide="ignore", invalid="ignore"):
                yield
        except (PatsyError, NameError, SyntaxError, TypeError) as error:
            cause = getattr(error, "message", str(error))
            if "outermost knots" in cause:
                advice = (
                    "Give bs() a lower_bound and upper_bound that cover every row, or use cr()."
                )
            elif "mismatching levels" in cause:
                cause = "a term's levels change from fold to fold"
                advice = "Give fixed edges, as in pd.cut(x, [0, 10, 20])."
            elif "expected levels" in cause:
                advice = "A training fold lacks a level. Merge rare levels, or drop their rows."
            elif isinstance(error, TypeError) or "TypeError" in cause:
                advice = (
                    "Check that each term is a column of data, and that its type suits what is "
                    "done to it: .astype(float) makes numbers of a categorical column."
                )
            elif "missing values" in cause:
                advice = "Is there a log or square root of a negative number?"
            else:
                advice = (
                    f"The columns are {listing(self.data.columns, 20)}. Name each predictor, and "
                    "write a name that has spaces as Q('my column')."
                )
            raise ValueError(f"The formula could not be used: {cause}. {advice}") from None


def check_spread(name: str, values: np.ndarray, folds: np.ndarray, fold_names: list[Any]) -> None:
    """Refuse a level or class whose rows are all held out together."""
    spread = pd.Series(folds).groupby(values).agg(["min", "max"])
    lonely = spread["min"][spread["min"] == spread["max"]]
    if len(lonely):
        raise ValueError(
            f"Every row where {name} is {listing(lonely.index[:1])} is in fold "
            f"{fold_names[lonely.iloc[0]]}, so the training rows lack that level and the model "
            "cannot predict it. Merge rare levels into one such as 'Other', or drop their rows. "
            "If these are numbers stored as text, convert them with pd.to_numeric."
        )
