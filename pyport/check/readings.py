"""The readings of a call's inputs: the forms in which a Python caller could pass them.

MATLAB's 5 may be an int or a float, and its vector 1-D or 2-D. The port's annotations decide.
Where it has none, we propose the readings of a short fixed list, and the report names the one used.
"""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from itertools import product
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..engines.calls import Call
from ..engines.python.calls import Signature
from ..engines.python.conventions import Conventions
from ..matlab import Array
from ..syntax.source import root_of
from ..values.indices import Indices
from ..values.model import (
    Exchange,
    Handle,
    StructArray,
    Value,
    fields_in,
    is_numeric,
    is_sparse,
    leaves_in,
    with_leaves,
)
from ..values.python import Form, to_python
from ..values.replay import Replay
from ..values.spelling import snake_case
from .inputs import Inputs
from .options import Options


class _Change(Enum):
    """From the plainest reading. Its value is how the report words it."""

    INT = "int"
    COLUMNS_2D = "a 2-D column"
    VECTORS_2D = "a 2-D array"
    SPARSE_MATRIX = "csc_matrix"
    ARRAY_OF_ONE = "an array of one"
    INDEX_OF_ONE = "an array of one index"
    INTEGER_ARRAY = "integers"
    NONE = "None"
    ATTRIBUTES = "fields as attributes"
    SNAKE_CASE = "fields in snake_case"


_TOGETHER = (_Change.SPARSE_MATRIX, _Change.INTEGER_ARRAY, _Change.NONE, _Change.ATTRIBUTES)
# Each is tried with `int` for the whole numbers that the .m uses as sizes or subscripts, and then
# with `int` for all of them. An integer that is not needed can hide a missing `floor`.
_PROPOSALS = [
    (),
    *((change,) for change in _Change if change is not _Change.INT),
    (_Change.ATTRIBUTES, _Change.SNAKE_CASE),
    _TOGETHER,
    (*_TOGETHER, _Change.INDEX_OF_ONE),
]
_FORMS: dict[_Change, dict[str, Any]] = {
    _Change.INT: {"whole": "int"},
    _Change.COLUMNS_2D: {"vector": "2-D column"},
    _Change.VECTORS_2D: {"vector": "2-D"},
    _Change.SPARSE_MATRIX: {"sparse": "csc_matrix"},
}


@dataclass(frozen=True)
class Reading:
    """A form for each input."""

    words: str = ""  # how it differs from the plainest
    forms: dict[str, Form] = field(default_factory=dict)
    integer_arrays: frozenset[str] = frozenset()
    index: Indices = field(default_factory=Indices)
    ranks: Mapping[str, int] = field(default_factory=dict)  # the least dimensions of some arrays
    nones: frozenset[str] = frozenset()  # these are None where they are []
    namespaces: frozenset[str] = frozenset()  # structs whose fields are attributes
    in_snake_case: frozenset[str] = frozenset()  # structs
    guessed_ints: frozenset[str] = frozenset()  # integers, though no annotation asks for that
    differs_only_in_ints: bool = False

    def for_port(self, inputs: Inputs) -> dict[str, Any]:
        if inputs.is_from_caller or not inputs.octave:
            return inputs.python or {}
        if inputs.python is None:
            given = {name: self.shaped(name, value) for name, value in inputs.octave.items()}
            given |= {n: None for n in self.nones & given.keys() if _is_left_out(inputs.octave[n])}
            given |= {n: _in_snake_case(given[n]) for n in self.in_snake_case & given.keys()}
            given |= {n: _with_attributes(given[n]) for n in self.namespaces & given.keys()}
        else:
            given = {name: self._with_ints(name, inputs.python[name]) for name in inputs.octave}
        return given | {n: _as_integers(given[n]) for n in self.integer_arrays & given.keys()}

    def shaped(self, name: str, value: Value) -> Any:
        given = self.converted(name, value)
        return _with_rank(given, value, self.ranks[name]) if name in self.ranks else given

    def converted(self, name: str, value: Value) -> Any:
        form = self.forms.get(name) or Form()

        def replayed(leaf: Any) -> Any:
            if not (isinstance(leaf, Handle) and leaf.exchanges is not None):
                return leaf
            plain = partial(to_python, form=replace(form, whole="float"))
            exchanges = [
                Exchange(list(map(plain, asked)), list(map(plain, answered)), stream)
                for asked, answered, stream in leaf.exchanges
            ]
            return Replay(leaf.text, exchanges)

        given = self.index.rebased(name, to_python(value, form), -1)
        return given if is_numeric(value) else with_leaves(given, replayed)

    def _with_ints(self, name: str, value: Any) -> Any:
        def as_int(leaf: Any) -> Any:
            return int(leaf) if type(leaf) is float and leaf.is_integer() else leaf

        return with_leaves(value, as_int) if self.forms[name].whole == "int" else value


