"""Make one call of a port, in this process, and name what it gives back."""

import ast
import copy
import dis
import inspect
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np

from ...matlab.random import draws_from, next_draws, resume, seeded
from ...syntax.py_source import PySource
from ...values.model import is_cell, is_numeric, is_sparse
from ...values.python import fields_of, snapshot
from ...values.replay import NeverAsked
from ...values.spelling import folded, partner
from ..calls import Failure
from .arguments import arguments_for
from .calls import PortCall, PortOutcome
from .module_state import Namespace
from .outputs import named_outputs
from .shown import watched_screen
from .structs import as_annotated


@dataclass
class Code:
    """A port's files, as its frames name them."""

    sources: dict[str, PySource]  # by the file name in their code
    namespaces: list[Namespace] = field(default_factory=list)  # that of the port itself
    _signatures: dict[int, inspect.Signature | None] = field(default_factory=dict)

    def signature_of(self, port: Callable[..., Any]) -> inspect.Signature | None:
        """None for a builtin. It takes longer to find than many a call does."""
        if id(port) not in self._signatures:
            self._signatures[id(port)] = None
            with suppress(ValueError):
                self._signatures[id(port)] = inspect.signature(port)
        return self._signatures[id(port)]

    def all_namespaces(self) -> list[Namespace]:
        """With those of its other files, as far as they have been imported."""
        names = _modules_at(frozenset(self.sources), len(sys.modules))
        others = (vars(sys.modules[name]) for name in names if name in sys.modules)
        return list({id(n): n for n in [*self.namespaces, *others]}.values())


@lru_cache(maxsize=64)
def _modules_at(files: frozenset[str], _count: int) -> list[str]:
    modules = list(sys.modules.items())
    return [name for name, m in modules if getattr(m, "__dict__", {}).get("__file__") in files]


def innermost(port: Callable[..., Any]) -> Any:
    """The function within a partial, a decorator or a callable object."""
    inner = inspect.unwrap(getattr(port, "func", port))
    return inner if inspect.isroutine(inner) or isinstance(inner, type) else type(inner).__call__


def call_function(port: Callable[..., Any], call: PortCall, code: Code) -> PortOutcome:
    for earlier in call.before.calls:
        assert isinstance(earlier, PortCall)
        call_function(port, earlier, code)
    _set_globals(code, call)
    signature, inner = code.signature_of(port), innermost(port)
    try:
        given = as_annotated(call, signature, code.namespaces[0] if code.namespaces else {})
    except Exception as error:  # in the constructor of a class of the port's
        return PortOutcome(failure=failure_of(error, code, is_raised=False))
    inputs = copy.deepcopy(given)
    arguments, keywords = arguments_for(signature, call, inputs)
    changed_at: list[tuple[Path, int]] = []
    with ExitStack() as stack:
        stack.enter_context(seeded(call.seed, call.dialect))
        if call.before.stream is not None:
            resume(call.before.stream)
        if call.find_change:
            stack.enter_context(_watching_lines(code, given, inputs, changed_at))
        shown = stack.enter_context(watched_screen(call))
        frames = stack.enter_context(first_frame(getattr(inner, "__code__", None)))
        try:
            returned = port(*arguments, **keywords)
        except (Exception, SystemExit, NeverAsked) as error:
            return PortOutcome(failure=failure_of(error, code))
        draws = _draws_after(call)
    if call.outputs is None:
        outcome = _as_script(returned, dict(frames[0].f_locals) if frames else {}, call)
    elif returned is None and call.outputs and frames and _fell_off(frames[0], code):
        outcome = PortOutcome()
    else:
        outcome = PortOutcome(values=named_outputs(returned, call))
    # A script changes its own variables, and they are compared.
    changed = _changed(given, inputs) if call.outputs is not None else ()
    return replace(
        shown.added_to(outcome),
        globals=_globals(code, call),
        arguments={name: snapshot(inputs[name]) for name in call.may_change},
        changed=tuple(name for name in changed if name not in call.may_change),
        changed_at=next(iter(changed_at), None),
        next_draws=draws,
    )


def _draws_after(call: PortCall) -> tuple[float, ...]:
    """Empty if the port left our stream alone, as one with a generator of its own does."""
    if call.before.stream is None:
        return ()
    draws = next_draws()
    return draws if draws != draws_from(call.before.stream, call.dialect) else ()


