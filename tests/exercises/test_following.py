"""One slip is charged once: later answers are judged by the student's own earlier ones too."""

import inspect
import json
from functools import cache

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import labkit
from labkit.exercises import Source, Work, find_source
from labkit.exercises.givens import drawing_aside
from labkit.exercises.lineage import Lineage
from labkit.exercises.models import pack, unpack
from labkit.exercises.plain import to_plain
from labkit.exercises.stand_ins import stand_in

pytestmark = pytest.mark.filterwarnings("ignore")
RENT = "rent ~ area_m2 + station_km + age_years + district"
HW02, HW07, HW08 = "hw02_multiple_regression", "hw07_decision_trees", "hw08_multiclass"


@cache
def key_of(name):
    return Source(find_source(name)).key("s1")


def data(name, variable):
    return key_of(name).everything()[variable]


def verdicts(key, **own):
    """A student who gives `own`, and otherwise runs each solution on their own real objects."""
    work, values, found = Work(key), {}, {}
    for name, exercise in key.source.exercises.items():
        if exercise.kind == "value" and not exercise.trials:
            route = own[name] if inspect.isfunction(own.get(name)) else exercise.solve
            known = key.everything() | values
            arguments = [known[needed] for needed in inspect.signature(route).parameters]
            is_given = name in own and route is exercise.solve
            with drawing_aside():
                values[name] = own[name] if is_given else route(*arguments)
            found[name] = work.accept(name, json.loads(json.dumps(to_plain(values[name]))))
    return found


def first_rows(name, table, formula, fit=smf.ols, **options):
    return fit(formula, data(name, table).head(120)).fit(**options)


def tree(rows, columns, **settings):
    return DecisionTreeClassifier(random_state=1, **settings).fit(rows[columns], rows.spoiled)


def cancelling(rows):
    return rows.assign(left=(rows.cancelled == "Yes").astype(int))


SLIPS = {
    "listed": (
        HW02,
        "rent_fit",
        lambda flats: smf.ols(RENT, train_test_split(flats, random_state=1)[0]).fit(),
    ),
    "rows": (HW02, "rent_fit", lambda flats: smf.ols(RENT, flats[flats.age_years > 9]).fit()),
    "term": (HW02, "rent_fit", lambda flats: smf.ols(f"{RENT} + I(area_m2**2)", flats).fit()),
    "robust": (HW02, "rent_fit", lambda flats: smf.ols(RENT, flats[:99]).fit(cov_type="HC3")),
    "outcome": (HW02, "rent_fit", lambda flats: smf.ols(f"np.log(rent){RENT[4:]}", flats).fit()),
    "interval": (
        "hw01_simple_regression",
        "delivery_fit",
        lambda deliveries: smf.ols("minutes ~ distance_km", deliveries[:50]).fit(),
    ),
    "f_test": (
        "hw03_parsimony",
        "big_fit",
        lambda train: smf.ols("bookings ~ searches + discount + events", train).fit(),
    ),
    "logit": (
        "hw04_logistic_regression",
        "cancel_fit",
        lambda subscribers: smf.logit(
            "left ~ plan + late_boxes + months", cancelling(subscribers)[:300]
        ).fit(disp=0),
    ),
    "glm": (
        "hw04_logistic_regression",
        "cancel_fit",
        lambda subscribers: smf.glm(
            "left ~ plan + late_boxes * months",
            cancelling(subscribers),
            family=sm.families.Binomial(),
        ).fit(),
    ),
    "tree": (
        HW07,
        "spoil_tree",
        lambda train, predictors: tree(train[:300], predictors, max_depth=4),
    ),
    "multinomial": (
        HW08,
        "plan_model",
        lambda train, predictors: LogisticRegression(C=0.001).fit(train[predictors], train.plan),
    ),
    "table": (
        HW08,
        "plan_counts",
        lambda: key_of(HW08).value("plan_counts") + np.eye(4, dtype=int),
    ),
    "chain": (
        "hw09_regression_diagnostics",
        "curved_fit",
        lambda days: smf.ols("kwh ~ temperature + I(temperature**3) + guests", days).fit(),
    ),
    "number": ("01_simple_regression", "slope_by_hand", 1.75),
    "matrix": (
        "10_capstone",
        "practice_matrix",
        labkit.confusion_matrix(tp=150, tn=300, fp=220, fn=80),
    ),
}


