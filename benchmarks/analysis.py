"""CPU time of labkit's analysis functions beside their peers: python benchmarks/analysis.py"""

import time
import timeit
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold
from threadpoolctl import threadpool_limits

import labkit

FORMULA = "bought ~ age + gender + income + engagement"


def cpu_ms(job):
    return 1000 * min(timeit.repeat(job, timer=time.process_time, number=1, repeat=3))


def folds_by_hand(table):
    """Held-out accuracy and AUC only, which is less than labkit reports."""
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(table, table.bought):
        p = smf.logit(FORMULA, table.iloc[train]).fit(disp=0).predict(table.iloc[test])
        metrics.accuracy_score(table.bought.iloc[test], p > 0.5)
        metrics.roc_auc_score(table.bought.iloc[test], p)


def cases():
    """A name, a number of rows, our job and the peer's."""
    rng = np.random.default_rng(1)
    for n in [1_000, 1_000_000, 10_000_000]:
        p = rng.random(n)
        actual = (rng.random(n) < p).astype(int)
        pairs = {"0/1": (actual, (p > 0.5).astype(int), None)}
        scores = {"distinct scores": p}
        if n <= 1_000_000:
            words = np.array(["No", "Yes"])
            pairs["text"] = (pd.Series(words[actual]), pd.Series(words[(p > 0.5) * 1]), "Yes")
            pairs["0.0/1.0"] = (actual * 1.0, p.round(), None)
            pairs["5 classes"] = (*rng.integers(5, size=(2, n)), None)
            scores["tied scores"] = p.round(2)
        for name, (truth, guess, positive) in pairs.items():
            ours = partial(
                labkit.confusion_matrix, actual=truth, predicted=guess, positive=positive
            )
            yield (
                f"confusion_matrix, {name}",
                n,
                ours,
                partial(metrics.confusion_matrix, truth, guess),
            )
        for name, score in scores.items():
            ours = partial(labkit.roc, actual=actual, score=score)
            yield (
                f"roc with interval, {name}",
                n,
                ours,
                partial(metrics.roc_auc_score, actual, score),
            )
    for n in [1_000, 10_000, 100_000]:
        table = labkit.data.purchases(n=n).assign(bought=lambda t: (t.purchase == "Yes") * 1)
        ours = partial(labkit.cross_validate, FORMULA, table)
        yield "cross_validate, logistic", n, ours, partial(folds_by_hand, table)


if __name__ == "__main__":
    print("Peers: scikit-learn's confusion_matrix and roc_auc_score; a loop over smf.logit.")
    print("Targets at a million rows: confusion_matrix 5x or more, roc 0.5x or more.\n")
    print(f"{'':36}{'rows':>11}{'labkit ms':>11}{'peer ms':>10}{'speed-up':>10}")
    with threadpool_limits(1):
        for name, n, ours, peer in cases():
            own, other = cpu_ms(ours), cpu_ms(peer)
            ratio = other / own if own else float("inf")  # Windows counts CPU time in 16 ms steps.
            print(f"{name:36}{n:>11,}{own:>11.1f}{other:>10.1f}{ratio:>9.1f}x", flush=True)
