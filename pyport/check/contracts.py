"""Propose the parts of a contract that the settings leave open, from the two sources."""

from collections.abc import Iterator

from ..dialect.catalogue import having
from ..judge.contract import ScriptTerms
from ..records.record import Record
from ..syntax.m_source import MSource, MStatement
from ..syntax.py_source import PySource
from ..values.model import fields_in, is_numeric
from .program import Program
from .results import Script

_CHECKS, _ACTS = having("raises", "validates"), having("acts")
_SHOWS = having("prints", "graphics") | {"warning"}
MOST_FURTHER = 64


def script_terms(program: Program, port: list[PySource], record: Record) -> ScriptTerms:
    outcome = record.outcome
    values = {name: value for name, value in outcome.values.items() if name not in outcome.globals}
    script = Script(program.sources(outcome), values)
    return ScriptTerms(
        frozenset(script.results(set(record.call.inputs))),
        frozenset(script.plumbing),
        script.computes_only_to_plot(),
        tuple(_tags(program.source, port[0])) if port else (),
    )


def _tags(m: MSource, port: PySource) -> Iterator[tuple[str, str]]:
    """The last first, since it is the last value that is compared."""
    by_line = {s.line: s for s in m.statements if s.targets and not s.scope}
    for ours in reversed(port.statements):
        if theirs := by_line.get(ours.claims or 0):
            pairs = zip(theirs.targets, ours.targets, strict=False)
            yield from ((a.root, b.root) for a, b in pairs)


def further_outputs(program: Program, record: Record) -> tuple[str, ...]:
    """For a lone call, `varargout` is asked for as many values as the port gives."""
    declared, asked = program.outputs or [], len(record.call.outputs or ())
    count = len(declared)
    if "varargout" in declared:
        count += MOST_FURTHER if program.workspace.is_project else -1
    return program.output_names(count)[asked:] if count > asked else ()


def field_names(program: Program, record: Record) -> frozenset[str]:
    """Those that the .m spells out, or is given. Any other, as in s.(word), is data."""
    outcome = record.outcome
    if all(map(is_numeric, outcome.values.values())) and not (outcome.globals or outcome.arguments):
        return frozenset()
    spelt = (source.field_names for source in program.sources(outcome))
    return frozenset[str]().union(*spelt, *map(fields_in, record.call.inputs.values()))


def is_a_check(statement: MStatement) -> bool:
    validates = any(name.startswith("mustBe") for name in statement.calls)
    return (
        bool(statement.calls & _CHECKS)
        or validates
        or parses_inputs(statement)
        or statement.keyword == "declared"
    )


def parses_inputs(statement: MStatement) -> bool:
    return any(getattr(expr, "name", "") == "parse" for expr in statement.walk())


def may_give_nothing(program: Program, record: Record, has_other_results: bool) -> bool:
    """It may if it has results in other calls, or if it checks its arguments and shows nothing.
    Not if it acts on its surroundings."""
    scope = program.signature.name if program.signature else ""
    effects = _ACTS if has_other_results else _ACTS | _SHOWS
    if record.outcome.values or any(
        s.calls & effects for s in program.source.statements if s.scope == scope
    ):
        return False
    ran = (
        statement for source in program.sources(record.outcome) for statement in source.statements
    )
    return has_other_results or any(map(is_a_check, ran))
