"""How a port takes its arguments and gives its results, where that is not as its .m does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...values.spelling import partner

UNUSED = "~"  # in an order: something of the port's alone
ALL = "*"


@dataclass(frozen=True)
class Conventions:
    """All are by the .m's names."""

    argument_order: Sequence[str] = ()
    output_order: Sequence[str] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)
    option_words: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # the keywords
    python_defaults: Mapping[str, Any] = field(default_factory=dict)
    stack_axis: Mapping[str, int] = field(default_factory=dict)
    transposed: Sequence[str] = ()

    @property
    def names_parameters(self) -> bool:
        return bool(self.argument_order or self.renamed)

    def keywords_for(self, value: object) -> Mapping[str, Any] | None:
        """If it is an option word, in any case."""
        words = self.option_words if isinstance(value, str) else {}
        return next(
            (own for word, own in words.items() if word.lower() == str(value).lower()), None
        )

    def parameters_for(self, inputs: Mapping[str, Any], known: Sequence[str]) -> dict[str, str]:
        """The port's for each input that has one.

        By the settings; else by name, if it keeps all the names; else by place.
        """
        names = [name for name, value in inputs.items() if self.keywords_for(value) is None]
        if self.argument_order:
            return {n: p for n, p in zip(self.argument_order, known, strict=False) if n in names}
        found = {name: self.renamed[name] for name in names if self.renamed.get(name) in known}
        rest = [name for name in names if name not in found]
        free = [parameter for parameter in known if parameter not in self.renamed.values()]
        partners = [partner(name, free) for name in rest]
        pairs = zip(rest, partners if all(partners) else free, strict=False)
        return found | {name: parameter for name, parameter in pairs if parameter}

    def to_port(self, name: str, value: Any) -> Any:
        axis = self._axis(name, value)
        return value if axis is None else np.moveaxis(value, -1, axis)

    def from_port(self, name: str, value: Any) -> Any:
        axis = self._axis(name, value)
        return value if axis is None else np.moveaxis(value, axis, -1)

    def _axis(self, name: str, value: Any) -> int | None:
        """Where the port has MATLAB's last one."""
        if not isinstance(value, np.ndarray) or value.ndim < 2:
            return None
        if value.ndim == 2:
            return 0 if name in self.transposed else None
        return self.stack_axis.get(name, self.stack_axis.get(ALL))