def readings(
    inputs: Inputs,
    signature: Signature,
    options: Options,
    globals_: Mapping[str, Value],
    sizes: Callable[[], Collection[str]],
) -> Iterator[Reading]:
    """The plainest first. `sizes` gives the inputs that the .m uses as sizes or subscripts."""
    if inputs.is_from_caller or not (inputs.octave or globals_):
        yield Reading()
        return
    given = _Given(inputs, signature, options, {**inputs.octave, **globals_})
    yield given.read({})
    counts = set(map(root_of, sizes()))
    open_to = {change: given.open_to(change) for change in _Change}
    open_to[_Change.ARRAY_OF_ONE] = [n for n in open_to[_Change.ARRAY_OF_ONE] if n not in counts]
    seen = {""}
    for proposal, are_all_ints in product(_PROPOSALS, (False, True)):
        chosen = {change: open_to[change] for change in (_Change.INT, *proposal)}
        for change in chosen.keys() & {_Change.INT, _Change.INTEGER_ARRAY}:
            chosen[change] = [name for name in chosen[change] if are_all_ints or name in counts]
        arrays = chosen.get(_Change.ARRAY_OF_ONE, ())
        chosen[_Change.INT] = [name for name in chosen[_Change.INT] if name not in arrays]
        if (reading := given.read(chosen)).words not in seen:
            seen.add(reading.words)
            yield reading
    if given.usual_ranks:  # a port may take a lone number, though other calls pass it a vector
        yield replace(given.read({}), ranks=given.annotated_ranks)


class _Given:
    """The inputs and globals of one call, with what the port's annotations settle about them."""

    def __init__(
        self, inputs: Inputs, signature: Signature, options: Options, values: dict[str, Value]
    ) -> None:
        self._inputs, self._index, self._values = inputs, options.index, values
        conventions = options.conventions or Conventions()
        parameters = conventions.parameters_for(inputs.octave, list(signature.annotations))
        notes = dict.fromkeys(values, "") | {
            n: signature.annotations[p] for n, p in parameters.items()
        }
        self._settled = {name: _annotated(note) for name, note in notes.items()}
        self._integer_arrays = frozenset(
            name for name, note in notes.items() if _wants_integers(note)
        )
        self._may_be_none = {n for n, p in parameters.items() if p in signature.default_to_none}
        self._is_mat = inputs.python is None
        ranks = {n: rank_of(v) for n, v in values.items() if is_numeric(v) and self._is_mat}
        self.annotated_ranks = {name: 1 for name in ranks if _wants_an_array(notes[name])}
        free = [name for name in ranks if not self._settled[name].keys() & {"whole", "vector"}]
        self.usual_ranks = {n: inputs.ranks[n] for n in free if inputs.ranks.get(n, 0) > ranks[n]}
        self._scalars = [
            n for n in free if not (ranks[n] or n in self.usual_ranks | self.annotated_ranks)
        ]

    def open_to(self, change: _Change) -> list[str]:
        return [name for name in self._values if self._is_open_to(change, name)]

    def _is_open_to(self, change: _Change, name: str) -> bool:
        value, is_input = self._values[name], name in self._inputs.octave

        def has(test: Callable[[Any], bool], aspect: str) -> bool:
            return aspect not in self._settled[name] and any(map(test, leaves_in(value)))

        if change is _Change.INT:
            return has(_is_whole, "whole") and not self._index.has(name)
        if change is _Change.INTEGER_ARRAY:
            is_settled = name in self._integer_arrays or self._index.has(name)
            return is_input and _are_whole(value) and not is_settled
        if not self._is_mat:
            return False
        match change:
            case _Change.COLUMNS_2D:
                return has(_is_column, "vector")
            case _Change.VECTORS_2D:
                return has(_is_column, "vector") or has(_is_row, "vector")
            case _Change.SPARSE_MATRIX:
                return has(is_sparse, "sparse")
            case _Change.ARRAY_OF_ONE:
                return name in self._scalars
            case _Change.INDEX_OF_ONE:
                return name in self._scalars and self._index.has(name)
            case _Change.NONE:  # MATLAB's callers pass [] for what they leave out
                return name in self._may_be_none and _is_left_out(value)
        is_struct = type(value) is dict and name not in self._inputs.name_values
        if change is _Change.SNAKE_CASE and all(f == snake_case(f) for f in fields_in(value)):
            return False
        return is_input and (is_struct or isinstance(value, StructArray))

    def read(self, chosen: Mapping[_Change, list[str]]) -> Reading:
        def having(change: _Change) -> frozenset[str]:
            return frozenset(chosen.get(change, ()))

        forms = {name: Form(**settled) for name, settled in self._settled.items()}
        for change, aspect in _FORMS.items():
            forms |= {name: replace(forms[name], **aspect) for name in having(change)}
        changes = {change: names for change, names in chosen.items() if names}
        ones = dict.fromkeys(having(_Change.ARRAY_OF_ONE) | having(_Change.INDEX_OF_ONE), 1)
        return Reading(
            "; ".join(
                f"{change.value} for {', '.join(names)}" for change, names in changes.items()
            ),
            forms,
            self._integer_arrays | having(_Change.INTEGER_ARRAY),
            self._index,
            self.annotated_ranks | self.usual_ranks | ones,
            having(_Change.NONE),
            having(_Change.ATTRIBUTES),
            having(_Change.SNAKE_CASE),
            having(_Change.INT) | having(_Change.INTEGER_ARRAY),
            bool(changes) and changes.keys() <= {_Change.INT, _Change.INTEGER_ARRAY},
        )


