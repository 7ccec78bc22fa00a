"""Which file a Python module is, and which of the user's files it imports."""

import ast
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from ..errors import InputError
from .py_source import PySource, read_py

_LIBRARIES = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
HELPERS_FOLDER = "_matlab"  # a standalone package's copy of pyport.matlab
_OWN_PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class Module:
    root: Path  # the folder that must be on sys.path
    name: str

    @classmethod
    def of(cls, source: PySource) -> "Module":
        """By the __init__.py files above it, and as far up as its relative imports reach."""
        path = source.path
        root, parts = path.parent, [path.stem]
        imports = [node for node in source.imports if isinstance(node, ast.ImportFrom)]
        reach = max((node.level for node in imports), default=0)
        while root.name and ((root / "__init__.py").is_file() or len(parts) <= reach):
            root, parts = root.parent, [root.name, *parts]
        return cls(root, ".".join(parts))

    @property
    def package(self) -> str:
        return self.name.rpartition(".")[0]


def find_module(name: str, roots: Iterable[Path]) -> Path | None:
    places = (root.joinpath(*name.split(".")) for root in roots)
    files = (file for place in places for file in (place / "__init__.py", Path(f"{place}.py")))
    return next((file for file in files if file.is_file()), None)


def users_roots() -> list[Path]:
    """The folders on sys.path that hold no library."""
    folders = (Path(entry).absolute() for entry in sys.path)
    return [folder for folder in folders if not _is_library(folder)]


@lru_cache(maxsize=256)
def _is_library(folder: Path) -> bool:
    """Python's own folders, and others that pip has installed to."""
    return any(map(folder.is_relative_to, _LIBRARIES)) or any(folder.glob("*.dist-info"))


def with_imports(main: PySource) -> list[PySource]:
    """A file, and what it imports from its own package and from the user's other folders."""
    own = Module.of(main)
    roots = list(dict.fromkeys([main.path.parent, own.root, *users_roots()]))
    is_installed = _is_library(own.root)

    @cache
    def roots_with(top: str) -> list[Path]:
        """Most names are a library's, and are in none."""
        if is_installed and top != _top(own):
            return []
        return [root for root in roots if (root / top).is_dir() or find_module(top, [root])]

    @cache
    def file_of(name: str, base: Path | None) -> Path | None:
        return find_module(name, [base] if base else roots_with(name.split(".")[0]))

    found = {main.path: main}
    for source in (queue := [main]):
        for path in (file_of(*imported) for imported in _imports(source)):
            if path and path not in found and not _is_ours(path):
                with suppress(InputError):  # if it is really imported, Python will say so
                    queue.append(found.setdefault(path, read_py(path)))
    return list(found.values())


def _is_ours(path: Path) -> bool:
    return path.is_relative_to(_OWN_PACKAGE) or path.parent.name == HELPERS_FOLDER


def _top(module: Module) -> str:
    return module.name.split(".")[0]


def _imports(source: PySource) -> Iterator[tuple[str, Path | None]]:
    """Each name that may be a module, with the folder that a relative import starts from."""
    for node in source.imports:
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = source.path.parents[node.level - 1] if node.level else None
            prefix = f"{node.module}." if node.module else ""
            yield node.module or "__init__", base
            yield from ((prefix + alias.name, base) for alias in node.names)
