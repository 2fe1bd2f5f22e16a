"""Any right route passes, a wrong one is named, and no value makes a check raise."""

import collections
import decimal
import fractions
import itertools
import json
import sys
from unittest import mock

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import labkit
from labkit.exercises import compare, exercise
from labkit.exercises.judge import judge
from labkit.exercises.plain import MAX_VALUES, to_plain


def verdict(answer, expected, mistake=None, **options):
    def solve():
        """The prompt."""

    def known():
        """The message."""

    task = exercise(**options)(solve)
    if mistake is not None:
        task.mistake(known)
    values = {solve: expected, task.mistakes.get("known"): mistake}
    plain = to_plain(answer, task.trials)
    return judge(task, plain, lambda route: to_plain(values[route], task.trials))


def outcome(*arguments, **options):
    result = verdict(*arguments, **options)
    return result.mistake or result.status


RATE = 0.718120805
NAMED = pd.Series({"fuel": 2.5, "juice": -1.25, "lottery": 0.125})
TABLE = pd.DataFrame([[32, 42], [19, 107]], index=[0, 1], columns=[0, 1])
ACTUAL, PREDICTED = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [32, 42, 19, 107], axis=1)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        *[(kind(RATE), RATE) for kind in (float, np.float32, decimal.Decimal, np.array, str)],
        *[(kind([RATE]), RATE) for kind in (list, tuple, np.array, pd.Series, pd.DataFrame)],
        (fractions.Fraction(107, 149), RATE),
        (0.718, RATE),
        (0.7181, RATE),
        (15_000, 14_976.575),
        (107.0, 107),
        (467381.99999999994, 467382),
        ([0.29 * 100, 0.07 * 100], [29, 7]),
        ([0.29 * 100], {29}),
        (np.int8(107), 107),
        (0, 1e-13),
        (" Fuel Share", "fuel_share"),
        (pd.Index(["fuel"]), "fuel"),
        ("species[T.Gentoo]", "C(species)[T.Gentoo]"),
        ("Yes", True),
        (np.True_, True),
        (["b", "a"], {"a", "b"}),
        (pd.Index(["b", "a"]), {"a", "b"}),
        ("a", {"a"}),
        ([], set()),
        (NAMED.sort_values(), NAMED),
        (NAMED.to_dict(), NAMED),
        (NAMED.to_numpy(), NAMED),
        (NAMED.to_frame(), NAMED),
        (NAMED.sort_values().reset_index(), NAMED),
        (NAMED.to_frame().T, NAMED),
        (np.array([[1.5, 2.5]]), [1.5, 2.5]),
        ((pd.Series([1.5]), pd.Series([2.5])), [1.5, 2.5]),
        (pd.Series([True, False, True]), [1, 0, 1]),
        (pd.Categorical(["a", "b"]), ["a", "b"]),
        (pd.array([1, None], dtype="Int64"), [1, np.nan]),
        (TABLE.iloc[::-1, ::-1], TABLE),
        (TABLE.to_numpy(), TABLE),
        ([[32, 42], [19, 107]], TABLE),
        (pd.crosstab(ACTUAL == 1, PREDICTED == 1), TABLE),
        (labkit.confusion_matrix(actual=ACTUAL, predicted=PREDICTED), TABLE),
        ("2011-01-27", pd.Timestamp("2011-01-27")),
    ],
)
def test_right_routes_pass(answer, expected):
    assert outcome(answer, expected) == "right"


