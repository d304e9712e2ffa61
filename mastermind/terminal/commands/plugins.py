"""Importing the user's own algorithm, which --algorithm gives as `module:name`."""

from __future__ import annotations

import dataclasses
import importlib
import inspect
import operator
import os
import sys
from functools import partial

from click import BadParameter

from ...solver.algorithms import ALGORITHMS, Imported, Lookahead, Optimal, needs_two_arguments
from ...solver.measure import Measure
from ...solver.policy import Policy
from ..model.plugin_errors import describe_error
from .options import flag

ALGORITHM_HELP = f"{', '.join(ALGORITHMS)}, or your own as module:name."


def _algorithm_name(value: str) -> str:
    """Import a `module:name`. Any other name is passed on, and checked by the solver later."""
    module, colon, name = value.rpartition(":")
    if isinstance(value, Imported) or not colon:
        return value
    module = module.removesuffix(".py")
    if not all(part.isidentifier() for part in f"{module}.{name}".split(".")):
        message = f"{value!r} is not module:name, as mine:policy is for a policy in ./mine.py"
        raise BadParameter(message)
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = operator.attrgetter(name)(importlib.import_module(module))
    except Exception as error:
        raise BadParameter(f"cannot import {value}: {describe_error(error)}") from None
    if not callable(found) and not isinstance(found, Measure | Policy | Optimal | Lookahead):
        raise BadParameter(
            f"{value} must be a Measure, a Policy or a function, not {type(found).__name__}"
        )
    if isinstance(found, Measure) and found.name == "<lambda>":
        found = dataclasses.replace(found, name=name)
    if not needs_two_arguments(found):
        return Imported(value, found)
    if "sizes" in inspect.signature(found).parameters:
        raise BadParameter(
            f"{value} is no policy; add mine = Measure({name}) and give {module}:mine"
        )
    return Imported(value, Policy(found))


algorithm_flag = partial(flag, "--algorithm", "NAME", type=_algorithm_name)
