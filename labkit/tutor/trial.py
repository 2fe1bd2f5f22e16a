"""Run a variant of a student's code where it can change nothing, and stop it in time."""

import ast
import contextlib
import copy
import inspect
import os
import random
import sys
import threading
import time
from collections.abc import Iterator
from functools import cache
from types import FrameType, FunctionType
from typing import Any, NoReturn

import numpy as np
import pandas as pd
from IPython.utils.capture import capture_output

from labkit.exercises.givens import drawing_aside, own_copy, quietly

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_OUTSIDE = ("os.", "shutil.", "subprocess.", "socket.", "tempfile.", "sqlite3.", "webbrowser.")
_HARMLESS = ("os.listdir", "os.scandir", "os.walk")
_trying = threading.local()


class OutOfTime(KeyboardInterrupt):
    """Libraries let an interrupt through, where they might catch an error."""


@contextlib.contextmanager
def harmlessly(seconds: float) -> Iterator[None]:
    """Inside, nothing is shown or written, random numbers are put back, and time runs out."""
    deadline, tracer = time.monotonic() + seconds, sys.gettrace()
    states = random.getstate(), np.random.get_state()

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        if _trying.is_on and time.monotonic() > deadline:
            raise OutOfTime
        # Only the student's own lines are followed one by one, since that is slow.
        return watch if "__trial__" in frame.f_globals else None

    _refuse_side_effects()
    with capture_output(), quietly(), drawing_aside(), np.errstate(all="ignore"):
        _trying.is_on = True
        sys.settrace(watch)
        try:
            yield
        except OutOfTime:
            pass
        finally:
            _trying.is_on = False
            sys.settrace(tracer)
            random.setstate(states[0])
            np.random.set_state(states[1])


@cache
def _refuse_side_effects() -> None:
    def audit(event: str, arguments: tuple) -> None:
        if getattr(_trying, "is_on", False):
            is_write = event == "open" and arguments[2] & _WRITING
            if is_write or (event.startswith(_OUTSIDE) and event not in _HARMLESS):
                raise PermissionError("A trial may change nothing.")

    sys.addaudithook(audit)


def is_shared(value: Any) -> bool:
    """Libraries need no copy, and a statsmodels fit would be fitted again to make one."""
    is_code = inspect.ismodule(value) or inspect.isroutine(value) or isinstance(value, type)
    return (
        is_code or isinstance(value, np.ufunc) or type(value).__module__.startswith("statsmodels")
    )


def copies(names: set[str], variables: dict[str, Any], notebook: dict[str, Any]) -> dict[str, Any]:
    """The named variables for one trial. A function of the notebook's gets the copies too."""
    own: dict[str, Any] = {"__trial__": True, "input": refuse_input}
    own |= {"__power__": _power, "__item__": _item}
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) in own or name not in variables or name == "lab":
            continue
        value = variables[name]
        if isinstance(value, FunctionType) and value.__globals__ is notebook:
            own[name] = FunctionType(
                value.__code__, own, name, value.__defaults__, value.__closure__
            )
            own[name].__kwdefaults__ = value.__kwdefaults__
            codes = [value.__code__, *filter(inspect.iscode, value.__code__.co_consts)]
            waiting += [used for code in codes for used in code.co_names]
        elif isinstance(value, pd.DataFrame | pd.Series):
            own[name] = own_copy(value)
        else:
            own[name] = value if is_shared(value) else copy.deepcopy(value)
    return own


def run(statements: list[ast.stmt], variables: dict[str, Any]) -> None:
    tree = ast.fix_missing_locations(ast.Module(statements, []))
    exec(compile(tree, "<trial>", "exec"), variables)


def _power(base: Any, exponent: Any) -> Any:
    """Python could not be stopped in the middle of a huge whole number."""
    if isinstance(exponent, int) and abs(exponent) > 1_000:
        raise OverflowError
    return base**exponent


def _item(item: Any, collection: Any) -> Any:
    """Nor could numpy, which fills the memory when it reads a list that holds itself."""
    if isinstance(item, list | tuple) and isinstance(collection, list):
        if item is collection:
            raise RecursionError
        for part in item:
            _item(part, collection)
    return item


def refuse_input(*_: Any) -> NoReturn:
    raise EOFError
