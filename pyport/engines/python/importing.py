"""Act on a module as soon as a port has imported it."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

Actions = Mapping[str, Callable[[ModuleType], object]]  # by the name of the module


class _Finder:
    def __init__(self, actions: Actions) -> None:
        self.waiting = dict(actions)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not (action := self.waiting.pop(name, None)):
            return None
        spec: Any = find_spec(name)  # by the other finders, since we no longer wait for it
        execute = spec.loader.exec_module

        def execute_and_act(module: ModuleType) -> None:
            del spec.loader.exec_module
            execute(module)
            action(module)

        spec.loader.exec_module = execute_and_act
        return spec  # type: ignore[no-any-return]


@contextmanager
def once_imported(actions: Actions) -> Iterator[None]:
    """At once for a module that is there already."""
    finder = _Finder(actions)
    for name in actions.keys() & sys.modules.keys():
        finder.waiting.pop(name)(sys.modules[name])
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
