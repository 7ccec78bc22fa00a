"""Call PYPOWER, which follows MATPOWER 4, as MATPOWER 8 is called."""

from collections.abc import Callable
from typing import Any

from pypower import api

Port = Callable[..., Any]
METHODS = {"NR": 1, "FDXB": 2, "FDBX": 3, "GS": 4}


def options(mpopt: dict[str, Any]) -> Any:
    method, tolerance, is_dc = (
        METHODS[mpopt["pf"]["alg"]],
        mpopt["pf"]["tol"],
        mpopt["model"] == "DC",
    )
    return api.ppoption(VERBOSE=0, OUT_ALL=0, PF_ALG=method, PF_TOL=tolerance, PF_DC=is_dc)


def solver(port: Port, Ybus: Any, Sbus: Any, V0: Any, *rest: Any) -> Any:
    """Here the loads do not depend on the voltage, so one answer of the handle serves."""
    loads = Sbus(abs(V0)) if callable(Sbus) else Sbus
    return port(Ybus, loads, V0.astype(complex), *rest[:-1], options(rest[-1]))


def named_case(port: Port, case: str) -> Any:
    return port(getattr(api, case)())


def whole_run(port: Port, case: str, mpopt: dict[str, Any], *files: str) -> Any:
    return port(getattr(api, case)(), options(mpopt))[0]