@pytest.mark.parametrize(("source", "name", "slip"), SLIPS.values(), ids=SLIPS)
def test_only_the_slip_itself_is_charged(source, name, slip):
    found = verdicts(key_of(source), **{name: slip})
    assert found.pop(name).status == "wrong"
    assert {verdict.credit for verdict in found.values()} == {1}
    followed = [verdict for verdict in found.values() if verdict.status == "followed"]
    assert followed and all(v.follows == (name,) and f"`{name}`" in v.message for v in followed)


def test_a_fit_is_followed_under_any_coding_or_library():
    flats = data(HW02, "flats").head(120)
    usual = smf.ols(RENT, flats).fit()
    dummies = pd.get_dummies(flats.drop(columns="rent"), dtype=float)
    for own in [
        smf.ols(RENT.replace("district", "C(district, Treatment('Park'))"), flats).fit(),
        sm.OLS(flats.rent, dummies).fit(),
        LinearRegression().fit(dummies.drop(columns="district_Harbour"), flats.rent),
    ]:
        rebuilt = stand_in(to_plain(own), key_of(HW02).value("rent_fit"), [])
        pd.testing.assert_series_equal(rebuilt.params, usual.params)
        pd.testing.assert_series_equal(rebuilt.predict(flats), usual.predict(flats))
        if not isinstance(own, LinearRegression):
            pd.testing.assert_series_equal(rebuilt.tvalues, usual.tvalues)


@pytest.mark.parametrize("seed", range(5))
def test_a_rebuilt_tree_predicts_as_the_students_does(seed):
    train, test = data(HW07, "train"), data(HW07, "test")
    columns = [["hours", "temperature"], ["temperature"]][seed % 2]
    own = tree(train.sample(200, random_state=seed), columns, max_depth=seed + 1)
    rebuilt = stand_in(to_plain(own), key_of(HW07).value("spoil_tree"), [])
    np.testing.assert_array_equal(
        rebuilt.predict_proba(test[["temperature", "hours"]]), own.predict_proba(test[columns])
    )
    assert (rebuilt.get_depth(), rebuilt.get_n_leaves()) == (own.get_depth(), own.get_n_leaves())


TRIPS = """# %%
import numpy as np
import pandas as pd
# %% tags=["key"]
from labkit.exercises import exercise
# %% tags=["given"]
minutes, rng = pd.Series([12.0, 25, 31, 47, 58]), np.random.default_rng(0)
# %% tags=["exercise"]
@exercise
def first(minutes, rng):
    "Ask."
    return {}
@exercise
def second(first, minutes, rng):
    "Ask."
    return {}
"""


def trips_key(tmp_path, *solutions):
    (tmp_path / "trips.py").write_text(TRIPS.format(*solutions), encoding="utf-8")
    return Source(tmp_path / "trips.py").key()


@pytest.mark.parametrize(
    ("first", "second", "own"),
    [
        ("minutes > 30", "minutes[~first].mean()", [False, False, False, True, True]),
        (
            "np.where(minutes > 30, 'Yes', 'No')",
            "minutes[first == 'No'].mean()",
            ["no", "no", "no", "yes", "yes"],
        ),
    ],
)
def test_flags_and_labels_are_followed_as_flags_and_labels(tmp_path, first, second, own):
    work = Work(trips_key(tmp_path, first, second))
    work.accept("first", to_plain(own))
    assert work.accept("second", to_plain(68 / 3)).status == "followed"


def test_each_route_draws_from_its_own_copy_of_a_given_generator(tmp_path):
    key = trips_key(tmp_path, "rng.normal()", "rng.normal()")
    assert key.value("first") == key.value("second") == np.random.default_rng(0).normal()


