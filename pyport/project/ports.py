"""The Python side of a project: which function of the package ports which."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ..check.program import Program
from ..engines.python.calls import Signature
from ..engines.python.conventions import UNUSED
from ..engines.python.package_port import Member, PortClass, PortMember
from ..errors import InputError
from ..files import read_bytes
from ..syntax.py_resolver import find_module
from ..syntax.py_source import tree_of
from ..values.spelling import folded
from .layout import Function, Project, folders_below
from .settings import ClassSettings, FunctionSettings, suggestion

_OPERATORS = {
    "plus": ["add"], "minus": ["sub"], "uminus": ["neg"], "times": ["mul"],
    "mtimes": ["matmul", "mul"], "rdivide": ["truediv"], "mrdivide": ["truediv"],
    "power": ["pow"], "mpower": ["pow"], "not": ["invert"],
}  # fmt: skip
_MAKE_A_FUNCTION = {"partial", "vectorize", "jit", "njit"}
_DEFINED = re.compile(r"^(?:\s*(?:def|class) +(\w+)|(\w+) *= *lambda\b)", re.M)
MOST_IMPORTS = 5  # that are followed in a row, which also ends a cycle
NOT_PORTS = {"tests", "test", "conftest", "setup", "__main__"}


def members_of(file: Path, module: str) -> Iterator[Member]:
    yield from (Member(module, name, file) for name in _made_functions(tree_of(file).body))
    for node in _definitions(tree_of(file).body):
        if isinstance(node, ast.FunctionDef):
            yield Member(module, node.name, file, Signature.of(node))
            continue
        methods = {m.name: m for m in node.body if isinstance(m, ast.FunctionDef)}
        takes = Signature.of(methods["__init__"], 1) if "__init__" in methods else Signature()
        yield Member(module, node.name, file, takes)
        for name, method in methods.items():
            yield Member(module, f"{node.name}.{name}", file, Signature.of(method))


def _definitions(body: list[ast.stmt]) -> Iterator[ast.FunctionDef | ast.ClassDef]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node
        elif isinstance(node, ast.If | ast.Try):
            yield from _definitions(node.body + node.orelse)


def _made_functions(body: list[ast.stmt]) -> Iterator[str]:
    for node in body:
        match node:
            case ast.Assign(targets=[ast.Name(name)], value=ast.Lambda()):
                yield name
            case ast.Assign(targets=[ast.Name(name)], value=ast.Call(maker)):
                if ast.unparse(maker).rpartition(".")[2] in _MAKE_A_FUNCTION:
                    yield name


def _aliases_in(file: Path) -> Iterator[tuple[str, str]]:
    for node in tree_of(file).body:
        match node:
            case ast.ImportFrom(names=names) if file.name == "__init__.py":
                yield from ((one.asname, one.name) for one in names if one.asname)
            case ast.Assign(targets=[ast.Name(alias)], value=ast.Name(name)):
                yield alias, name


def _origin(root: Path, file: Path | None, name: str, depth: int = 0) -> tuple[Path, str] | None:
    """Where a module has a name from. Its last binding counts, as in Python."""
    if not file or depth == MOST_IMPORTS:
        return None
    for node in reversed(tree_of(file).body):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
            return file, name
        if not isinstance(node, ast.ImportFrom):
            continue
        base = file.parents[node.level - 1] if node.level else root
        source = find_module(node.module or "__init__", [base])
        for one in (one for one in node.names if (one.asname or one.name) in (name, "*")):
            if found := _origin(root, source, name if one.name == "*" else one.name, depth + 1):
                return found
    return None


def modules_of(place: Path, name: str) -> Iterator[tuple[Path, str]]:
    """`place` is a module's file or a package's folder."""
    if place.is_file():
        yield place, name
        return
    for file in (f for folder in folders_below(place) for f in sorted(folder.glob("*.py"))):
        parts = file.relative_to(place).with_suffix("").parts
        if all(map(str.isidentifier, parts)) and NOT_PORTS.isdisjoint(parts):
            yield file, ".".join([name, *parts]).removesuffix(".__init__")


class Package:
    def __init__(self, project: Project) -> None:
        self._project = project
        *folders, self.name = project.settings.python.replace("\\", "/").rstrip("/").split("/")
        self.name = self.name.removesuffix(".py")
        home = project.place("/".join(folders) or ("/" if folders else "."))
        self.roots = list(dict.fromkeys([project.root, home, project.root / "src"]))
        self.problems: list[str] = []  # modules that cannot be read
        self._unreadable: dict[str, str] = {}  # why, by the folded names that those define

    @cached_property
    def place(self) -> Path | None:
        return self._located(self.name)

    def target(self, function: Function, folder: str = "") -> PortMember | None:
        """None if it has no port."""
        own = self._project.settings_of(function)
        port = self._member(own.python, "python") if own.python else self._paired(function)
        if not port:
            return None
        adapter = self._member(own.adapter, "adapter") if own.adapter else None
        if adapter:
            takes = dict(list(adapter.signature.annotations.items())[1:])
            adapter = Member(adapter.module, adapter.name, adapter.file, Signature(takes))
        root = self._project.root
        return PortMember(port, self._project.place(folder), root, adapter, self._classes)

    def unreadable_port(self, function: Function) -> str:
        """After `target` has found none: why that is an error, if a broken module holds one."""
        names = function.own_name, function.own_name.removeprefix(self._project.settings.prefix)
        return next(filter(None, (self._unreadable.get(folded(name)) for name in names)), "")

    def _note_unreadable(self, file: Path, error: InputError) -> None:
        """Such a module has no tree, so its text has to tell what it defines."""
        self.problems.append(str(error))
        names = _DEFINED.findall(read_bytes(file).decode(errors="replace"))
        why = f"Its port is in {self._project.relative(file)}, which cannot be read. {error}"
        self._unreadable |= {folded("".join(name)): why for name in names}

    def rivalry(self, function: Function) -> str:
        """For a function that has no port, though one has its name."""
        taken = self._members.get(self._key(function), [])
        advice = f'python = "{taken[0]}" in [functions."{function.name}"]' if taken else ""
        return advice and f" A namesake has {taken[0]}; to take that too, set {advice}"

    @cached_property
    def _members(self) -> defaultdict[str, list[Member]]:
        """By their folded names, and by the other names that the package gives them."""
        members: defaultdict[str, list[Member]] = defaultdict(list)
        aliases: list[tuple[str, str, str]] = []
        for file, module in modules_of(self.place, self.name) if self.place else ():
            try:
                for member in dict.fromkeys(members_of(file, module)):
                    members[folded(member.name)].append(member)
                aliases += [(module, *pair) for pair in _aliases_in(file)]
            except InputError as error:
                self._note_unreadable(file, error)
        for module, alias, name in aliases:
            named = [member for member in members[folded(name)] if member.name == name]
            named = [member for member in named if member.module == module] or named
            members[folded(alias)] += [m for m in named if m not in members[folded(alias)]]
        return members

    @cached_property
    def _namesakes(self) -> defaultdict[str, list[Function]]:
        namesakes = defaultdict(list)
        for function in self._project.functions.values():
            namesakes[self._key(function)].append(function)
        return namesakes

    def _key(self, function: Function) -> str:
        """The folded name of its port, which may have kept the project's prefix or dropped it."""
        whole = folded(function.own_name)
        if self._members.get(whole):
            return whole
        return folded(function.own_name.removeprefix(self._project.settings.prefix))

    @cached_property
    def _classes(self) -> tuple[tuple[str, PortClass], ...]:
        functions, settings = self._project.functions.values(), self._project.settings.classes
        names = {f.container for f in functions if not f.is_subfunction} - {""}
        names |= {f.name for f in functions if f.is_main}
        found = (
            (name, self._class(name, settings.get(name))) for name in sorted({*names, *settings})
        )
        return tuple((name, own) for name, own in found if own)

    def _class(self, name: str, own: ClassSettings | None) -> PortClass | None:
        namesakes = self._members.get(folded(name.rpartition(".")[2]), [])
        kind = namesakes[0] if len(namesakes) == 1 and _is_class(namesakes[0]) else None
        if not own:
            return PortClass(kind) if kind else None
        if not (kind := self._member(own.python, "python") if own.python else kind):
            raise InputError(
                f'{self.name} has no class {name}; set python = "module:Class" in [classes.{name}]'
            )
        converters = {"to_python": own.to_python, "from_python": own.from_python}
        return PortClass(
            kind, **{key: self._member(spec, key) for key, spec in converters.items() if spec}
        )

    def _paired(self, function: Function) -> Member | None:
        """Namesakes, on either side, are told apart by their package, class or file."""
        holder, classes = function.container.rpartition(".")[2], self._project.settings.classes
        if (own := classes.get(function.name)) and own.python:
            return self._member(own.python, "python")
        if (own := classes.get(function.container)) and own.python:
            holder = self._member(own.python, "python").name
        methods = self._members.get(folded(f"{holder}.{function.own_name}"), [])
        operators = (f"{holder}.__{name}__" for name in _OPERATORS.get(function.own_name, ()))
        methods = methods or [m for name in operators for m in self._members[folded(name)]][:1]
        candidates = methods or self._members.get(self._key(function), [])
        rivals = self._namesakes[self._key(function)] if not methods else []
        candidates = [
            member
            for member in candidates
            if all(self._claim(rival, member) <= self._claim(function, member) for rival in rivals)
        ]
        candidates = [m for m in candidates if self._is_beside(function, m)] or candidates
        if len(candidates) > 1 and self.place:
            top = find_module(self.name, [self.place.parent])
            names = {function.own_name, *(member.name for member in candidates)}
            exported = {_origin(self.place.parent, top, name) for name in names}
            candidates = [m for m in candidates if (m.file, m.name) in exported] or candidates
        if len(candidates) > 1:
            raise InputError(
                f"the name is ambiguous: it may be {' or '.join(map(str, candidates))}. "
                f'Choose with python = "{candidates[0]}" in [functions."{function.name}"]'
            )
        return next(iter(candidates), None)

    def _claim(self, function: Function, member: Member) -> tuple[bool, ...]:
        is_spelt_alike = function.own_name == member.name
        is_whole = folded(function.own_name) == folded(member.name)
        return self._is_beside(function, member), is_spelt_alike, is_whole, not function.container

    def _is_beside(self, function: Function, member: Member) -> bool:
        folders = [part for part in function.name.split("/")[:-1] if part != "private"]
        if not (holder := folded(function.container.rpartition(".")[2] or "".join(folders[-1:]))):
            return False
        holder = re.sub(r"\W", "", holder)  # as a module must spell it
        is_in_module = holder in map(folded, member.module.split("."))
        siblings = self._members.get(holder, []) if function.is_subfunction else []
        return is_in_module or any(other.module == member.module for other in siblings)

    def _member(self, spec: str, key: str) -> Member:
        """From "module:function", or from a name in the package."""
        module, _, name = spec.rpartition(":")
        if not module and (found := self._named(name)):
            return found
        if not module:
            module, _, name = name.rpartition(".")
        module = module.removesuffix(".py").replace("/", ".")
        for whole in (module, f"{self.name}.{module}") if module else ():
            if file := find_module(whole, self._search_path):
                file = file.resolve()
                defined = (member for member in members_of(file, whole) if member.name == name)
                return next(defined, None) or self._imported(whole, name, file)
        raise InputError(f"there is no {spec} for `{key}`; write it as module:function")

    def _named(self, name: str) -> Member | None:
        found = [member for member in self._members.get(folded(name), []) if member.name == name]
        return found[0] if len(found) == 1 else None

    def _imported(self, module: str, name: str, file: Path) -> Member:
        """A name that a module imports or assigns, which only running it will show."""
        return self._named(name) or Member(module, name, file)

    @property
    def _search_path(self) -> list[Path]:
        return [*self.roots, *(Path(entry).absolute() for entry in sys.path)]

    def _located(self, name: str) -> Path | None:
        if file := find_module(name, self._search_path):
            return (file.parent if file.name == "__init__.py" else file).resolve()
        folders = (root.joinpath(*name.split(".")) for root in self.roots)
        return next((folder for folder in folders if folder.is_dir()), None) or _editable(name)


