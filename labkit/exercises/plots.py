"""Describe a plot by what it draws, whether seaborn, pandas or matplotlib drew it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from labkit.exercises.models import is_from, pack
from labkit.exercises.records import Mark, Panel, Plot, Shape


def describe_plot(value: Any) -> Plot | None:
    """The plain description of the figure that `value` belongs to, or None if there is none."""
    figure = figure_of(value)
    if figure is None:
        return None
    axes = [ax for ax in figure.axes if ax.get_label() != "<colorbar>"]
    # Panels that share an axis need label it only once.
    labels = [
        next(filter(_is_label, [*(ax.get_xlabel() for ax in axes), figure.get_supxlabel()]), ""),
        next(filter(_is_label, [*(ax.get_ylabel() for ax in axes), figure.get_supylabel()]), ""),
    ]
    panels = [_panel(ax, labels) for ax in axes]
    return {"kind": "plot", "panels": [panel for panel in panels if panel["marks"]]}


def _is_label(text: str) -> bool:
    return text.strip() not in ("", "None")  # seaborn writes that for a Series with no name


def figure_of(value: Any) -> Any:
    """Plotting functions return axes, grids, or the things that they drew, alone or in a list."""
    if isinstance(value, dict):
        value = value.get("boxes")
    if isinstance(value, np.ndarray):
        value = value.ravel()[-1:].tolist()
    for _ in range(3):  # `hist` nests them deepest
        if isinstance(value, list | tuple) and value:
            value = value[-1]
    if getattr(value, "__name__", None) == "matplotlib.pyplot":
        return value.gcf() if value.get_fignums() else None
    return getattr(value, "figure", None) if is_from(value, "matplotlib", "seaborn") else None


def _panel(ax: Any, labels: list[str]) -> Panel:
    view = [*ax.get_xlim(), *ax.get_ylim()]
    boxes, bars = list(_boxes(ax)), list(_bars(ax))
    # Whiskers, error bars and outliers come with a box or a bar, and are no marks of their own.
    marks = boxes or [*bars, *_grids(ax), *_points(ax), *_lines(ax, has_bars=bool(bars))]
    is_turned = any(mark.get("is_turned") for mark in marks)
    scales = [ax.get_xscale(), ax.get_yscale()]
    way = -1 if is_turned else 1
    return {"marks": marks, "labels": labels[::way], "scales": scales[::way], "view": view}


def _mark(shape: Shape, *columns: Any) -> Mark:
    return {"shape": shape, "data": pack(*columns)}


def _points(ax: Any) -> Iterator[Mark]:
    from matplotlib.collections import PathCollection
    from matplotlib.colors import to_rgba

    places, looks = [], Counter[tuple]()
    for dots in (c for c in ax.collections if isinstance(c, PathCollection)):
        dots.update_scalarmappable()
        places.append(np.ma.filled(dots.get_offsets(), np.nan))
        looks.update(map(tuple, np.resize(dots.get_facecolor(), (len(places[-1]), 4))))
    for line in (line for line in ax.lines if line.get_linestyle() == "None"):
        places.append(line.get_xydata())
        looks[to_rgba(line.get_markerfacecolor())] += len(places[-1])
    if places and len(xy := _finite(np.vstack(places))):
        yield _mark("points", _by_name(ax, xy)) | {"groups": sorted((+looks).values())}


def _lines(ax: Any, has_bars: bool) -> Iterator[Mark]:
    for line in ax.lines:
        xy = _finite(line.get_xydata())
        if len(xy) < 2 or line.get_linestyle() == "None":
            continue
        if line.get_transform() is not ax.transData:  # as for axhline
            yield _mark("line", (line.get_transform() - ax.transData).transform(xy))
        elif not has_bars or len(xy) > 6:
            yield _mark("line", _by_name(ax, xy))


def _bars(ax: Any) -> Iterator[Mark]:
    groups = [group for group in ax.containers if getattr(group, "datavalues", None) is not None]
    is_turned = any(group.orientation == "horizontal" for group in groups)
    rows = []
    for bar in (bar for group in groups for bar in group):
        sizes = [bar.get_width(), bar.get_height()][:: -1 if is_turned else 1]
        rows.append([bar.get_center()[int(is_turned)], *sizes])
    if rows and len(table := _finite(np.array(rows, dtype=float))):
        names = _names(ax.yaxis if is_turned else ax.xaxis, table[:, 0])
        yield _mark("bars", table) | {
            "names": names,
            "groups": [len(group) for group in groups],
            "is_turned": is_turned,
        }


def _boxes(ax: Any) -> Iterator[Mark]:
    from matplotlib.patches import PathPatch

    patches: list[Any] = [patch for patch in ax.patches if type(patch) is PathPatch]
    outlines = [patch.get_path().vertices[:5] for patch in patches]
    outlines += [line.get_xydata() for line in ax.lines]
    corners = [
        [*xy.min(axis=0), *xy.max(axis=0)]
        for xy in outlines
        if len(xy) == 5 and np.array_equal(xy[0], xy[4]) and np.all((np.diff(xy.T) == 0).any(0))
    ]
    if corners:
        is_turned = _has_names(ax.yaxis) and not _has_names(ax.xaxis)
        left, low, right, high = np.array(corners).T[[1, 0, 3, 2] if is_turned else slice(None)]
        names = _names(ax.yaxis if is_turned else ax.xaxis, (left + right) / 2)
        yield _mark("boxes", low, high) | {"names": names, "is_turned": is_turned}


def _grids(ax: Any) -> Iterator[Mark]:
    from matplotlib.collections import QuadMesh

    for grid in [*ax.images, *(c for c in ax.collections if isinstance(c, QuadMesh))]:
        yield _mark("grid", np.ma.masked_invalid(np.ma.asarray(grid.get_array())).compressed())


def _has_names(axis: Any) -> bool:
    return type(axis.get_major_locator()).__name__ in ("FixedLocator", "StrCategoryLocator")


def _names(axis: Any, places: np.ndarray) -> list[str]:
    """The category that each place belongs to, if the axis has categories."""
    ticks = np.asarray(axis.get_majorticklocs() if _has_names(axis) else [])
    if not len(ticks):
        return []
    words = axis.get_major_formatter().format_ticks(ticks)
    return [str(words[nearest]) for nearest in np.abs(places[:, None] - ticks).argmin(axis=1)]


def _by_name(ax: Any, xy: np.ndarray) -> np.ndarray:
    """Put categories in alphabetical order, so that neither their order nor any jitter counts."""
    xy = xy.copy()
    for column, axis in enumerate([ax.xaxis, ax.yaxis]):
        if type(axis.get_major_locator()).__name__ == "StrCategoryLocator":
            xy[:, column] = np.unique(_names(axis, xy[:, column]), return_inverse=True)[1]
    return xy


def _finite(rows: np.ndarray) -> np.ndarray:
    return rows[np.isfinite(rows).all(axis=1)]