def test_a_second_slip_is_named_for_what_it_is():
    found = verdicts(
        key_of(HW02),
        rent_fit=first_rows(HW02, "flats", RENT),
        distance_gap=lambda rent_fit: -2 * rent_fit.params["station_km"],
        age_t=12345.0,
    )
    assert (found["distance_gap"].mistake, found["distance_gap"].credit) == (
        "subtracted_backwards",
        0.5,
    )
    assert (found["age_t"].status, found["age_t"].credit) == ("unsure", 0)


def test_an_answer_that_is_right_by_the_key_needs_no_following():
    key = key_of(HW02)
    found = verdicts(key, rent_fit=first_rows(HW02, "flats", RENT), age_t=key.value("age_t"))
    assert found["age_t"].status == "right"


def test_working_on_from_a_rightly_rounded_answer_is_right():
    key = key_of("10_capstone")
    rounded = round(key.value("break_even"), 3)
    later = key.assuming({"break_even": rounded}).value("bank_threshold")
    assert key.judge("bank_threshold", to_plain(later)).status == "wrong"
    found = verdicts(key, break_even=rounded)
    assert found["break_even"].status == found["bank_threshold"].status == "right"


def test_a_degenerate_answer_earns_nothing_later():
    stump = tree(data(HW07, "train"), ["temperature", "hours"], min_samples_split=10**6)
    zeros = first_rows(HW02, "flats", RENT.replace("rent", "I(0 * rent)"))
    for source, name, value, later in [
        ("01_simple_regression", "slope_by_hand", 0, "intercept_by_hand"),
        (HW02, "rent_fit", zeros, "distance_gap"),
        (HW07, "spoil_tree", stump, "policy_cost"),
        (HW08, "plan_counts", key_of(HW08).value("plan_counts") * 0 + 5, "precision_averages"),
    ]:
        verdict = verdicts(key_of(source), **{name: value})[later]
        assert (verdict.status, verdict.credit) == ("wrong", 0)


def test_what_cannot_be_followed_is_not_charged_or_blamed():
    flats = data(HW02, "flats")
    work = Work(key_of(HW02))
    work.accept("rent_fit", to_plain(smf.ols("rent ~ area_m2 + station_km", flats).fit()))
    verdict = work.accept("age_t", to_plain(-3.0))
    assert (verdict.status, verdict.follows, verdict.mistake) == ("unsure", ("rent_fit",), None)

    assert work.accept("district_gap", to_plain(0.0)).status == "followed"

    # The key makes no use of `simple_slope` here, but this student's code does.
    work = Work(key_of(HW02))
    work.accept("simple_slope", to_plain(17.0))
    assert work.accept("harbour_rent", to_plain(5.0)).status == "wrong"
    assert (
        work.accept("harbour_rent", to_plain(5.0), frozenset(["simple_slope=1"])).status == "unsure"
    )


SELECTING = """# %%
import statsmodels.formula.api as smf
import labkit
from labkit.exercises import exercise
# %% tags=["given"]
ads = labkit.data.advertising()
# %% tags=["exercise"]
@exercise
def kept(ads):
    "Which?"
    return ["youtube", "facebook"]
@exercise
def fit(ads, kept):
    "Fit them."
    return smf.ols("sales ~ " + " + ".join(kept), ads).fit()
@exercise
def refit(ads, fit):
    "Fit its last term."
    return smf.ols("sales ~ " + fit.params.index[-1], ads).fit().rsquared
"""


def test_a_students_names_are_looked_up_and_never_evaluated(tmp_path):
    (tmp_path / "lesson.py").write_text(SELECTING, encoding="utf-8")
    key, trace = Source(tmp_path / "lesson.py").key(), tmp_path / "evaluated"
    assert verdicts(key, kept=["newspaper", "youtube"])["refit"].follows == ("kept",)

    text = f"I(youtube + len(str(open({str(trace)!r}, 'w'))))"
    work, fit = Work(key), to_plain(smf.ols("sales ~ newspaper", labkit.data.advertising()).fit())
    work.accept("kept", to_plain([text, "youtube"]))
    assert work.accept("fit", fit | {"terms": ["Intercept", text]}).status == "unsure"
    assert work.accept("refit", to_plain(0.123)).status == "unsure"
    assert not trace.exists()


