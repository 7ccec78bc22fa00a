"""Put the arguments of a call together, from clues and from values that are known to serve."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ..syntax.edits import quoted
from ..values.model import Object, Value
from . import samples
from .clues import FAIR, Clues, Signature
from .steps import Made, Step, call, literal, struct

Sizes = dict[str, int]  # by the letters that stand for them
_SIZES = [2, 3, 3, 4, 4, 4, 6, 8, 8, 16]
_MOST_STEPS, _MOST_LITERALS = 7, 16


class Seen(NamedTuple):
    """A value that a call took or gave."""

    made: Made
    kind: str
    shape: tuple[int, ...]
    beside: dict[str, Made]  # the values that belong with it


class Pool:
    """Values by their names, and objects and structs by their classes and fields too."""

    def __init__(self, parents: dict[str, tuple[str, ...]]) -> None:
        self._parents = parents  # of each class
        self._seen: defaultdict[str, list[Seen]] = defaultdict(list)
        self.results: set[str] = set()  # the names of outputs that hold more than a number

    def add(self, step: Step, inputs: Sequence[Value], outputs: Sequence[Value]) -> None:
        if len(step.in_order()) >= _MOST_STEPS:
            return
        results = [(name, Made(step, i)) for i, name in enumerate(step.outputs)]
        beside = step.values()
        for named, values in ((step.inputs, inputs), (results, outputs)):
            for (name, made), value in zip(named, values, strict=False):
                seen = Seen(made, samples.kind_of(value), getattr(value, "shape", ()), beside)
                keys = [name, _stem(name)] if name else []
                keys += self._class_keys(value.class_name) if isinstance(value, Object) else []
                keys += [f".{own}" for own in value] if isinstance(value, dict) else []
                for key in [*keys, "any result"] if named is results else keys:
                    self._seen[key].append(seen)
                if named is results and seen.shape != (1, 1) and name not in dict(step.inputs):
                    self.results.add(name)

    def _class_keys(self, name: str) -> list[str]:
        return [
            f"@{name}",
            *(k for own in self._parents.get(name, ()) for k in self._class_keys(own)),
        ]

    def objects(self, class_name: str) -> list[Seen]:
        return self._seen.get(f"@{class_name}", [])

    def matches(self, clues: Clues, chance: Random) -> list[Seen]:
        keys = [f".{name}" for name in list(clues.fields)[:3]]
        keys += [*clues.names, *map(_stem, clues.names), "any result"]
        found = (self._seen[key] for key in keys if key in self._seen)
        return next((seen for seen in found if chance.random() < 0.75), [])

    def knows(self, clues: Clues) -> bool:
        keys = [*clues.names, *(f".{name}" for name in clues.fields)]
        return any(key in self._seen for key in keys)


def _promise(seen: Seen, clues: Clues, wanted: set[str]) -> float:
    """A result is likelier to make sense than a guess, and more so if it brings others along."""
    along = [seen.beside[name] for name in wanted & seen.beside.keys()]
    return sum(1.5 - made.is_literal for made in [seen.made, *along]) - 2 * clues.misfit(seen.kind)


def _stem(name: str) -> str:
    """`x0`, `X_new` and `x` may well be alike."""
    return "like " + re.sub(r"(?<=.)(_.*|\d+)$", "", name).lower()


@dataclass
class Guess:
    arguments: list[Made | None]  # None is yet to be chosen
    nargout: int
    options: list[Made] = field(default_factory=list)
    sizes: Sizes = field(default_factory=dict)
    is_written: bool = False  # somebody wrote it so, in a help text or in the code


@dataclass
class Guesser:
    callee: str
    signature: Signature
    outputs: list[str]
    pool: Pool
    chance: Random
    written: defaultdict[int, list[Made]] = field(default_factory=lambda: defaultdict(list))
    boldness: float = 0  # the chance of going against the clues

    def step(self, guess: Guess) -> Step:
        named = zip(self.signature.parameters, guess.arguments, strict=False)
        inputs = [(clues.names[0], made) for clues, made in named if made]
        inputs += [("", made) for made in guess.options]
        return call(self.callee, inputs, self.outputs[: guess.nargout])

    def fresh(self) -> Guess:
        counts = self.signature.counts()
        count = counts[0] if self._by_chance(0.4) else self.chance.choice(counts)
        return self.completed(Guess([None] * count, len(self.outputs)))

    def varied(self, parent: Guess, suspects: set[str]) -> Guess:
        """With one change. `suspects` are the names in the statement that failed."""
        signature, chance = self.signature, self.chance
        guess = Guess([*parent.arguments], len(self.outputs), [*parent.options], {**parent.sizes})
        if self._by_chance(0.6):
            guess.nargout = parent.nargout
        if "nargout" in signature.words and guess.nargout > 1 and self._by_chance(0.15):
            guess.nargout = chance.randrange(1, guess.nargout)
        elif signature.options and self._by_chance(0.3):
            guess.options = self._option(guess.sizes)
        elif not guess.arguments or (len(signature.counts()) > 1 and self._by_chance(0.3)):
            count = chance.choice(signature.counts())
            guess.arguments = (guess.arguments + [None] * count)[:count]
        else:
            parameters = signature.parameters[: len(guess.arguments)]
            weights = [1 + 4 * bool(suspects & {*c.names}) + bool(c.literals) for c in parameters]
            for position in chance.choices(
                range(len(weights)), weights, k=chance.choice([1, 1, 2])
            ):
                guess.arguments[position] = None
        return self.completed(guess, is_change=True)

    def with_each_literal(self, parent: Guess) -> Iterator[Guess]:
        """Chance alone might miss one of a long `switch`."""
        for position, clues in enumerate(self.signature.parameters):
            for code in list(dict.fromkeys(clues.literals))[:_MOST_LITERALS]:
                arguments = parent.arguments + [None] * (position + 1 - len(parent.arguments))
                arguments[position] = literal(code)
                yield Guess(arguments, parent.nargout, sizes={**parent.sizes})

    def completed(self, guess: Guess, is_change: bool = False) -> Guess:
        chance, parameters = self.chance, self.signature.parameters
        rows = guess.sizes.setdefault("rows", chance.choice(_SIZES))
        guess.sizes.setdefault("columns", chance.choice([rows, rows, *_SIZES[:5], 8]))
        guess.sizes.setdefault("is_row", self._by_chance(0.4))
        beside: dict[str, Made] = {}
        for made in filter(None, guess.arguments):
            beside |= made.step.values()
        missing = [position for position, made in enumerate(guess.arguments) if not made]
        if self._by_chance(0.3):
            chance.shuffle(missing)
        trust = chance.choice([0.3, 0.6] if is_change else [0, 0.6, 0.9, 0.9])
        common = self._common_shape(guess.sizes) if not is_change and self._by_chance(0.3) else None
        for position in missing:
            clues, written = parameters[position], self.written.get(position)
            if common and max(clues.kinds.values()) < FAIR:
                made = literal(samples.array(*common, chance))
            elif written and self._by_chance(0.25):
                made = chance.choice(written)
                beside = made.step.values() | beside
            else:
                made = self._value(clues, guess.sizes, beside, trust)
            guess.arguments[position] = beside[clues.names[0]] = made
            beside.pop("", None)
        return guess

    def _by_chance(self, probability: float) -> bool:
        return self.chance.random() < probability

    def _common_shape(self, sizes: Sizes) -> tuple[int, int]:
        """For all that have no clue, as a function that works element by element wants them."""
        rows = min(sizes["rows"], 4)
        return self.chance.choice([(1, 1), (1, 1), (rows, 1), (1, rows), (rows, 2)])

    def _option(self, sizes: Sizes) -> list[Made]:
        word, clues = self.chance.choice(list(self.signature.options.items()))
        if not clues and self._by_chance(0.6):
            return [literal(quoted(word))]
        return [literal(quoted(word)), self._value(clues or Clues([word]), sizes, {}, 0.2)]

    def _value(self, clues: Clues, sizes: Sizes, beside: dict[str, Made], trust: float) -> Made:
        """`trust` is the chance that a value which has been seen is taken."""
        chance = self.chance
        if objects := self.pool.objects(clues.class_name):
            return chance.choice(objects).made
        if clues.literals and self._by_chance(0.75 if "'" in clues.literals[0] else 0.35):
            return literal(chance.choice(clues.literals))
        if clues.names[0] in beside and self._by_chance(trust**0.3):
            return beside[clues.names[0]]
        trust = max(trust, 0.9) if clues.fields else trust
        if self._by_chance(trust if self.pool.knows(clues) else trust / 4):
            others = {name for own in self.signature.parameters for name in own.names[:1]}
            if found := self.pool.matches(clues, chance):
                few = chance.choices(found, k=5)
                seen = max(few, key=lambda one: _promise(one, clues, others))
                if clues.misfit(seen.kind) < 0.8 or self._by_chance(self.boldness + 0.2):
                    return self._adopted(seen, sizes, beside)
        if clues.fields and self._by_chance(0.9):
            fields = clues.fields.items()
            return struct({name: self._value(own, sizes, beside, trust) for name, own in fields})
        return literal(self._sample(clues, sizes))

    def _adopted(self, seen: Seen, sizes: Sizes, beside: dict[str, Made]) -> Made:
        """It is made again from the values that the call has already, so that their sizes agree."""
        made, others = seen.made, seen.beside
        shared = [(name, beside.get(name, own)) for name, own in made.step.inputs]
        if tuple(shared) != made.step.inputs and self._by_chance(0.7):
            made = Made(made.step._replace(inputs=tuple(shared)), made.output)
            others = made.step.values()
        elif not beside and (lengths := [length for length in seen.shape if length > 1]):
            sizes |= {"rows": lengths[0], "columns": lengths[-1]}
        beside |= others | beside
        return made

    def _sample(self, clues: Clues, sizes: Sizes) -> str:
        chance = self.chance
        kind = chance.choices(list(clues.kinds), [w**2 for w in clues.kinds.values()])[0]
        if self._by_chance(self.boldness):
            kind = chance.choice([*samples.SCALARS, *["number", "count", "vector", "matrix"] * 3])
        if kind == "count" and self._by_chance(0.4):
            return str(sizes.get(clues.names[0], sizes["rows"]))
        if kind in samples.SCALARS:
            return chance.choice(samples.SCALARS[kind])
        usual = [sizes["rows"], sizes["columns"]]
        rows, columns = usual if self._by_chance(0.6) else chance.choices([*usual, 2, 3], k=2)
        if clues.sizes and self._by_chance(0.7):
            size = chance.choice(clues.sizes)
            rows, columns = chance.choice([(size, size), (size, columns), (rows, size)])
        if kind == "vector":
            is_row = sizes["is_row"] != self._by_chance(0.15)
            rows, columns = (1, rows) if is_row else (rows, 1)
        if len(clues.shape) == 2 and self._by_chance(0.8):
            rows, columns = (
                min(int(own), 64) if own.isdigit() else sizes.setdefault(own, chance.choice(usual))
                for own in clues.shape
            )
        pages = [samples.array(rows, columns, chance) for _ in range(2 if kind == "stack" else 1)]
        return f"cat(3, {', '.join(pages)})" if kind == "stack" else pages[0]