@pytest.mark.parametrize(
    ("answer", "expected", "name"),
    [
        (..., RATE, "blank"),
        ([..., ...], [1.0, 2.0], "blank"),
        ("", "fuel", "blank"),
        (100 * RATE, RATE, "percent_for_fraction"),
        (71.8, RATE, "percent_for_fraction"),
        (RATE, 100 * RATE, "fraction_for_percent"),
        (-RATE, RATE, "flipped_sign"),
        (1 - RATE, RATE, "complement"),
        (1 / RATE, RATE, "upside_down"),
        (107 / 42, RATE, "odds_for_probability"),
        (np.log(107 / 42), RATE, "log_odds_for_probability"),
        (1 / (1 + np.exp(-RATE)), RATE, "converted_twice"),
        (RATE**2, RATE, "squared"),
        (RATE**0.5, RATE, "square_root"),
        (np.log(RATE), RATE, "log_scale"),
        (0.72, RATE, "rounded_too_far"),
        (0.719, RATE, "wrong"),
        (62_088, 62_089, "wrong"),
        (108, 107, "wrong"),
        (467381.99, 467382, "wrong"),
        (0, -25.5, "wrong"),
        (1234.5678, 3405.76, "wrong"),
        ([1.5, 7.0], [1.5, 2.5], "partly_right"),
        ([9.0, 7.0], [1.5, 2.5], "wrong"),
        (False, True, "wrong"),
        (NAMED, RATE, "wrong_form"),
        (NAMED.mean, RATE, "wrong_form"),
        (None, RATE, "wrong_form"),
        (np.nan, RATE, "wrong_form"),
        ("72%", RATE, "wrong_form"),
        ({1.5, 2.5}, [1.5, 2.5], "wrong_form"),
        (NAMED.abs(), NAMED, "dropped_sign"),
        (NAMED[:2], NAMED, "wrong_length"),
        (NAMED.to_numpy()[::-1], NAMED, "wrong_order"),
        (NAMED.set_axis(NAMED.index[::-1]), NAMED, "wrong_order"),
        (NAMED.where(NAMED > 0), NAMED, "missing_values"),
        ([0.9, 0.2, 0.7], [1, 0, 1], "not_classes"),
        ([False, True, False], [True, False, True], "complement"),
        (TABLE.T, TABLE, "transposed"),
        (TABLE.iloc[:, :1], TABLE, "wrong_shape"),
        ({"a"}, {"a", "b"}, "too_few"),
        ({"a", "b", "c"}, {"a", "b"}, "too_many"),
    ],
)
def test_slips_are_named(answer, expected, name):
    assert outcome(answer, expected) == name


def test_a_lone_value_in_a_series_is_described_as_that_value():
    assert "you gave NaN" in verdict(pd.Series([np.nan]), RATE).message
    assert "you gave the text `72%`" in verdict(["72%"], RATE).message


def test_rounding_is_what_the_prompt_allows():
    assert outcome(0.72, RATE, decimals=2) == "right"
    assert outcome(0.71, RATE, decimals=2) != "right"
    assert outcome(0.7215, RATE, decimals=2) != "right"  # near, but no rounding of the answer
    assert outcome(0.7, RATE, decimals=2) != "right"
    assert outcome(0.7215, RATE, within=0.01) == "right"


def test_a_tiny_answer_is_not_zero():
    assert outcome(0, 2e-7) != "right"
    assert outcome(5e-7, 2e-7) != "right"


def test_a_known_mistake_is_named_even_when_rounded_or_a_percentage():
    for answer in (0.849206, 0.85, 84.9):
        assert outcome(answer, RATE, mistake=0.849206) == "known"


def test_on_data_where_a_mistake_equals_the_answer_the_student_is_right():
    assert outcome(RATE, RATE, mistake=RATE) == "right"


def test_a_wrong_route_that_lands_within_tolerance_is_still_wrong():
    near = RATE * 1.0002
    assert outcome(near, RATE, mistake=near) == "known"
    assert outcome(RATE * 1.0001, RATE, mistake=near) == "right"
    assert outcome(0.718, RATE, mistake=0.718) == "right"


def test_random_numbers_pass_when_rounded_and_fail_when_one_percent_out():
    rng = np.random.RandomState(0)
    for value in rng.choice([-1, 1], 150) * 10 ** rng.uniform(-6, 7, 150):
        assert outcome(float(f"{value:.{rng.randint(3, 9)}g}"), value) == "right"
        wrong = verdict(value * rng.choice([0.99, 1.01]), value)
        assert wrong.status == "wrong" and f"{value:.3g}" not in wrong.message
        assert verdict(value * 3.21 + 1.23, value).mistake is None  # no slip is made up


ADS = labkit.data.advertising()
POSTS = labkit.data.posts()
PENGUINS = labkit.data.load("penguins").dropna()
MEDIA, SIGNALS = ["youtube", "facebook"], ["topic_match", "past_likes"]
LINEAR = smf.ols("sales ~ youtube + facebook", ADS).fit()
LOGISTIC = smf.logit("liked ~ past_likes + topic_match", POSTS).fit(disp=False)