def require_known_names(own: FunctionSettings, program: Program) -> None:
    """A misspelt name in the settings would silently drop an argument or an output."""
    arguments, outputs = program.parameters, program.outputs or []
    if "varargin" in arguments:
        arguments = [*arguments, *(f"varargin{number}" for number in range(1, 65))]
    if "varargout" in outputs:
        outputs = list(program.output_names(64))
    for key, names, known, owner in (
        ("argument_order", own.argument_order, [UNUSED, *arguments], "argument"),
        ("output_order", own.output_order, [UNUSED, *outputs], "output"),
    ):
        if unknown := [name for name in names if name not in known]:
            advice = suggestion(unknown[0], known)
            raise InputError(f"`{key}` names {unknown[0]}, which is no {owner} of the .m.{advice}")


def _editable(name: str) -> Path | None:
    """An editable install may be found through a hook, and not through a folder on the path."""
    from importlib.util import find_spec

    spec = find_spec(name) if name.isidentifier() else None
    file = Path(spec.origin) if spec and spec.has_location and spec.origin else None
    return file and (file.parent if file.name == "__init__.py" else file).resolve()


def _is_class(member: Member) -> bool:
    nodes = _definitions(tree_of(member.file).body)
    return any(isinstance(node, ast.ClassDef) and node.name == member.name for node in nodes)
