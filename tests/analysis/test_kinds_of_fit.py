"""Which fits can be compared, and fits that have more parameters than columns."""

from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats
from statsmodels.miscmodels.ordinal_model import OrderedModel

import labkit

FAMILIES = sm.families


def simulate(rows=300):
    random = np.random.RandomState(0)
    x, group = random.normal(0, 3, rows), np.arange(rows) % 10
    count = random.negative_binomial(2, 2 / (2 + np.exp(1 + 0.1 * x)))
    return pd.DataFrame({"x": x, "group": group, "w": random.randint(1, 4, rows)}).assign(
        y=20 + x + group / 2 + random.normal(size=rows),
        count=count * (random.uniform(size=rows) < 0.8),
        won=(x + random.normal(0, 3, rows) > 0).astype(int),
        share=random.beta(2, 3, rows),
    )


TABLE = simulate()
GROUPS = TABLE.groupby("group").won.agg(yes="sum", n="size").reset_index()


def glm(formula, family, table=TABLE, scale=None, **options):
    return smf.glm(formula, table, family=family, **options).fit(scale=scale)


@cache
def comparable_sets():
    """AIC compares within each list, and never between two lists."""
    shuffled = TABLE.sample(frac=1, random_state=0)
    return [
        [
            smf.logit("won ~ x", TABLE).fit(disp=0),
            smf.probit("won ~ x", shuffled).fit(disp=0),
            glm("won ~ x", FAMILIES.Binomial(FAMILIES.links.CLogLog())),
        ],
        [smf.ols("won ~ x", TABLE).fit(), glm("won ~ x", FAMILIES.Gaussian())],
        [glm("won ~ x", FAMILIES.Binomial(), freq_weights=TABLE.w)],
        [glm("won ~ x", FAMILIES.Binomial(), freq_weights=4 - TABLE.w)],
        [glm("yes + I(n - yes) ~ group", FAMILIES.Binomial(), GROUPS)],
        [
            smf.poisson("count ~ x", TABLE, exposure=TABLE.w).fit(disp=0),
            smf.negativebinomial("count ~ x", TABLE).fit(disp=0),
            glm("count ~ x", FAMILIES.Poisson()),
            glm("count ~ x", FAMILIES.NegativeBinomial(alpha=0.5)),
            sm.ZeroInflatedPoisson.from_formula("count ~ x", TABLE).fit(disp=0),
        ],
        [smf.ols("count ~ x", TABLE).fit()],
        [glm("count ~ x", FAMILIES.Tweedie(var_power=1.5))],
        [sm.TruncatedLFPoisson.from_formula("count ~ x", TABLE).fit(disp=0)],
        [
            smf.ols("y ~ x", TABLE).fit(),
            smf.wls("y ~ x + w", TABLE).fit(),
            glm("y ~ x", FAMILIES.Gamma(FAMILIES.links.Log())),
        ],
        [
            smf.wls("y ~ x", shuffled, weights=shuffled.w).fit(),
            smf.gls("y ~ x", TABLE, sigma=1 / TABLE.w).fit(),
            glm("y ~ x", FAMILIES.Gaussian(), var_weights=TABLE.w),
        ],
        [smf.wls("y ~ x", TABLE, weights=1 / TABLE.w).fit()],
        [smf.ols("np.log(y) ~ x", TABLE).fit()],
        [smf.ols("y ~ x", TABLE[:-1]).fit()],
        [smf.glsar("y ~ x", TABLE, rho=1).fit()],
    ]


def test_aic_is_shown_for_exactly_the_pairs_that_compare():
    fits = [(number, fit) for number, fits in enumerate(comparable_sets()) for fit in fits]
    for (first_set, first), (second_set, second) in combinations(fits, 2):
        table = labkit.compare_models(first, second)
        if first_set == second_set:
            assert list(table.statistics.loc["aic"]) == [first.aic, second.aic]
            assert "left out" not in repr(table)
        else:
            measures = table.statistics.drop(["n", "cases"], errors="ignore")
            assert measures.notna().sum(axis=1).max() < 2, (first_set, second_set)
            assert "\nAIC " not in repr(table) and "AIC, BIC. To see them" in repr(table)


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (0, 1, "one is a probability and the other a density"),
        (0, 4, "only one has grouped counts"),
        (2, 3, "different weights"),
        (9, 10, "different weights"),
        (9, 12, "different outcomes (y and np.log(y))"),
        (9, 13, "different rows (300 and 299)"),
    ],
)
def test_the_cause_is_named(first, second, cause):
    sets = comparable_sets()
    assert cause in labkit.compare_models(sets[first][0], sets[second][0]).notes[0]