def binomial(data):
    return smf.glm("liked ~ past_likes + topic_match", data, family=sm.families.Binomial()).fit()


def test_any_library_may_fit_the_model():
    unpenalised = LogisticRegression(C=np.inf)
    for fit in (
        smf.ols("sales ~ facebook + youtube", ADS).fit(),
        smf.glm("sales ~ facebook + youtube", ADS).fit(),
        sm.OLS(ADS.sales.to_numpy(), sm.add_constant(ADS[MEDIA].to_numpy())).fit(),
        LinearRegression().fit(ADS[MEDIA], ADS.sales),
        make_pipeline(StandardScaler(), LinearRegression()).fit(ADS[MEDIA], ADS.sales),
    ):
        assert outcome(fit, LINEAR) == "right"
    assert outcome(binomial(POSTS), LOGISTIC) == "right"
    assert outcome(unpenalised.fit(POSTS[SIGNALS], POSTS.liked), LOGISTIC) == "right"


def test_grouped_counts_are_the_same_model_but_one_row_fewer_is_not():
    counts = POSTS.groupby(SIGNALS).liked.agg(yes="sum", n="size").reset_index()
    formula = "yes + I(n - yes) ~ past_likes + topic_match"
    assert (
        outcome(smf.glm(formula, counts, family=sm.families.Binomial()).fit(), LOGISTIC) == "right"
    )
    assert (
        outcome(binomial(POSTS.drop(LOGISTIC.resid_dev.abs().idxmin())), LOGISTIC) == "wrong_rows"
    )
    nearly_all = ADS.drop(LINEAR.resid.abs().idxmin())
    assert outcome(smf.ols("sales ~ youtube + facebook", nearly_all).fit(), LINEAR) == "wrong_rows"


def test_wrong_models_are_named():
    for fit, name in [
        (smf.ols("sales ~ youtube + facebook", ADS), "wrong_form"),
        (LinearRegression(), "wrong_form"),
        (LINEAR.summary(), "wrong_form"),
        (sm.OLS(ADS.sales, ADS[MEDIA]).fit(), "no_intercept"),
        (smf.ols("sales ~ youtube", ADS).fit(), "too_few_terms"),
        (smf.ols("sales ~ youtube * facebook", ADS).fit(), "too_many_terms"),
        (smf.ols("sales ~ youtube + facebook", ADS[:150]).fit(), "wrong_rows"),
        (LOGISTIC, "wrong_kind_of_model"),
    ]:
        assert outcome(fit, LINEAR) == name
    assert outcome(binomial(POSTS.astype({"liked": bool})), LOGISTIC) == "modelled_other_class"
    assert outcome(LogisticRegression().fit(POSTS[SIGNALS], POSTS.liked), LOGISTIC) == "penalised"


@pytest.mark.skipif(not hasattr(LogisticRegression(), "penalty"), reason="no such setting")
@pytest.mark.filterwarnings("ignore:.*penalty")
def test_a_penalty_that_is_switched_off_is_not_blamed():
    fit = LogisticRegression(penalty=None).fit(2 * POSTS[SIGNALS], POSTS.liked)
    assert outcome(fit, LOGISTIC) == "wrong"


def test_an_alpha_of_zero_is_no_penalty():
    fit = LogisticRegression().fit(2 * POSTS[SIGNALS], POSTS.liked)
    fit.alpha = 0  # as scikit-learn 1.10 spells it
    assert outcome(fit, LOGISTIC) == "wrong"


def test_a_function_that_returns_the_wrong_fit_is_not_called_unreadable():
    assert outcome(lambda x: LOGISTIC, lambda x: LINEAR, tried_on=[(1,)]) == "wrong"


def test_another_reference_level_passes_unless_it_is_the_point():
    usual = smf.ols("body_mass_g ~ species", PENGUINS).fit()
    recoded = smf.ols("body_mass_g ~ C(species, Treatment('Gentoo'))", PENGUINS).fit()
    third = smf.ols("body_mass_g ~ C(species, Treatment('Chinstrap'))", PENGUINS).fit()
    assert outcome(recoded, usual) == "right"
    assert outcome(usual, recoded, mistake=usual) == "known"
    assert outcome(third, recoded, mistake=usual) != "right"


