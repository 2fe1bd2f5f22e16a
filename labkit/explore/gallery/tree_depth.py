"""Grow a tree, beside a logistic regression and nearest neighbours."""

from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from labkit.data.draws import random_state
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import logistic, standardised
from labkit.explore.inputs import Columns, read_table
from labkit.explore.regions import Regions, grid_over

DEEPEST, MOST_NEIGHBOURS, SIDE = 12, 51, 110


def simulated_machines() -> pd.DataFrame:
    """Machines that fail when run far from their usual load and temperature."""
    random = np.random.RandomState(0)
    load, temperature = random.uniform(-1, 1, (2, 500))
    strain = np.hypot(load + 0.15, temperature + 0.15) + random.normal(0, 0.15, 500)
    return pd.DataFrame(
        {
            "Simulated load (%)": 50 + 40 * load,
            "Temperature (°C)": 45 + 25 * temperature,
            "failure": (strain > 0.8).astype(int),
        }
    )


LECTURE = (simulated_machines, ["Simulated load (%)", "Temperature (°C)"], "failure")


class TreeDepth(Explorer):
    """Compare the regions of a logistic regression, a decision tree and k nearest neighbours.

    A quarter of the rows, picked by `seed`, are held out as a test set and are not drawn. The
    neighbours are found on standardised predictors. For your own data, give `data=`,
    `x=[across, up]` and `y=`, with two to six classes.

    >>> deep = labkit.explore.tree_depth().set(depth=12)
    >>> round(deep.numbers["tree_train"], 2), round(deep.numbers["tree_test"], 2)
    (1.0, 0.77)
    """

    description = (
        "Explorer: the same points classified three ways. Logistic regression draws a straight "
        "boundary, a decision tree draws boxes that multiply as it gets deeper, and nearest "
        "neighbours draws a curve that gets smoother as k grows."
    )
    shown = {
        "logistic_test": ("Test accuracy, logistic", ".1%"),
        "tree_test": ("tree", ".1%"),
        "knn_test": ("neighbours", ".1%"),
        "tree_train": ("Tree on training rows", ".1%"),
        "leaves": ("Leaves", ",.0f"),
    }

    def __init__(
        self, *, data: Any = None, x: Columns = None, y: str | None = None, seed: int = 0
    ) -> None:
        self.table = read_table(data, x, y, None, lecture=LECTURE, least_rows=18)
        self.y, self.names = self.table.classes()
        order = random_state(len(self.y), seed).permutation(len(self.y))
        self.test, self.train = np.split(order, [len(order) // 4])
        if len(np.unique(self.y[self.train])) < len(self.names):
            raise ValueError(
                "One class is so rare that all its rows fell in the test set. Leave that class "
                "out, or try another seed, such as seed=1."
            )
        self.most_k = min(MOST_NEIGHBOURS, len(self.train))
        self.trees: dict[int, dict[str, Any]] = {}
        super().__init__(
            depth=Slider("Depth of the tree", 1, DEEPEST, 1, 4),
            k=Slider("Neighbours (k)", 1, self.most_k, 1, 15),
        )

    @cached_property
    def places(self) -> np.ndarray:
        """Everywhere that the models predict: the map's cells, and then the test rows."""
        return np.vstack([grid_over(self.table.x, SIDE), self.table.x[self.test]])

    @cached_property
    def by_logistic(self) -> np.ndarray:
        intercepts, slopes = logistic(self.table.x[self.train], self.y[self.train])
        scores = intercepts + self.places @ slopes.T
        return scores.argmax(axis=1) if len(slopes) > 1 else (scores[:, 0] > 0).astype(int)

    @cached_property
    def by_neighbours(self) -> np.ndarray:
        """The winning class at each place (rows) for each k (columns), from one search."""
        from scipy.spatial import KDTree

        x = self.table.x[self.train]
        places = (self.places - x.mean(axis=0)) / x.std(axis=0)
        nearest = self.y[self.train][KDTree(standardised(x)).query(places, self.most_k)[1]]
        votes = [(nearest == c).cumsum(axis=1, dtype=np.uint8) for c in range(len(self.names))]
        return np.argmax(votes, axis=0).astype(np.uint8)

    def tree(self, depth: int) -> dict[str, Any]:
        from sklearn.tree import DecisionTreeClassifier

        if depth not in self.trees:
            x, y = self.table.x[self.train], self.y[self.train]
            model = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(x, y)
            self.trees[depth] = {
                "by_tree": model.predict(self.places).astype(np.uint8),
                "tree_train": model.score(x, y),
                "leaves": int(model.get_n_leaves()),
            }
        return self.trees[depth]

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        tree = self.tree(at.depth)
        predictions = {
            "logistic_test": self.by_logistic,
            "tree_test": tree["by_tree"],
            "knn_test": self.by_neighbours[:, at.k - 1],
        }
        accuracy = {k: np.mean(p[SIDE**2 :] == self.y[self.test]) for k, p in predictions.items()}
        return tree | accuracy | {"maps": [p[: SIDE**2] for p in predictions.values()]}

    def remark(self, now: SimpleNamespace) -> str:
        return "The shading is the class that each model predicts. The points are training rows."

    def draw(self, figure: Figure) -> Move:
        titles = ["Logistic: straight", "Tree: boxes", "Neighbours: any shape"]
        maps = []
        for axes, title in zip(figure.subplots(1, 3), titles, strict=True):
            maps.append(Regions(axes, self.table, self.y, self.names, self.train))
            axes.set_title(title)
            axes.label_outer()

        def move(now: SimpleNamespace) -> None:
            for regions, predicted in zip(maps, now.maps, strict=True):
                regions.show(predicted)

        return move
