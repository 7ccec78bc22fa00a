"""Which of a project's functions and drivers may call which, by their words alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..syntax.m_words import variables_in, without_comments, without_texts
from ..syntax.octave_blocks import blocks_in, has_blocks
from .layout import Project

MOST_BYTES = 300_000  # that are read of a file; a longer one is a table of data
_KEYWORDS = """arguments break case catch classdef continue do else elseif end end_try_catch
end_unwind_protect endclassdef endfor endfunction endif endmethods endparfor endswitch endwhile
for function global if methods otherwise parfor persistent return spmd switch try until
unwind_protect unwind_protect_cleanup varargin varargout while ans handle meta"""
_WORD = re.compile(r"\.?[A-Za-z_]\w*")
_NUMBERS = re.compile(rb"\n[-\d \t][-+\d \t.,;eE]{20,}+(?=[\r\n])")
_HEADING = re.compile(r"function\b(?:[^=(\n]*=)?\s*([\w.]+)")
_DECLARATIONS = re.compile(
    r"\n(?:properties|events|enumeration|arguments)\b *(?:\(.*\))? *\n(?:.*\n)*?end\w*"
)
_CALLED = re.compile(
    r"(?<![\w.])([A-Za-z_]\w*+)(?=[ \t]*\(|(?:\.\w+)+\()|@([A-Za-z_]\w*)"
    r"|^([A-Za-z_]\w*+)(?=[ \t]*[;,]?$|[ \t]+\w)",
    re.MULTILINE,
)
# Of a method that has a file of its own.
_SIGNATURE = re.compile(r"(?m)^(?:[][\w, ]+= *)?\w+ *\([\w, ~]*\);? *$")
_ASKS = re.compile(r"""\b(?:(?:exist|which|isa)\s*\([^'"\n]*['"]|is(?=(?:string|sym)\b))(\w+)""")
_MAKES_VARIABLES = re.compile(r"(?m)(?:^|[;,] *)(?:load|run|eval|evalin|uiopen)\b")


@dataclass(eq=False)
class Node:
    """A function, or the code of a script or of `%!` blocks."""

    file: Path
    name: str  # empty for a script
    code: str  # without its comments
    names: set[str]
    fields: set[str]  # the names after a dot
    called: set[str]  # those of its names that look called, and are none of its file's variables
    is_driver: bool
    is_test: bool
    is_to_port: bool


class CallGraph:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._variables: dict[Path, set[str]] = defaultdict(set)
        self.nodes = [node for file in project.texts for node in self._nodes_in(file)]
        self._by_file = defaultdict(list)
        for node in self.nodes:
            self._by_file[node.file].append(node)

    @cached_property
    def defined(self) -> set[str]:
        folders = {part[1:] for file in self._by_file for part in file.parts if part[0] in "+@"}
        stems = {file.stem for file in self._by_file if file.suffix == ".m"}
        return folders | stems | {node.name for node in self.nodes}

    def reaching(self, nodes: Iterable[Node]) -> set[Node]:
        """These, and all that may call them."""
        found = set(nodes)
        for node in (queue := list(found)):
            queue += (new := self._callers[node] - found)
            found |= new
        return found

    def asked_about(self, node: Node) -> set[str]:
        """Code that asks whether a function is there, or a value is of a class, can do without."""
        return set(_ASKS.findall(node.code))

    def may_be_variable(self, name: str, node: Node) -> bool:
        """A script shares its variables with whatever runs it, and a file may hold any."""
        if not node.name and self._callers[node]:
            return any(name in variables for variables in self._variables.values())
        is_loaded = _MAKES_VARIABLES.search(node.code) and not re.search(
            rf"""\b{name}\s*(\(\s*['"@)]|;?$)""", node.code, re.MULTILINE
        )
        return bool(is_loaded) or name in self._of_scripts

    @cached_property
    def _of_scripts(self) -> set[str]:
        scripts = (node for node in self.nodes if not node.name and self._callers[node])
        return {name for node in scripts for name in self._variables[node.file]}

    @cached_property
    def _callers(self) -> defaultdict[Node, set[Node]]:
        functions, methods = defaultdict(list), defaultdict(list)
        for file, nodes in self._by_file.items():
            is_class, holder = nodes[0].code.startswith("classdef"), file.parent.name
            owner = holder[1:] if holder.startswith(("+", "@")) else file.stem if is_class else ""
            for node in nodes if is_class else nodes[:1]:
                name = (node.name if is_class else "") or file.stem
                if owner and name != owner:
                    methods[name].append(
                        (node, file.stem if is_class and name != file.stem else owner)
                    )
                else:
                    functions[name].append(node)
        callers = defaultdict(set)
        for file, nodes in self._by_file.items():
            local, variables = {node.name: node for node in nodes}, self._variables[file]
            # A method is taken to be meant only where its class, or package, is named.
            owners = {file.stem, file.parent.name[1:]}.union(*(n.names | n.fields for n in nodes))
            for node in nodes:
                callees = [local[name] for name in node.names & local.keys()]
                for name in (node.names & functions.keys()) - variables:
                    callees += functions[name]
                for name in ((node.names - variables) | node.fields) & methods.keys():
                    callees += [callee for callee, owner in methods[name] if owner in owners]
                for callee in callees:
                    callers[callee].add(node)
        return callers

    def _nodes_in(self, file: Path) -> Iterator[Node]:
        project, data = self._project, self._project.texts[file]
        is_driver, is_to_port = file in self._drivers, file in project.files
        is_tested = is_driver and has_blocks(data)
        yield from self._split(file, data, is_driver and not is_tested, is_to_port)
        if is_tested:
            blocks = [block for block in blocks_in(data) if block.keyword != "error"]
            self._variables[file].update(*(block.names("variables") for block in blocks))
            code = "\n".join(block.code for block in blocks).encode(errors="surrogateescape")
            yield from self._split(file, code, is_driver=True, is_to_port=False)

    @cached_property
    def _drivers(self) -> set[Path]:
        return set(self._project.drivers)

    def _split(self, file: Path, data: bytes, is_driver: bool, is_to_port: bool) -> Iterator[Node]:
        whole = _DECLARATIONS.sub("", without_comments(_NUMBERS.sub(b"", data[:MOST_BYTES])))
        parts = [(code, without_texts(code)) for code in re.split(r"\n(?=function\b)", whole)]
        variables = self._variables[file]
        variables.update(_KEYWORDS.split(), *(variables_in(bare) for _, bare in parts))
        variables.discard(file.stem)
        is_test = is_driver or file in self._project.unit_tests.files
        has_signatures = file.parent.name == f"@{file.stem}" and whole.startswith("classdef")
        for code, bare in parts:
            name = found[1] if (found := _HEADING.match(bare)) else ""
            called = (
                set(
                    map(
                        "".join,
                        _CALLED.findall(_SIGNATURE.sub("", bare) if has_signatures else bare),
                    )
                )
                - variables
            )
            words = set(_WORD.findall(bare))
            fields = {word[1:] for word in words if word[0] == "."}
            yield Node(
                file,
                name,
                code,
                words,
                fields,
                called,
                is_driver,
                is_test,
                is_to_port and bool(name),
            )
