"""The numbers that each explorer shows, at every combination of its controls' ends."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score, cross_validate
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from statsmodels.stats.stattools import durbin_watson

import labkit
from labkit import data, explore
from labkit.explore.gallery.flexibility import simulated_wave
from labkit.explore.gallery.tree_depth import simulated_machines


def corners(explorer):
    """Set the explorer to its start, then to each corner, and give the settings each time."""
    stops = product(*(control.ends for control in explorer.controls.values()))
    for values in [tuple(explorer.settings.values()), *stops]:
        explorer.set(**dict(zip(explorer.controls, values, strict=True)))
        yield values if len(values) > 1 else values[0]


def close(rel=1e-7, **expected):
    return pytest.approx(expected, rel=rel, abs=1e-9, nan_ok=True)


def unpenalised():
    return make_pipeline(
        StandardScaler(), LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-10)
    )


@pytest.mark.parametrize(
    ("table", "x", "y"), [(data.line(), "x", "y"), (data.stores(), "juice_share", "total_revenue")]
)
def test_fit_line(table, x, y):
    explorer, fit = explore.fit_line(data=table, x=x, y=y), smf.ols(f"{y} ~ {x}", table).fit()
    for slope, intercept, _ in corners(explorer):
        mse = metrics.mean_squared_error(table[y], intercept + slope * table[x])
        assert explorer.numbers == close(mse=mse, best_mse=fit.ssr / fit.nobs)


@pytest.mark.parametrize("seed", range(20))
def test_the_sliders_can_reach_the_best_line_in_any_units(seed):
    random = np.random.RandomState(seed)
    x_unit, y_unit = 10.0 ** random.randint(-4, 6, 2)
    x = random.normal(random.uniform(-5, 5), 1, 50)
    y = random.normal() * x + random.normal(20, 1, 50)
    explorer = explore.fit_line(data=pd.DataFrame({"x": x * x_unit, "y": y * y_unit}))
    step = explorer.controls["slope"].step
    slope = round(np.polyfit(x * x_unit, y * y_unit, 1)[0] / step) * step
    step = explorer.controls["intercept"].step
    intercept = round(np.mean(y * y_unit - slope * x * x_unit) / step) * step
    assert "within 1%" in explorer.remark(explorer.set(slope=slope, intercept=intercept).now)


def test_resample():
    explorer = explore.resample()
    for n, noise, samples in corners(explorer):
        design = sm.add_constant(np.linspace(0, 10, n))
        outcomes = design @ [10, 2] + noise * explorer.errors[:samples, :n]
        fits = [sm.OLS(y, design).fit() for y in outcomes]
        assert explorer.numbers == close(
            slope=fits[-1].params[1],
            standard_error=fits[-1].bse[1],
            sd_of_slopes=pd.Series([fit.params[1] for fit in fits]).std(),
            true_standard_error=noise * np.sqrt(np.linalg.inv(design.T @ design)[1, 1]),
        )


def test_sign_flip_describes_the_points_that_it_draws():
    explorer, stores = explore.sign_flip(), data.stores()
    own = stores.fuel_share.corr(stores.juice_share)
    for correlation in corners(explorer):
        drawn = stores.assign(juice=explorer.now.watched, y=explorer.now.y)
        assert drawn.fuel_share.corr(drawn.juice) == pytest.approx(correlation)
        assert explorer.numbers == close(
            simple_slope=smf.ols("y ~ juice", drawn).fit().params["juice"],
            adjusted_slope=smf.ols("y ~ fuel_share + juice", drawn).fit().params["juice"],
            data_correlation=own,
        )
    now = explorer.set(correlation=own).now
    np.testing.assert_allclose(now.y, stores.total_revenue)
    assert now.simple_slope < 0 < now.adjusted_slope
    assert "flipped" in explorer.remark(now)


def test_plane():
    explorer = explore.plane()
    fit = smf.ols("sales ~ youtube + facebook", data.advertising()).fit()
    for _, _, held in corners(explorer):
        assert explorer.numbers == close(
            slope=fit.params["youtube"],
            slice_intercept=fit.predict(pd.DataFrame({"youtube": [0], "facebook": [held]}))[0],
            held_slope=fit.params["facebook"],
        )


def test_noise_predictors():
    explorer, table, random = (
        explore.noise_predictors(seed=3),
        data.advertising(),
        np.random.RandomState(3),
    )
    test, train = np.split(random.permutation(200), [50])
    columns = np.column_stack(
        [np.ones(200), table.youtube, table.facebook, random.normal(size=(200, 60))]
    )
    for added in corners(explorer):
        x, y = columns[:, : 3 + added], table.sales.to_numpy()
        fit = sm.OLS(y[train], x[train]).fit()
        assert explorer.numbers == close(
            r2=fit.rsquared,
            adjusted_r2=fit.rsquared_adj,
            aic=fit.aic,
            train_rmse=np.sqrt(fit.ssr / 150),
            test_rmse=metrics.root_mean_squared_error(y[test], fit.predict(x[test])),
        )


def test_the_lecture_noise_tells_the_story_in_its_titles():
    explorer = explore.noise_predictors()
    none, most = (explorer.set(added=added).numbers for added in (0, 60))
    assert most["r2"] > none["r2"] + 0.03
    assert most["adjusted_r2"] == pytest.approx(none["adjusted_r2"], abs=0.01)
    assert most["aic"] > none["aic"] + 10
    assert most["test_rmse"] > 1.1 * none["test_rmse"]


@pytest.mark.parametrize(
    ("table", "x", "y"),
    [(data.power_grid(), "temperature", "failure"), (data.shoppers(), "time_spent", "purchased")],
)
def test_logistic_curve(table, x, y):
    explorer = explore.logistic_curve(data=table, x=x, y=y)
    fit = smf.logit(f"{y} ~ {x}", table).fit(disp=False)
    for midpoint, slope, _ in corners(explorer):
        assert explorer.numbers == close(
            log_likelihood=fit.model.loglike(np.array([-slope * midpoint, slope])),
            best_log_likelihood=fit.llf,
            intercept=-slope * midpoint,
        )
    explorer.set(midpoint=-fit.params["Intercept"] / fit.params[x], slope=fit.params[x])
    assert "within 1 " in explorer.remark(explorer.now)


def test_odds():
    explorer = explore.odds()
    for p, odds_ratio in corners(explorer):
        before = stats.logistic.ppf(p)
        after = before + np.log(odds_ratio)
        assert explorer.numbers == close(
            odds=np.exp(before),
            log_odds=before,
            new_probability=stats.logistic.cdf(after),
            new_odds=np.exp(after),
            new_log_odds=after,
        )


def test_hyperplane():
    explorer, table = explore.hyperplane(), data.shoppers()
    x, y = table[["time_spent", "pages_viewed"]], table.purchased
    for angle, shift, _ in corners(explorer):
        turn = np.radians(angle)
        predicted = StandardScaler().fit_transform(x) @ [np.cos(turn), np.sin(turn)] >= shift
        assert explorer.numbers == close(
            mistakes=metrics.zero_one_loss(y, predicted, normalize=False),
            accuracy=metrics.accuracy_score(y, predicted),
            logistic_accuracy=unpenalised().fit(x, y).score(x, y),
            baseline=y.value_counts(normalize=True).max(),
        )


@pytest.mark.parametrize(
    "transform",
    [np.positive, lambda p: p.round(1), stats.logistic.ppf, lambda p: p / 1000],
    ids=["probabilities", "ties", "log-odds", "rare"],
)
def test_threshold(transform):
    random = np.random.RandomState(0)
    chance = random.uniform(size=300)
    ill, score = random.uniform(size=300) < chance, transform(chance)
    explorer = explore.threshold(actual=np.where(ill, "ill", "well"), score=score, positive="ill")
    stops = np.array(explorer.controls["threshold"].stops)
    flags = score > np.append(stops, [-np.inf, *score])[:, None]  # the stops, then every rule
    for threshold, fp_cost, fn_cost in corners(explorer):
        predicted = score > threshold
        tn, fp, fn, tp = metrics.confusion_matrix(ill, predicted).ravel()
        costs = fp_cost * (flags & ~ill).sum(axis=1) + fn_cost * (~flags & ill).sum(axis=1)
        assert explorer.numbers == close(
            tp=tp,
            fp=fp,
            fn=fn,
            tn=tn,
            sensitivity=metrics.recall_score(ill, predicted),
            specificity=metrics.recall_score(~ill, ~predicted),
            precision=metrics.precision_score(ill, predicted, zero_division=np.nan),
            accuracy=metrics.accuracy_score(ill, predicted),
            cost=fp_cost * fp + fn_cost * fn,
            cheapest_threshold=stops[costs.argmin()],
            lowest_cost=costs.min(),
        )


def test_base_rate():
    explorer, actual, predicted = explore.base_rate(), [1, 1, 0, 0], [1, 0, 1, 0]
    for rate, sensitivity, specificity in corners(explorer):
        weight = np.array([sensitivity, 1 - sensitivity, 1 - specificity, specificity])
        weight *= [rate, rate, 1 - rate, 1 - rate]
        npv, precision = metrics.precision_score(
            actual, predicted, sample_weight=weight, average=None, zero_division=np.nan
        )
        assert explorer.numbers == close(
            precision=precision,
            npv=npv,
            accuracy=metrics.accuracy_score(actual, predicted, sample_weight=weight),
            baseline=metrics.accuracy_score(actual, [0] * 4, sample_weight=weight),
        )
        np.testing.assert_allclose(explorer.now.icons, 1000 * weight[[0, 2, 1]], atol=1)


def test_folds():
    explorer, table = explore.folds(), data.purchases()
    x = pd.get_dummies(table.drop(columns="purchase"), drop_first=True)
    splitter = StratifiedKFold(10, shuffle=True, random_state=0)
    scores = pd.Series(cross_val_score(unpenalised(), x, table.purchase, cv=splitter))
    for fold in corners(explorer):
        assert explorer.numbers == close(
            training_rows=900,
            held_out_rows=100,
            score=scores[fold - 1],
            mean=scores[:fold].mean(),
            sd=scores[:fold].std(),
        )


def test_folds_with_named_folds_of_unequal_size():
    stores = data.stores()
    cv = labkit.cross_validate("total_revenue ~ fuel_share", stores, folds=stores.region)
    numbers = explore.folds(cv, metric="mae").set(fold=4).numbers
    assert numbers["held_out_rows"] == (stores.region == "West").sum()
    assert numbers["score"] == cv.scores.mae["West"]


def test_flexibility():
    explorer, table = explore.flexibility(), simulated_wave()
    for degree in corners(explorer):
        scores = cross_validate(
            make_pipeline(PolynomialFeatures(degree), LinearRegression(fit_intercept=False)),
            table[["x"]] / 5 - 1,
            table.y,
            cv=KFold(10, shuffle=True, random_state=0),
            scoring="neg_root_mean_squared_error",
            return_train_score=True,
        )
        assert explorer.numbers == close(
            train_rmse=-scores["train_score"].mean(),
            cv_rmse=-scores["test_score"].mean(),
            best_degree=3,
        )


@pytest.mark.parametrize("classes", [2, 3])
def test_tree_depth(classes):
    table = simulated_machines()
    if classes == 3:
        table["failure"] *= 1 + (table.iloc[:, 0] > 50)
    explorer, x, y = explore.tree_depth(data=table), table.to_numpy()[:, :2], table.failure
    test, train = np.split(np.random.RandomState(0).permutation(500), [125])
    for depth, k in corners(explorer):
        logistic, tree, knn = (
            model.fit(x[train], y[train])
            for model in (
                unpenalised(),
                DecisionTreeClassifier(max_depth=depth, random_state=0),
                make_pipeline(StandardScaler(), KNeighborsClassifier(k)),
            )
        )
        assert explorer.numbers == close(
            logistic_test=logistic.score(x[test], y[test]),
            tree_test=tree.score(x[test], y[test]),
            knn_test=knn.score(x[test], y[test]),
            tree_train=tree.score(x[train], y[train]),
            leaves=tree.get_n_leaves(),
        )


@pytest.mark.parametrize("left_out", [None, "Gentoo"])
def test_softmax(left_out):
    columns = ["bill_length_mm", "flipper_length_mm"]
    table = data.load("penguins").dropna(subset=columns)
    table = table[table.species != left_out]
    explorer, (codes, names) = explore.softmax(data=table), pd.factorize(table.species, sort=True)
    fit = sm.MNLogit(codes, sm.add_constant(table[columns].to_numpy())).fit(disp=False)
    for x1, x2, boost in corners(explorer):
        weights = fit.predict([[1, x1, x2]])[0]
        weights[0] *= np.exp(boost)
        assert explorer.numbers == close(
            1e-3, **dict(zip(names, weights / weights.sum(), strict=True))
        )


def test_outlier():
    explorer, table = explore.outlier(), data.line(n=25)
    for x, y in corners(explorer):
        fit = smf.ols("y ~ x", pd.concat([table, pd.DataFrame({"x": x, "y": y}, [25])])).fit()
        influence = fit.get_influence().summary_frame().loc[25]
        assert explorer.numbers == close(
            slope_without=smf.ols("y ~ x", table).fit().params["x"],
            slope_with=fit.params["x"],
            leverage=influence.hat_diag,
            residual=influence.standard_resid,
            cooks_distance=influence.cooks_d,
        )


def test_assumptions():
    explorer = explore.assumptions()
    for _ in corners(explorer):
        x = explorer.x
        residuals = sm.OLS(explorer.now.y, sm.add_constant(x)).fit().resid
        assert explorer.numbers == close(
            curvature=stats.pearsonr(residuals, (x - x.mean()) ** 2).statistic,
            spread_ratio=stats.tstd(residuals[x > 5]) / stats.tstd(residuals[x < 5]),
            skewness=stats.skew(residuals),
            durbin_watson=durbin_watson(residuals),
        )


@pytest.mark.parametrize(
    ("broken", "symptom", "healthy"),
    [
        ("linearity", "curvature", 0),
        ("variance", "spread_ratio", 1),
        ("normality", "skewness", 0),
        ("independence", "durbin_watson", 2),
    ],
)
def test_each_broken_assumption_has_its_symptom(broken, symptom, healthy):
    explorer = explore.assumptions().set(broken=broken)
    assert abs(explorer.set(strength=0).numbers[symptom] - healthy) < 0.1
    assert abs(explorer.set(strength=1).numbers[symptom] - healthy) > 0.7
