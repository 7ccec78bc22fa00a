"""A case as a pair for the checker: its script in Octave, and the same text on the ports."""

import importlib
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from ..check.inputs import Inputs
from ..check.options import Options
from ..check.pair import Pair
from ..check.program import Program
from ..engines.python.callable_port import CallablePort
from ..errors import BoostingStopped
from ..syntax.py_source import PySource, read_py
from ..values.closeness import EXACT
from ..values.indices import Indices
from ..values.spelling import folded
from . import places
from .cases import HELPERS, LISTINGS, ROUTINES, Case
from .drivers import ListingRun, Run

Runner = Callable[[Case], dict[str, Any]]
OUR_PORTS = (*ROUTINES, *HELPERS)
PORT_SECONDS = 3600  # `--timeout` is for Octave, and the ports do not hang


def run_ports(case: Case, kind: type[Run] = Run) -> dict[str, Any]:
    with warnings.catch_warnings(record=True, action="always", category=BoostingStopped) as warned:
        variables = kind(warned).names() | case.inputs
        exec(case.script.text, variables)
    return {name: variables[name] for name in case.script.results}


def run_listing_ports(case: Case) -> dict[str, Any]:
    return run_ports(case, ListingRun)


def ports_with(listing: str) -> tuple[str, ...]:
    """The ports that run when a listing's takes the place of ours."""
    return tuple(listing if name == LISTINGS[listing] else name for name in OUR_PORTS)


@cache
def port_source(name: str) -> PySource:
    return read_py(places.PORTS / f"{name}.py")


@cache
def zero_based(ports: tuple[str, ...]) -> dict[str, Indices]:
    """By function: `r` is an index in the bagging listing, and a weight in ModestAdaBoost."""
    by_function = {}
    for name in ports:
        module = importlib.import_module(f"{__package__}.ports.{name}")
        for function in port_source(name).functions:
            by_function[folded(function)] = Indices.parse(getattr(module, "ZERO_BASED", ()))
    return by_function


def port_of(case: Case, run: Runner, traced: Sequence[str]) -> CallablePort:
    def port() -> dict[str, Any]:
        return run(case)

    return CallablePort(port, places.DRIVERS, sources=[port_source(name) for name in traced])


def pair_of(
    case: Case,
    program: Program,
    run: Runner = run_ports,
    results: Sequence[str] = (),
    traced: tuple[str, ...] = (),
) -> Pair:
    options = Options(
        tolerance=EXACT,
        timeout=PORT_SECONDS,
        dialect="octave",
        outputs=tuple(results or case.script.results),
        index_by_function=zero_based(traced),
        use_tags=False,  # a reference may have replaced the file whose lines they count
    )
    inputs = Inputs(case.call.inputs, {}, is_from_caller=True)
    return Pair(program, port_of(case, run, traced), inputs, options)
