"""Within the worker, run a PortFile. Each call imports the user's modules afresh."""

import importlib
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

from ...errors import InputError
from ...syntax.py_resolver import Module, users_roots
from ..calls import Failure
from ..working_copy import Need, WorkingCopy
from .calls import PortCall, PortOutcome
from .file_port import PortFile
from .recompiling import Recompiled
from .running import Code, call_function, failure_of, run_script
from .setting import finished, prefetch, recompiled
from .watching import own_scratch, working_in


class FileRunner:
    def __init__(self, target: PortFile) -> None:
        self.target, self.module = target, Module.of(target.sources[0])
        self._path = list(sys.path)
        own = [target.sources[0].path.parent] if not self.module.package else []
        self._roots = list(dict.fromkeys([*own, self.module.root, *users_roots()]))
        self._copy: WorkingCopy | None = None
        self._loaded: tuple[Callable[..., Any], Code] | None = None

    def run_some(self, calls: list[PortCall], seconds: float) -> list[PortOutcome]:
        return [self._run(calls[0])]

    def _run(self, call: PortCall) -> PortOutcome:
        copy = self._copy = self._copy or self._new_copy()
        prefetch(copy, [call], self.target.sources)
        if not (call.may_reuse and not call.has_state and self._loaded):
            self._loaded = None
            outcome, changed = self._afresh(call, copy)
        else:
            with working_in(copy) as watch:
                outcome, changed = call_function(self._loaded[0], call, self._loaded[1]), None
            outcome = watch.stopped or outcome
        [outcome], is_untouched = finished([outcome], copy, changed)
        if not is_untouched or not call.may_reuse:
            self._loaded = None
        if not is_untouched:
            self._copy = None
            copy.remove()
        return outcome

    def _afresh(self, call: PortCall, copy: WorkingCopy) -> tuple[PortOutcome, Recompiled | None]:
        # Its own folder comes last for a file in a package, which may also be run as a script.
        roots = [*self._roots, self.target.sources[0].path.parent]
        sys.path[:] = [*map(copy.inside, roots[:-1]), *self._path, copy.inside(roots[-1])]
        try:
            changed, (compiled, *_) = recompiled(
                call, self.target.sources, self.target.function, copy.inside
            )
        except (SyntaxError, InputError) as error:  # which `ast` lets through, or an edit has made
            return PortOutcome(failure=failure_of(error, Code({}))), None
        imported = set(sys.modules)
        code = Code({copy.inside(source.path): source for source in self.target.sources})
        with working_in(copy, is_trial=bool(call.edited)) as watch, changed.hooked():
            outcome = self._import_and_call(call, code, changed, compiled)
        for name in sys.modules.keys() - imported:
            if any(map(copy.holds, _locations(sys.modules[name]))):
                del sys.modules[name]
        return watch.stopped or outcome, changed

    def _new_copy(self) -> WorkingCopy:
        copy = WorkingCopy(own_scratch(), self.target.folder, self.target.fallback)
        copy.offer(copy.folder, deep=False)
        for source in self.target.sources:
            copy.fetch(copy.inside(source.path), Need.READ)
        return copy

    def _import_and_call(
        self, call: PortCall, code: Code, changed: Recompiled, compiled: CodeType
    ) -> PortOutcome:
        function = self.target.function
        try:
            module = self._import(compiled, with_others=bool(call.limits or call.edited))
        except (Exception, SystemExit) as error:
            return PortOutcome(failure=failure_of(error, code, is_raised=False))
        code.namespaces.append(vars(module))
        with changed.in_place_of(code.all_namespaces()):
            if not function:
                return run_script(module, compiled, call, code)
            if callable(port := vars(module).get(function)):
                self._loaded = port, code
                return call_function(port, call, code)
        return PortOutcome(failure=Failure(f"{self.target.sources[0].path.name} has no {function}"))

    def _import(self, compiled: CodeType, with_others: bool) -> ModuleType:
        """The module of a function, or an empty one for a script to run in."""
        if self.target.function and self.module.package:
            return importlib.import_module(self.module.name.removesuffix(".__init__"))
        module = self._new_module(compiled.co_filename)
        if self.target.function:
            exec(compiled, vars(module))
        elif with_others:  # now, so that their functions can be replaced
            for source in self.target.sources[1:]:
                with suppress(Exception):
                    importlib.import_module(Module.of(source).name)
        return module

    def _new_module(self, file: str) -> ModuleType:
        name = self.module.name if self.target.function else "__main__"
        module = ModuleType("port" if self.target.function and name in sys.modules else name)
        module.__file__, module.__package__ = file, self.module.package
        sys.modules[module.__name__] = module
        sys.argv = [file]
        return module


def _locations(module: object) -> list[str]:
    """Its file; or its folders, if it is a package without one."""
    members = getattr(module, "__dict__", {})
    file = members.get("__file__")
    return [file] if isinstance(file, str) else list(getattr(members.get("__path__"), "_path", ()))
