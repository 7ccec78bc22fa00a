"""Decide which functions to search, and gather all that is known of their arguments."""

from itertools import chain
from random import Random

from ..errors import InputError
from ..project.fixtures import Fixtures
from ..project.layout import Function, Project
from ..records.record import Record
from ..syntax.m_resolver import address_of
from ..syntax.m_source import form_of, read_m
from ..syntax.m_tree import Classdef
from . import examples
from .clues import SURE, Signature
from .guessing import Guess, Guesser, Pool
from .samples import shortened
from .steps import call, literal
from .target import Target, class_of
from .trials import why_not_tried

_MOST_RECORDS, _MOST_EXAMPLES = 3, 12  # for each function


def prepare(
    project: Project, wanted: list[Function], seed: int
) -> tuple[dict[Function, Target], Pool]:
    pool, fixtures = Pool(_parents(project)), Fixtures(project)
    usable = [
        f for f in project.functions.values() if f in wanted or not project.settings_of(f).skip
    ]
    guessers = _guessers(project, usable, pool, seed)
    targets = _targets(guessers, wanted)
    _add_examples(project, guessers, targets)
    for function in project.functions.values() if fixtures.exist else ():
        for kept in fixtures.of(function)[:_MOST_RECORDS]:
            _add_record(kept.record, pool, targets.get(function))
    return targets, pool


def _parents(project: Project) -> dict[str, tuple[str, ...]]:
    files = [file for file, data in project.files.items() if form_of(data) == "class"]
    nodes = ((file, node) for file in files for node in read_m(file).tree.body)
    return {address_of(file).name: n.parents for file, n in nodes if isinstance(n, Classdef)}


def _callee(function: Function) -> str:
    """Its name in a driver. Empty if a driver cannot call it."""
    address = address_of(function.file)
    if not function.body or function.is_subfunction or address.is_private:
        return ""
    if function.body.role == "static":
        return f"{address.name}.{function.own_name}"
    name = function.own_name if class_of(function) else address.name
    return name if all(part.isidentifier() for part in name.split(".")) else ""


def _guessers(
    project: Project, functions: list[Function], pool: Pool, seed: int
) -> dict[Function, Guesser]:
    by_name = {f.own_name: f for f in reversed(project.functions.values()) if not class_of(f)}
    signatures: dict[Function, Signature | None] = {}

    def signature_of(function: Function | None) -> Signature | None:
        if function and function.body and function not in signatures:
            signatures[function] = None  # for a recursion
            source, file = read_m(function.file), function.file
            if own := source.functions.get(function.body.name):
                signatures[function] = Signature(
                    source,
                    own,
                    lambda name: signature_of(
                        project.function_at((file, name)) or by_name.get(name)
                    ),
                )
        return signatures.get(function) if function else None

    guessers = {}
    for function in functions:
        if (callee := _callee(function)) and (signature := signature_of(function)):
            if (class_name := class_of(function)) and (first := signature.at(0)):
                first.class_name = class_name
                first.vote("struct", SURE)
            declared = project.program(function).outputs or []
            outputs = ["result" if name == "varargout" else name for name in declared]
            chance = Random(f"{seed} {function.name}")
            guessers[function] = Guesser(callee, signature, outputs, pool, chance)
    return guessers


def _targets(guessers: dict[Function, Guesser], wanted: list[Function]) -> dict[Function, Target]:
    """With the functions that may call a hidden one, and those whose results may serve."""
    hidden = [function for function in wanted if function not in guessers]
    private = {function.own_name for function in hidden if function.is_main}
    files = {function.file for function in hidden}
    chosen = {
        f for f in guessers if f in wanted or f.file in files or read_m(f.file).words & private
    }
    suppliers: set[Function] = set()
    for _ in range(2):
        clues = [c for f in chosen | suppliers for c in guessers[f].signature.parameters]
        needed = {name for own in clues for name in (*own.names, own.class_name)}
        suppliers = {f for f, own in guessers.items() if needed & {own.callee, *own.outputs}}
    return {
        f: Target(f, g, f not in chosen, why_not_tried(f))
        for f, g in guessers.items()
        if f in chosen | suppliers
    }


def _add_examples(
    project: Project, guessers: dict[Function, Guesser], targets: dict[Function, Target]
) -> None:
    by_callee = {target.guesser.callee: target for target in targets.values()}
    by_capitals = {callee.upper(): target for callee, target in by_callee.items()}
    found = [examples.in_help(read_m(f.file), own.signature.help) for f, own in guessers.items()]
    for file in [*project.drivers, *project.files]:
        try:
            found.append(examples.in_code(read_m(file)))
        except InputError:  # it is reported if it is wanted
            continue
    for example in chain.from_iterable(found):
        target = by_callee.get(example.callee) or by_capitals.get(example.callee)
        if not target or not target.guesser.signature.at(len(example.arguments) - 1):
            continue
        guesser = target.guesser
        for position, (name, made) in enumerate(zip(*example[1:], strict=True)):
            guesser.signature.parameters[position].is_called(name)
            guesser.written[position] += [made] if made else []
        guess = Guess(example.arguments, len(guesser.outputs), is_written=all(example.arguments))
        if any(guess.arguments) and guess not in target.waiting:
            target.waiting.append(guess)
    for target in targets.values():
        target.waiting.sort(key=lambda guess: not guess.is_written)
        del target.waiting[_MOST_EXAMPLES:]


def _add_record(record: Record, pool: Pool, target: Target | None) -> None:
    if record.outcome.failure:
        return
    inputs = record.call.inputs
    made = {name: literal(code) for name, value in inputs.items() if (code := shortened(value))}
    named = [(name, own) for name, own in made.items() if name.isidentifier()]
    pool.add(call("", named, ()), [inputs[name] for name, _ in named], [])
    if target and target.guesser.signature.at(len(inputs) - 1):
        target.waiting.insert(0, Guess([*map(made.get, inputs)], len(target.guesser.outputs)))
