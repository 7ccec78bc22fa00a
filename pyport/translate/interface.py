"""How one port is called by another."""

import keyword
from dataclasses import dataclass, field
from typing import NamedTuple

from ..values.spelling import snake_case
from .flow import Need
from .kinds import UNKNOWN, Kind

# The modules and builtins that drafts use, which a variable of the .m must not hide.
_MODULES = {"np", "ml", "plt", "pd", "scipy", "platform", "shared"}
_TYPES = {"NDArray", "Any", "Callable", "ArrayLike"}
_BUILTINS = """abs all any bool callable chr complex dict enumerate float getattr hasattr int
isinstance len list map max min object ord print range setattr sorted str sum super tuple type zip
Exception ValueError NotImplementedError"""
RESERVED = frozenset({*keyword.kwlist, *_MODULES, *_TYPES, *_BUILTINS.split()})


def python_name(name: str) -> str:
    return f"{name}_" if name in RESERVED else name


def function_name(name: str) -> str:
    return python_name(snake_case(name))


class Slot(NamedTuple):
    """A parameter or an output."""

    name: str
    kind: Kind = UNKNOWN
    is_zero_based: bool = False
    is_natural: bool = False  # its form follows its present shape, and not its kind
    need: Need = Need.NONE


@dataclass
class Interface:
    module: str
    name: str
    parameters: list[Slot] = field(default_factory=list)
    outputs: list[Slot] = field(default_factory=list)
    options: list[Slot] = field(default_factory=list)  # name-value pairs, which are keywords
    has_varargout: bool = False
    takes_nargout: bool = False
    gives_new_values: bool = False  # and never a part of an argument
    gives_as_asked: bool = False  # since no record has its last outputs
    is_static: bool = False
    is_constant: bool = False  # a property of a class, which is not called
    obstacle: str = ""  # to calling it
    rest: Kind = UNKNOWN  # of `varargin`

    @property
    def gives_a_tuple(self) -> bool:
        return len(self.outputs) > 1 or self.has_varargout
