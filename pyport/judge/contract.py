"""Which results of a call count, and how closely. check/ proposes what settings omit."""

from dataclasses import dataclass, field

from ..values.closeness import Tolerance
from ..values.indices import Indices


@dataclass(frozen=True)
class ScriptTerms:
    """A script declares no outputs, so its variables are sorted by what it does with them."""

    results: frozenset[str] = frozenset()  # each needs a partner; the rest are temporaries
    plumbing: frozenset[str] = frozenset()  # such as a file's id, which is never compared
    only_plots: bool = False  # it computes nothing but what it plots
    tags: tuple[tuple[str, str], ...] = ()  # a variable of the .m, and the port's name for it


@dataclass(frozen=True)
class Contract:
    tolerance: Tolerance = field(default_factory=Tolerance)
    index: Indices = field(default_factory=Indices)
    outputs: tuple[str, ...] = ()  # the results to compare, if not all
    up_to_sign: tuple[str, ...] = ()
    script: ScriptTerms = ScriptTerms()
    further_outputs: tuple[str, ...] = ()  # that the .m has, but that the call did not ask for
    has_output_order: bool = False  # the settings say which outputs the port returns
    field_names: frozenset[str] = frozenset()  # which a port may spell otherwise
    # In a lone call, an error of the .m is more likely a wrong input than the point of it.
    errors_are_answers: bool = False
    may_give_nothing: bool = False  # then it agrees by not raising

    # These only word the reasons.
    m_file: str = "the .m"
    outputs_option: str = "--outputs"
