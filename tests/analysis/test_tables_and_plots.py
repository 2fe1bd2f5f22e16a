import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx

import labkit
from labkit.style import STYLE

BINOMIAL = sm.families.Binomial()


def test_says_when_models_cannot_be_compared(purchases):
    def notes(*fits):
        return " ".join(labkit.compare_models(*fits).notes)

    def ols(formula="Income ~ Age", table=purchases):
        return smf.ols(formula, table).fit()

    arrays = sm.OLS(purchases.Income.to_numpy(), sm.add_constant(purchases.Age.to_numpy())).fit()
    assert notes(ols(), ols("Income ~ Gender", purchases[::-1]), arrays) == ""
    assert "different rows (1,000 and 999)" in notes(ols(), ols(table=purchases[1:]))
    assert "different rows" in notes(ols(table=purchases[:-1]), ols(table=purchases[1:]))
    assert "different outcomes" in notes(ols(), ols("np.log(Income) ~ Age"))
    assert "rows or units" in notes(ols(), ols(table=purchases.assign(Income=purchases.Income / 9)))
    assert "no intercept" in notes(ols("Income ~ Age - 1"))
    logit = smf.logit("bought ~ Age", purchases).fit(disp=0)
    assert notes(logit, smf.glm("bought ~ Age", purchases, family=BINOMIAL).fit()) == ""
    assert "Purchase[No]" in notes(
        logit, smf.glm("Purchase ~ Age", purchases, family=BINOMIAL).fit()
    )
    assert "different scales" in notes(logit, ols("bought ~ Age"))
    unfinished = smf.logit("bought ~ Income", purchases).fit(
        disp=0, maxiter=1, warn_convergence=False
    )
    assert "did not converge" in notes(unfinished)


def test_refuses_what_is_not_a_fit(line):
    model = smf.ols("y ~ x", line)
    with pytest.raises(TypeError, match=r"Add \.fit"):
        labkit.compare_models(model)
    with pytest.raises(TypeError, match="one by one"):
        labkit.plot_coefficients([model.fit()])
    with pytest.raises(ValueError, match="name of its own"):
        labkit.compare_models(model.fit(), model.fit(), names=["a", "a"])


def test_standardising_equals_refitting_even_from_grouped_counts(purchases):
    expected = smf.logit("bought ~ Gender + standardize(Age, ddof=1)", purchases).fit(disp=0).params
    groups = purchases.groupby(["Gender", "Age"]).bought.agg(yes="sum", n="size").reset_index()
    grouped = smf.glm("yes + I(n - yes) ~ Gender + Age", groups, family=BINOMIAL).fit()
    for fit in [smf.logit("bought ~ Gender + Age", purchases).fit(disp=0), grouped]:
        ax = labkit.plot_coefficients(fit, standardise=True)
        assert list(ax.containers[0].lines[0].get_xdata()) == approx(list(expected[1:]), rel=1e-5)
    assert labkit.compare_models(grouped).statistics.loc["cases"].item() == 1000


def test_correlations_are_clustered_and_annotated():
    noise = np.random.default_rng(0).normal(size=(200, 6))
    table = pd.DataFrame(
        noise[:, :4] + 2 * noise[:, [4, 5, 4, 5]], columns=["a1", "b1", "a2", "b2"]
    )
    ax = labkit.plot_correlations(table.assign(text="left out"))
    order = [label.get_text() for label in ax.get_yticklabels()]
    assert "".join(name[0] for name in order) in ["aabb", "bbaa"]
    shown = [float(text.get_text()) for text in ax.texts]
    assert shown == approx(list(np.corrcoef(table[order].T).ravel()), abs=0.005)
    for bad, message in [
        (table.assign(c=1), "constant"),
        (table.shift(), "missing"),
        (table[["a1"]], "numeric columns"),
        (table.corr(), "already"),
    ]:
        with pytest.raises(ValueError, match=message):
            labkit.plot_correlations(bad)


@pytest.fixture
def results(tiers):
    """One of each result, with a label that is both HTML and broken mathematics."""
    tiers = tiers.replace({"tier": {"gold": "<b>$^$"}})
    fit = smf.ols("spend ~ C(tier, Treatment('basic'))", tiers).fit()
    found = [labkit.compare_models(fit)]
    for table, positive in [(tiers, None), (tiers[tiers.tier != "plus"], "<b>$^$")]:
        cv = labkit.cross_validate("tier ~ spend + visits", table, 2, positive=positive)
        truth = {"actual": table.tier, "positive": positive}
        found += [cv, labkit.confusion_matrix(predicted=cv.predictions.predicted, **truth)]
        found += [labkit.roc(score=cv.probabilities, **truth)]
    plots = [result.plot for result in found[1:]]
    plots.append(lambda **options: labkit.plot_coefficients(fit, fit, **options))
    plots.append(lambda **options: labkit.plot_correlations(tiers, **options))
    return found, plots


def test_html_escapes_labels_and_suits_any_theme(results):
    for result in results[0]:
        html = result._repr_html_()
        assert "&lt;b&gt;" in html
        assert not any(text in html for text in ["<b>", "<style", "color", "$^"])
        assert "<b>$^$" in repr(result)


@pytest.mark.parametrize("look", [{}, STYLE], ids=["plain", "styled"])
def test_plots_fit_their_figure_even_with_a_long_title(results, look):
    title = "Customers who spend more are far likelier to be in the top tier, whatever else we know"
    with plt.rc_context(look):
        for plot in results[1]:
            ax = plot(title=title)
            ax.figure.canvas.draw()
            assert title in [ax.get_title("left"), ax.get_title()]
            box, (width, height) = ax.figure.get_tightbbox(), ax.figure.get_size_inches()
            assert min(box.x0, box.y0, width - box.x1, height - box.y1) > -0.02


def test_plots_use_the_axes_given(results):
    for plot in results[1]:
        ax = plt.Figure().subplots()
        assert plot(ax=ax) is ax
    assert plt.get_fignums() == []


def test_curves_overlay(purchases):
    ax = labkit.roc(actual=purchases.bought, score=purchases.Age).plot(label="Age", title="Mine")
    labkit.roc(actual=purchases.bought, score=purchases.Income).plot(ax=ax, label="Income")
    assert [text.get_text().split(":")[0] for text in ax.get_legend().texts] == [
        "Guessing",
        "Age",
        "Income",
    ]
    assert len({line.get_linestyle() for line in ax.lines}) == 3
    assert "Mine" in [ax.get_title("left"), ax.get_title()]


def test_importing_leaves_the_heavy_libraries_alone():
    code = (
        "import sys, labkit.analysis; print({'scipy', 'sklearn', 'statsmodels'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
