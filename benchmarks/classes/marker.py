"""The mark that a fair person would give, from the student's real objects and the guide's rules.

It uses the homework's solutions and part marks, and none of labkit's judging.
"""

from contextlib import suppress

import numpy as np
import pandas as pd

from labkit.exercises.plain import from_plain
from labkit.exercises.routes import names_in


def fair_points(key, name, variables, is_right_route, slipped):
    """`slipped` are the earlier exercises that are not right as they stand."""
    exercise = key.source.exercises[name]
    if exercise.solve is None:
        return exercise.points * is_right_route
    is_void = any(is_degenerate(variables.get(other)) for other in key.source.reads(name) & slipped)
    if is_right_route and not is_void:
        return exercise.points  # Right code earns its points, whatever it was given.
    given = numbers(variables[name], exercise)

    def on_own_answers(route):
        own = {n: variables.get(n) for n in slipped} | key.givens(name)
        own |= {n: key.value(n) for n in names_in(route) - own.keys() - {name}}
        own |= {name: on_own_answers(exercise.solve)} if name in names_in(route) else {}
        is_solution = route is exercise.solve
        return route(**{n: own[n] for n in names_in(route)}) if is_solution else route.follow(own)

    def results(route):
        """What a route gives on the key's earlier answers, and on the student's own."""
        found = []
        with suppress(Exception):
            found.append(numbers(key.value(name, route), exercise))
            if exercise.kind == "value" and not is_void:
                found.append(numbers(on_own_answers(route), exercise))
        return [result for result in found if result.shape == given.shape]

    def matches(route, within):
        return any(np.allclose(given, result, rtol=within, atol=1e-9) for result in results(route))

    is_listed = any(matches(mistake, 1e-9) for mistake in exercise.mistakes.values())
    if matches(exercise.solve, 1e-9 if is_listed else 5e-4):
        return exercise.points
    within = 1e-9 if is_listed else 5e-4
    shares = [m.credit for m in exercise.mistakes.values() if matches(m, within)][:1]
    for result in results(exercise.solve) if exercise.part_marks else []:
        is_count = np.array_equal(result, result.round())
        share = np.isclose(given, result, rtol=1e-9 if is_count else 5e-4).mean()
        shares.append(share if share < 1 else 0.5)
    return round(exercise.points * max(shares, default=0), 2)


def numbers(value, exercise):
    """Any answer as one flat array."""
    if exercise.trials:
        calls = [value(*map(from_plain, trial)) for trial in exercise.trials]
        return np.concatenate([np.ravel(call) for call in calls]).astype(float)
    if hasattr(value, "tree_"):
        return np.concatenate([value.tree_.threshold, value.tree_.value.ravel()])
    if hasattr(value, "coef_") or hasattr(value, "params"):
        return np.sort(np.ravel(value.coef_ if hasattr(value, "coef_") else value.params))
    if not isinstance(value, pd.DataFrame):
        value = getattr(value, "table", value)
    if isinstance(value, set | list) and all(isinstance(item, str) for item in value):
        return np.array([int.from_bytes(item.encode()) % 10**6 for item in sorted(value)])
    with suppress(TypeError, ValueError):
        return np.ravel(np.array(list(value.values()) if isinstance(value, dict) else value, float))
    return np.array([np.nan])


def is_degenerate(value):
    if isinstance(value, list):
        return not np.any(value)
    if hasattr(value, "df_model"):
        return value.df_model == 0
    return hasattr(value, "tree_") and value.tree_.node_count == 1