def test_a_damaged_earlier_answer_never_raises_and_earns_nothing():
    rng = np.random.RandomState(0)
    junk = [None, 7, "x", [], [[]], [3, "eJw="], {}, [1e308] * 6, [0, ""]]
    own_tree = to_plain(tree(data(HW07, "train"), ["temperature", "hours"], max_depth=4))
    loop = unpack(own_tree["nodes"])
    loop[1, :2] = 0, 10**9
    for source, name, later, answer in [
        (HW02, "rent_fit", "age_t", to_plain(first_rows(HW02, "flats", RENT))),
        (HW07, "spoil_tree", "policy_cost", own_tree),
    ]:
        changes = [{rng.choice(list(answer)): junk[rng.randint(len(junk))]} for _ in range(60)]
        for change in [*changes, {"nodes": pack(loop)}]:
            work = Work(key_of(source))
            work.accept(name, answer | change)
            assert work.accept(later, to_plain(123456)).credit == 0


def test_part_of_a_list_earns_its_share_only_where_the_author_says():
    key = key_of("hw05_model_evaluation")
    counts, interval = key.value("four_counts"), key.value("auc_interval")
    assert key.judge("four_counts", to_plain([*counts[:3], 1])).credit == 0.75
    assert key.judge("four_counts", to_plain(counts[:3])).credit == 0
    assert key.judge("four_counts", to_plain(set(counts))).credit == 0
    assert key.judge("auc_interval", to_plain([interval[0], 1.5])).credit == 0


def test_a_lessons_card_points_at_the_first_slip(capsys):
    lab, points = labkit.Lab("01_simple_regression"), labkit.data.line()
    lab.check("slope_by_hand", 1.75)
    verdict = lab.check("intercept_by_hand", points.y.mean() - 1.75 * points.x.mean())
    assert verdict.status == "followed"
    assert "Mend Exercise 3 (`slope_by_hand`) first" in verdict.message
    lab.progress()
    assert "2 to try again" in capsys.readouterr().out


def test_a_product_under_another_name_is_not_taken_for_a_term_left_out():
    name = "hw03_parsimony"
    fit = smf.ols("bookings ~ searches + discount + I(searches * discount)", data(name, "train"))
    fit = fit.fit()
    found = verdicts(key_of(name), joint_fit=fit, discount_gain=5 * fit.params["discount"])
    assert found["joint_fit"].status == "right"
    assert found["discount_gain"].status == "wrong" and not found["discount_gain"].credit


def test_a_slip_is_followed_beside_a_right_answer_that_did_without_it():
    name = "hw05_model_evaluation"
    trial, caught = data(name, "trial"), data(name, "frauds_caught")
    tn, fp, fn, tp = pd.crosstab(trial.fraud, trial.p_fraud > 0.3).to_numpy().ravel()
    precision = 2 * caught / (2 * caught + 98 * fp / (fp + tn))
    own = {"four_counts": [tn, fp, fn, tp], "frauds_caught": caught, "rare_precision": precision}
    found = verdicts(key_of(name), **own)
    assert found["frauds_caught"].status == "right"
    assert found["rare_precision"].status == "followed"
    assert found["rare_precision"].follows == ("four_counts",)


@pytest.mark.parametrize(("second", "status"), [("cv", "unsure"), ("again", "wrong")])
def test_a_slip_in_a_helper_that_two_answers_share_is_not_charged_twice(second, status):
    source = Source(find_source("hw06_cross_validation"))
    page = Lineage(
        [
            'lab = labkit.Homework("hw06_cross_validation", student_id="s1")',
            *(cell.text for cell in source.cells if "given" in cell.tags),
            'cv = labkit.cross_validate("price ~ age + km", cars, folds=4)',
            'again = labkit.cross_validate("price ~ age + km", cars, folds=cars["fold"])',
            f"cv_rmse = cv.scores.rmse.mean()\nengine_gains = list({second}.scores.rmse)",
        ]
    )
    work = Work(source.key("s1"))
    assert work.accept("cv_rmse", to_plain(1234.5), page.behind_check("cv_rmse")).status == "wrong"
    gains = to_plain([11.0, 25.0, 32.0, 47.0])
    assert work.accept("engine_gains", gains, page.behind_check("engine_gains")).status == status