WITHOUT_AIC = {
    "REML": lambda: smf.mixedlm("count ~ x", TABLE, groups="group").fit(method="powell"),
    "penalty": lambda: smf.poisson("count ~ x", TABLE).fit_regularized(alpha=5, disp=0),
    "quasi": lambda: glm("count ~ x", FAMILIES.Poisson(), scale="X2"),
    "quasi-likelihood": lambda: smf.gee("count ~ x", "group", TABLE).fit(),
    "only a quasi": lambda: glm("count ~ x", FAMILIES.Tweedie(var_power=1.5, eql=True)),
    "has only a quasi": lambda: smf.logit("share ~ x", TABLE).fit(disp=0),
}


@pytest.mark.filterwarnings("ignore:The MLE may be on the boundary")
@pytest.mark.parametrize("cause", WITHOUT_AIC)
def test_a_fit_with_no_true_likelihood_has_no_aic_and_the_rest_keep_theirs(cause):
    fit, (poisson, negative_binomial, *_) = WITHOUT_AIC[cause](), comparable_sets()[5]
    table = labkit.compare_models(fit, poisson, negative_binomial)
    expected = [np.nan, poisson.aic, negative_binomial.aic]
    assert list(table.statistics.loc["aic"]) == approx(expected, nan_ok=True)
    assert cause in repr(table)
    clash = labkit.compare_models(fit, poisson, smf.ols("count ~ x", TABLE).fit())
    assert clash.statistics.loc["aic"].isna().all()


def test_a_mixed_model_and_ols_are_charged_for_the_same_parameters():
    ols = smf.ols("y ~ x", TABLE).fit()
    mixed = smf.mixedlm("y ~ x", TABLE, groups="group").fit(reml=False)
    table = labkit.compare_models(ols, mixed, names=["ols", "mixed"])
    assert table.coefficients.mixed.to_dict() == mixed.fe_params.to_dict()
    assert list(table.std_errors.mixed) == approx(list(mixed.bse_fe))
    deviances = -2 * np.array([stats.norm.logpdf(ols.resid, 0, np.std(ols.resid)).sum(), mixed.llf])
    parameters = np.array([3, 4])
    assert list(table.statistics.loc["aic"]) == approx(deviances + 2 * parameters)
    assert list(table.statistics.loc["bic"]) == approx(deviances + np.log(300) * parameters)
    assert "different scales" not in repr(table)


EXTRA_PARAMETERS = {
    "negative binomial": lambda t: smf.negativebinomial("count ~ x", t).fit(disp=0),
    "zero-inflated": lambda t: sm.ZeroInflatedPoisson.from_formula("count ~ x", t).fit(disp=0),
    "hurdle": lambda t: sm.HurdleCountModel(t["count"], sm.add_constant(t.x)).fit(disp=0),
    "ordered": lambda t: OrderedModel(t.w, t[["x"]]).fit(method="newton", disp=0),
    "mixed": lambda t: smf.mixedlm("y ~ x", t, groups="group").fit(),
    "mixed, on arrays": lambda t: sm.MixedLM(t.y.values, np.c_[t.x * 0 + 1, t.x], t.group).fit(),
    "a column named alpha": lambda t: smf.negativebinomial(
        "count ~ alpha", t.assign(alpha=t.x)
    ).fit(disp=0),
}


@pytest.mark.parametrize("kind", EXTRA_PARAMETERS)
def test_standardising_equals_refitting_and_draws_only_predictors(kind):
    def drawn(table, **options):
        ax = labkit.plot_coefficients(EXTRA_PARAMETERS[kind](table), **options)
        (whisker,) = ax.collections[0].get_segments()
        return [*ax.containers[0].lines[0].get_xdata(), *whisker[:, 0]]

    refitted = drawn(TABLE.assign(x=TABLE.x / TABLE.x.std()))
    assert drawn(TABLE, standardise=True) == approx(refitted, abs=1e-3)


def test_an_extra_parameter_can_be_drawn_by_name_but_not_standardised():
    fit = EXTRA_PARAMETERS["negative binomial"](TABLE)
    ax = labkit.plot_coefficients(fit, terms=["x", "alpha"])
    assert list(ax.containers[0].lines[0].get_xdata()) == list(fit.params[["x", "alpha"]])
    assert "log mean of count" in ax.get_xlabel()
    with pytest.raises(ValueError, match="from 'Intercept', 'x', with"):
        labkit.plot_coefficients(fit, terms=["alpha"], standardise=True)


def test_fits_that_cannot_be_tabled_are_refused_with_the_cause():
    with pytest.raises(TypeError, match="no standard errors"):
        labkit.compare_models(smf.ols("y ~ x", TABLE).fit_regularized(alpha=0.1))
    with pytest.raises(TypeError, match="no table of predictors"):
        labkit.plot_coefficients(sm.tsa.AutoReg(TABLE.y, 1).fit())