def run_script(module: ModuleType, compiled: CodeType, call: PortCall, code: Code) -> PortOutcome:
    """A script's variables are its globals, and the locals of its `main` if it has one."""
    source = code.sources[compiled.co_filename]
    main = next((c for c in compiled.co_consts if getattr(c, "co_name", "") == "main"), None)
    vars(module).update(inputs := copy.deepcopy(call.inputs))
    with (
        seeded(call.seed, call.dialect),
        watched_screen(call) as shown,
        first_frame(main) as frames,
    ):
        try:
            exec(compiled, vars(module))
        except SystemExit as stop:
            if stop.code or not _is_at_the_end(stop, code):
                return PortOutcome(failure=failure_of(stop, code))
        except Exception as error:
            return PortOutcome(failure=failure_of(error, code))
    variables = vars(module) | dict(frames[0].f_locals if frames else {})
    # An input that the script never assigns is not its answer.
    assigned = {root for s in source.statements if s.scope in ("", "main") for root in s.roots}
    untouched = inputs.keys() - assigned - set(_changed(call.inputs, inputs))
    outcome = _from_variables({n: v for n, v in variables.items() if n not in untouched}, call)
    if call.outputs is not None:  # it stands for a function
        partners = {name: partner(name, outcome.values) for name in call.outputs}
        outcome = PortOutcome(values={n: outcome.values[own] for n, own in partners.items() if own})
    return replace(shown.added_to(outcome), globals=_globals(code, call))


def _fell_off(frame: FrameType, code: Code) -> bool:
    """Whether a function gave None for want of a `return`, rather than on purpose."""
    if not (source := code.sources.get(frame.f_code.co_filename)):
        return frame.f_code.co_name != "<lambda>"
    last = source.statement_at(frame.f_lineno)
    is_return = last and isinstance(last.node, ast.Return) and last.node.value
    return not (is_return or frame.f_code.co_name == "<lambda>")


def _is_at_the_end(stop: SystemExit, code: Code) -> bool:
    """Whether nothing stands after the call of `exit`, in any of the port's frames."""
    for frame in traceback.extract_tb(stop.__traceback__):
        source = code.sources.get(frame.filename)
        if source and (here := source.statement_at(frame.lineno or 0)):
            later = (s for s in source.statements if s.scope == here.scope and s.line > here.line)
            if here.loops or any(later):
                return False
    return True


def _as_script(returned: Any, variables: dict[str, Any], call: PortCall) -> PortOutcome:
    fields = fields_of(returned) or {}
    outcome = _from_variables(variables | fields, call)
    if returned is None:
        return outcome
    parts = returned if isinstance(returned, tuple | list) else []
    given = {id(part) for part in (returned, *parts)}
    names = {name for name, value in variables.items() if id(value) in given}
    return replace(outcome, returned=frozenset([*names, *fields]))


def _is_data(name: object, value: object) -> bool:
    return not (str(name).startswith("_") or callable(value) or isinstance(value, ModuleType))


def _from_variables(variables: dict[str, Any], call: PortCall) -> PortOutcome:
    data = {str(name): value for name, value in variables.items() if _is_data(name, value)}
    values = {name: snapshot(v) for name, v in data.items() if folded(name) in call.wanted}
    return PortOutcome(values=values, others=tuple(sorted(data.keys() - values.keys())))


def _set_globals(code: Code, call: PortCall) -> None:
    for name, value in call.before.globals.items():
        namespaces = code.all_namespaces()
        places = [(n, own) for n in namespaces if (own := partner(name, _data_in(n)))]
        for namespace, own in places or [(namespaces[0], name)]:
            namespace[own] = copy.deepcopy(value)


def _data_in(namespace: Namespace) -> list[str]:
    return [n for n, v in namespace.items() if not (callable(v) or isinstance(v, ModuleType))]


def _globals(code: Code, call: PortCall) -> dict[str, Any]:
    if not call.has_state:
        return {}
    found = (item for namespace in reversed(code.all_namespaces()) for item in namespace.items())
    return {n: snapshot(v) for n, v in found if folded(n) in call.wanted and not callable(v)}


def _changed(before: dict[str, Any], after: dict[str, Any]) -> tuple[str, ...]:
    return tuple(name for name in before if not _is_unchanged(before[name], after[name]))


