"""A class of tests, as the steps that pyport__run_suite.m takes."""

from collections.abc import Iterable
from pathlib import Path

from ...syntax.edits import quoted
from ...syntax.m_resolver import address_of
from ...syntax.m_source import read_m
from ...syntax.m_tree import Classdef, Declaration, Definition, Section

_ROLES = """Test TestClassSetup TestClassTeardown TestMethodSetup TestMethodTeardown
TestParameterDefinition"""


def attributes_of(node: Classdef | Section) -> dict[str, str]:
    """Those that are set, with the code of their values."""
    pairs = (attribute.partition("=") for attribute in node.attributes)
    found = {name.strip(): value.strip() or "true" for name, _, value in pairs}
    return {name: value for name, value in found.items() if value != "false" and name[0] != "~"}


def stored_properties(node: Classdef) -> list[Declaration]:
    """Those that a test can change."""
    sections = (section for section in node.sections if section.keyword == "properties")
    stored = (
        s for s in sections if {"Constant", "Dependent", "Abstract"}.isdisjoint(attributes_of(s))
    )
    return [declared for section in stored for declared in section.declarations]


class Suite:
    def __init__(self, lineage: list[Path]) -> None:
        self._file = lineage[-1]
        self._sources = list(map(read_m, lineage))
        nodes = (node for source in self._sources for node in source.tree.body)
        self._classes = [node for node in nodes if isinstance(node, Classdef)]

    @property
    def can_run(self) -> bool:
        """One that cannot be parsed is taken to, so that it is reported and not dropped."""
        if any(source.unparsed_line for source in self._sources):
            return True
        own = self._classes[-1]
        nodes: list[Classdef | Section] = [own, *own.sections]
        is_abstract = any("Abstract" in attributes_of(node) for node in nodes)
        return not is_abstract and any(role == "Test" for role, _ in self._steps)

    def runner(self, name: str) -> str:
        """The text of a function that runs it."""
        for source in (source for source in self._sources if source.unparsed_line):
            reason = f"pyport cannot parse {source.path.name}, line {source.unparsed_line}."
            return f"function {name}()\nerror('%s', {quoted(reason)});\nend\n"
        shared = (attributes_of(node).get("SharedTestFixtures", "{}") for node in self._classes)
        steps = "".join(f"    {step}\n" for _, step in self._steps)
        return (
            f"function {name}()\n"
            f"steps = {{\n{steps}    }};\n"
            f"fixtures = [{', '.join(shared)}];\n"
            f"pyport__run_suite({self._name}(), steps, {_cell(self._properties)}, fixtures);\n"
            "end\n"
        )

    @property
    def _name(self) -> str:
        return address_of(self._file).name

    @property
    def _properties(self) -> list[str]:
        return [declared.name for node in self._classes for declared in stored_properties(node)]

    @property
    def _steps(self) -> list[tuple[str, str]]:
        """A method takes the place of one that it overrides."""
        steps = {}
        for section in (section for node in self._classes for section in node.sections):
            attributes = attributes_of(section)
            for role in (role for role in _ROLES.split() if role in attributes):
                is_sequential = "sequential" in attributes.get("ParameterCombination", "").lower()
                for method in (m for m in section.members if isinstance(m, Definition)):
                    steps[method.name] = role, self._step(role, method, is_sequential)
        return list(steps.values())

    def _step(self, role: str, method: Definition, is_sequential: bool) -> str:
        run, parameters = quoted(method.name), method.parameters[1:]
        if role == "TestParameterDefinition":  # which is static
            run = f"@(varargin) {self._name}.{method.name}(varargin{{:}})"
            parameters = method.parameters
        names = f"{quoted(role)}, {quoted(method.name)}"
        taken, given = _cell(parameters), _cell(method.outputs)
        return f"{names}, {run}, {taken}, {given}, {str(is_sequential).lower()}"


def _cell(names: Iterable[str]) -> str:
    return f"{{{', '.join(map(quoted, names))}}}"
