"""A port in a file. It runs in a worker of its own."""

import ast
import sys
from dataclasses import dataclass
from pathlib import Path

from ...errors import InputError
from ...syntax.py_resolver import find_module, with_imports
from ...syntax.py_source import PySource, read_py
from ...values.spelling import partner
from .calls import PortCall, PortOutcome, Signature
from .worker import Worker


@dataclass(frozen=True)
class PortFile:
    """What the worker needs to know of a port."""

    sources: list[PySource]
    function: str  # empty for a script
    folder: Path
    fallback: Path | None

    @property
    def module(self) -> str:
        return str(self.sources[0].path)


class FilePort:
    """A context manager. The worker starts at once, so that it boots while Octave works."""

    def __init__(self, spec: str, name: str, m_folder: Path) -> None:
        """`spec` is file.py, file.py:function or module:function, and `name` that of the .m."""
        path, function = _locate(spec)
        self.label = path.name + (f":{function}" if function else "")
        self.sources = with_imports(read_py(path))
        self.function_name = _function_in(self.sources[0], function, name)
        # A module has no folder of its own to be run in.
        folders = (path.parent, m_folder) if ".py" in spec else (m_folder, Path.cwd())
        self._target, self._worker = (
            PortFile(self.sources, self.function_name, *folders),
            Worker([]),
        )

    def __enter__(self) -> "FilePort":
        self._worker.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.__exit__()

    @property
    def signature(self) -> Signature:
        if not self.function_name:
            return Signature(is_script=True)
        for node in (n for source in self.sources for n in source.tree.body):
            if isinstance(node, ast.FunctionDef) and node.name == self.function_name:
                return Signature.of(node)
        return Signature()

    @property
    def zero_based(self) -> list[str]:
        """The names in the file's own `ZERO_BASED = [...]`."""
        for node in self.sources[0].tree.body:
            match node:
                case ast.Assign(targets=[ast.Name("ZERO_BASED")], value=ast.List(elts=names)):
                    return [str(name.value) for name in names if isinstance(name, ast.Constant)]
        return []

    def run(self, calls: list[PortCall], timeout: float) -> list[PortOutcome]:
        return [self._worker.run(self._target, call, timeout) for call in calls]


def _locate(spec: str) -> tuple[Path, str]:
    where, colon, function = spec.rpartition(":")
    if not (colon and function.isidentifier()):
        where, function = spec, ""
    if where.endswith(".py"):
        path = Path(where).absolute()
        return path.parent.resolve() / path.name, function
    if not (function and all(part.isidentifier() for part in where.split("."))):
        raise InputError(
            f"{spec} is not file.py, file.py:function or module:function; "
            "give the Python side second"
        )
    roots = [Path.cwd(), Path.cwd() / "src", *(Path(entry).absolute() for entry in sys.path)]
    if not (found := find_module(where, roots)):
        raise InputError(f"there is no module {where}, here, in src/ or installed")
    return found.parent.resolve() / found.name, function


def _function_in(source: PySource, chosen: str, name: str) -> str:
    """The chosen function; or one named like the .m or like its own file; or none, in a script."""
    defined = [node.name for node in source.tree.body if isinstance(node, ast.FunctionDef)]
    if chosen:
        # It may be imported or assigned, which only running the file will show.
        return partner(chosen, defined, source.path.name) or chosen
    named = (partner(own, defined, source.path.name) for own in (name, source.path.stem))
    return next(filter(None, named), "")