def form_of(value: Value) -> Hashable:
    """Of two calls whose inputs are alike in this, the readings are the same."""
    if is_numeric(value):
        is_whole = _is_whole(value) if value.size == 1 else _are_whole(value)
        return value.dtype, *(min(length, 2) for length in value.shape), is_whole
    if isinstance(value, str):
        return value  # it may be an option word
    leaves = leaves_in(value)
    forms = (form_of(leaf) if is_numeric(leaf) else type(leaf) for leaf in leaves)
    return type(value).__name__, frozenset(fields_in(value)), frozenset(forms)


def ranks_in(calls: Iterable[Call]) -> dict[str, int]:
    """What is a matrix in one call is still one, to a Python caller, when it has one row."""
    ranks: dict[str, int] = {}
    for name, value in (
        item for call in calls for item in (call.before.globals | call.inputs).items()
    ):
        # A place in varargin has no one meaning.
        if is_numeric(value) and value.size and not name.startswith("varargin"):
            ranks[name] = max(ranks.get(name, 0), rank_of(value))
    return ranks


def rank_of(value: Array) -> int:
    """How many dimensions a MATLAB array has in Python, at the least."""
    is_vector = value.ndim == 2 and (1 in value.shape or value.shape == (0, 0))
    return 0 if value.size == 1 else 1 if is_vector else int(value.ndim)


def _with_rank(given: Any, value: Value, rank: int) -> Any:
    if not is_numeric(value) or np.ndim(given) >= rank:
        return given
    array = np.asarray(given, value.dtype if value.dtype != float else None)
    return array.reshape(-1 if rank == 1 else (*value.shape, *[1] * (rank - value.ndim)))


def _wants_an_array(note: str) -> bool:
    return bool(re.match(r"(\w+\.)*(NDArray|ndarray)\b", note)) and "|" not in note


def _annotated(note: str) -> dict[str, Any]:
    """The parts of a form that an annotation settles."""
    words = set(re.findall(r"\w+", note))
    settled: dict[str, Any] = {}
    if len(numbers := words & {"int", "float"}) == 1 and "tuple" not in words:
        settled["whole"] = numbers.pop()
    if dimensions := re.search(r"ndarray\[tuple\[(int(?:, int)?)\]", note):
        settled["vector"] = "2-D" if "," in dimensions[1] else "1-D"
    if kinds := words & {"csc_array", "csc_matrix", "csr_array", "csr_matrix"}:
        settled["sparse"] = min(kinds)
    elif "spmatrix" in words:
        settled["sparse"] = "csc_matrix"
    return settled


def _wants_integers(note: str) -> bool:
    return bool(re.search(r"(NDArray|dtype|[lL]ist|Sequence)\[(np\.|numpy\.)?int", note))


def _as_integers(value: Any) -> Any:
    is_whole = is_numeric(value) and value.dtype == float and not np.mod(value, 1).any()
    return value.astype(int) if is_whole else value


def _in_snake_case(value: Any) -> Any:
    if type(value) is not dict:
        return list(map(_in_snake_case, value)) if type(value) is list else value
    renamed = {snake_case(name): _in_snake_case(item) for name, item in value.items()}
    return renamed if len(renamed) == len(value) else value


def _with_attributes(value: Any) -> Any:
    if type(value) is dict:
        return SimpleNamespace(**{name: _with_attributes(item) for name, item in value.items()})
    return list(map(_with_attributes, value)) if type(value) is list else value


def _is_left_out(value: Value) -> bool:
    return is_numeric(value) and value.shape == (0, 0)


def _is_whole(leaf: Any) -> bool:
    return is_numeric(leaf) and leaf.size == 1 and leaf.dtype == float and leaf.item().is_integer()


def _are_whole(value: Value) -> bool:
    if not (is_numeric(value) and value.size > 1 and value.dtype == float):
        return False
    return bool((value == value.round()).all() and (abs(value) < 2**53).all())


def _is_column(leaf: Any) -> bool:
    return is_numeric(leaf) and leaf.shape[1:] == (1,) and leaf.size != 1


def _is_row(leaf: Any) -> bool:
    return is_numeric(leaf) and leaf.ndim == 2 and len(leaf) == 1 and leaf.size != 1