def _is_unchanged(before: Any, after: Any, depth: int = 0) -> bool:
    if before is after or depth > 50:
        return True
    if type(before) is not type(after) or getattr(before, "shape", 0) != getattr(after, "shape", 0):
        return False
    if is_sparse(before):
        return bool((before != after).nnz <= (before != before).nnz)  # NaN is unequal to itself
    if is_numeric(before):
        return bool(np.array_equal(before, after) or np.array_equal(before, after, equal_nan=True))
    if isinstance(before, list | tuple) or is_cell(before):
        sides = [list(side.flat) if is_cell(side) else side for side in (before, after)]
    elif (fields := fields_of(before)) is not None:
        sides = [list(fields.items()), list((fields_of(after) or {}).items())]
    elif hasattr(before, "__array__") and not isinstance(before, np.ndarray | np.generic):
        return _is_unchanged(np.asarray(before), np.asarray(after), depth + 1)
    else:
        return repr(snapshot(before)) == repr(snapshot(after))
    pairs = zip(*sides, strict=False)
    return len(sides[0]) == len(sides[1]) and all(_is_unchanged(a, b, depth + 1) for a, b in pairs)


@contextmanager
def _watching_lines(
    code: Code, before: dict[str, Any], after: dict[str, Any], found: list[tuple[Path, int]]
) -> Iterator[None]:
    """Find the line after which an argument is first changed, looking at its first few runs."""
    runs: Counter[tuple[Path, int]] = Counter()
    lines: dict[FrameType, tuple[Path, int]] = {}

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        if found or not (source := code.sources.get(frame.f_code.co_filename)):
            return None
        if last := lines.pop(frame, None):
            runs[last] += 1
            if runs[last] <= 20 and _changed(before, after):
                found.append(last)
        if event == "line":
            lines[frame] = source.path, frame.f_lineno
        return on_line

    earlier = sys.gettrace()
    sys.settrace(on_line)
    try:
        yield
    finally:
        sys.settrace(earlier)


@contextmanager
def first_frame(code: CodeType | None) -> Iterator[list[FrameType]]:
    """Keep the function's frame, and so its local variables, after it returns."""
    frames: list[FrameType] = []
    before = sys.getprofile()
    if not code or not (before is None or callable(before)):  # cProfile's could not be put back
        yield frames
        return

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code is code:
            frames.append(frame)
            sys.setprofile(before)

    sys.setprofile(watch)
    try:
        yield frames
    finally:
        sys.setprofile(before)


def _is_raised_by(error: BaseException, code: Code) -> bool:
    """Whether a `raise` statement made it, other than that of a library for a misspelt name."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if not last or (
        isinstance(error, AttributeError) and last.tb_frame.f_code.co_filename not in code.sources
    ):
        return False
    return last.tb_frame.f_code.co_code[last.tb_lasti] == dis.opmap["RAISE_VARARGS"]


def failure_of(error: BaseException, code: Code, is_raised: bool = True) -> Failure:
    """A line that says where the port's exception was raised."""
    stack = traceback.extract_tb(error.__traceback__)
    frames: Sequence[traceback.FrameSummary] = [f for f in stack if f.filename in code.sources]
    file = code.sources[frames[-1].filename].path if frames else None
    line = frames[-1].lineno if frames else None
    text = " ".join(f"{type(error).__name__}: {error}".split())[:500]
    if isinstance(error, EOFError):
        text += " (nobody can answer input(); pass the value as an input instead)"
    if isinstance(error, NeverAsked):
        text = str(error)
    if isinstance(error, SystemExit) and not error.code:
        text = "it exits before its end"
    # These say that the port could not run, not that it computes otherwise.
    never_ran = (ImportError, SyntaxError, SystemExit, EOFError, MemoryError)
    place = f" in {file.name}, line {line}" if file else ""
    is_answer = is_raised and bool(frames or not code.sources) and not isinstance(error, never_ran)
    is_a_slip = isinstance(error, NameError | NotImplementedError | RecursionError | NeverAsked)
    is_a_slip |= isinstance(error, AttributeError | TypeError) and not _is_raised_by(error, code)
    takes_others = isinstance(error, TypeError) and not (frames or is_answer)  # arguments
    return Failure(
        f"Python failed{place}: {text}", file, line, is_answer, is_a_slip or takes_others
    )