def test_trees_are_compared_by_their_nodes():
    def tree(depth, columns):
        return DecisionTreeClassifier(max_depth=depth, random_state=0).fit(
            POSTS[columns], POSTS.liked
        )

    assert outcome(tree(2, SIGNALS[::-1]), tree(2, SIGNALS)) == "right"
    assert outcome(tree(3, SIGNALS), tree(2, SIGNALS)) == "too_many_leaves"


def test_functions_are_tried_on_unseen_inputs():
    def changes_its_input(values):
        values -= values.mean()
        return values

    trials = {"tried_on": [([1.0, 2.0, 6.0],), ([5.0, 9.0],)]}
    for function, name in [
        (changes_its_input, "right"),
        (lambda v: [-2, -1, 3], "wrong"),
        (lambda v: v.mean() - v, "flipped_sign"),
        (lambda v: ..., "blank"),
        (lambda v: None, "no_return"),
        (lambda v: 1 / 0, "function_failed"),
        (lambda: 0, "function_failed"),
        (lambda v: sys.exit(), "function_failed"),
        (lambda v: v - NAMED.mean(), "read_notebook_variable"),
        (3.0, "wrong_form"),
    ]:
        assert outcome(function, lambda v: v - v.mean(), **trials) == name


class EqualsAll(float):
    def __eq__(self, other):
        return True

    def __sub__(self, other):
        return 0.0

    __hash__ = float.__hash__


class AgreeableText(str):
    def __eq__(self, other):
        return True

    __hash__ = str.__hash__


class Touchy:
    def __getattribute__(self, name):
        raise SystemExit


def odd_values():
    loop = []
    loop.extend([loop, loop])
    yield from (mock.ANY, mock.MagicMock(), EqualsAll(9), AgreeableText("z"), Touchy(), loop)
    yield from (object(), type, np, print, itertools.count(), range(10**18), b"\xff", "\ud800")
    yield from (10**400, 1j, np.inf, pd.NA, pd.NaT, decimal.Decimal("NaN"), "x" * 10**6, {}, [[]])
    yield from (np.zeros((2, 2, 2)), np.zeros(MAX_VALUES + 1), np.zeros((0, 3)), [[1, 2], [3]])
    yield from (pd.DataFrame(), pd.Series([[1], {}]), ADS.groupby("sales"), np.ma.masked)
    yield from (collections.deque([1]), pd.DataFrame([[9, 8]], columns=["a", "a"]), [mock.ANY] * 3)


def test_odd_values_never_raise_and_never_pass():
    for expected in (RATE, 107, "fuel", True, {"a"}, NAMED, TABLE, LINEAR):
        for number, value in enumerate(odd_values()):
            json.dumps(to_plain(value), allow_nan=False).encode()
            assert verdict(value, expected).status == "wrong", number


def test_tampered_plain_data_is_judged_wrong():
    def solve():
        """The prompt."""

    rng = np.random.RandomState(1)
    junk = [None, 7, "x", [], [[]], [None], {}, [{}], 1e308, [[1], [2, 3]], {"kind": "calls"}]
    for expected in map(to_plain, (RATE, NAMED, TABLE, LINEAR, {"a"})):
        for _ in range(60):
            answer = {key: junk[rng.randint(len(junk))] for key in expected}
            answer["kind"] = rng.choice(["single", "list", "table", "model", "calls", "set", "?"])
            assert judge(exercise()(solve), answer, lambda _, e=expected: e).status == "wrong"
    for answer in junk:
        assert judge(exercise()(solve), answer, lambda _: to_plain(RATE)).status == "wrong"


def test_the_quick_refusal_never_refuses_what_is_close():
    rng, accepted = np.random.RandomState(0), 0
    for _ in range(3000):
        wanted = rng.normal(size=rng.choice([1, 3, 15])) * 10.0 ** rng.randint(-4, 5)
        given = wanted.round(rng.randint(-3, 7)) * rng.choice([1, 1 + rng.normal(0, 0.02)])
        tolerance = compare.Tolerance(
            rng.choice([None, 0, 2]), rng.choice([None, 0.05]), rng.choice([2, 3, 10])
        )
        is_close = compare._close(given, wanted, tolerance)
        assert compare.same(to_plain(given), to_plain(wanted), tolerance) == is_close
        accepted += is_close
    assert 500 < accepted < 2500
