"""Turn `arguments` blocks, which Octave ignores, into statements that do what they declare."""

from ..syntax.edits import Edits, quoted
from ..syntax.m_source import MFunction, MSource
from ..syntax.m_tree import Declaration, Name, Section
from ..syntax.source import root_of


def edit(source: MSource, edits: Edits) -> None:
    for function in source.functions.values():
        for block in function.blocks:
            if _is_plain(block):
                _translate(block, function, edits)
            else:
                _drop(block, edits)


def _is_plain(block: Section) -> bool:
    has_class_fields = any("?" in declared.name for declared in block.declarations)
    return not ({"Repeating", "Output"}.intersection(block.attributes) or has_class_fields)


def _drop(block: Section, edits: Edits) -> None:
    """One that only validates outputs, or `varargin`, changes no answer."""
    is_harmless = all(
        not (d.size or d.class_name) and (d.name == "varargin" or "Output" in block.attributes)
        for d in block.declarations
    )
    edits.replace(block.start, block.end, "" if is_harmless else "pyport__block('arguments');")


def _translate(block: Section, function: MFunction, edits: Edits) -> None:
    """The validators and defaults stay where they are, since other edits may apply to them."""
    binding = _binding(block, function, edits)
    done = block.start
    for declared in block.declarations:
        name, root = declared.name, root_of(declared.name)
        text = f"{binding}pyport__checks = {{"
        for validator in declared.validators:
            edits.replace(done, validator.start, text)
            edits.wrap(validator, f"@({root})", f"({name})" if isinstance(validator, Name) else "")
            done, text = validator.end, ", "
        text = "}; " if declared.validators else f"{text}}}; "
        given = f"pyport__given({quoted(name)})"
        if declared.default:
            edits.replace(done, declared.default.start, f"{text}if ~{given}, {name} = ")
            done, text = declared.default.end, "; end; "
        elif name == root and name != "~":
            text += f"if ~{given}, error('MATLAB:minrhs', 'Not enough input arguments.'); end; "
        validation = f"pyport__run_validators({root}, pyport__checks);"
        checks = f"if {given}, {_conversion(declared)} {validation} end; "
        edits.replace(done, declared.end, text if name == "~" else text + checks)
        done, binding = declared.end, ""
    edits.replace(done, block.end, "")


def _conversion(declared: Declaration) -> str:
    size = " ".join("NaN" if length == ":" else length for length in declared.size)
    described = f"{quoted(declared.name)}, {quoted(declared.class_name)}, [{size}]"
    return f"{declared.name} = pyport__converted({declared.name}, {described});"


def _binding(block: Section, function: MFunction, edits: Edits) -> str:
    """With name-value pairs, the function takes `varargin` and shares it out itself."""
    pairs = [declared.name for declared in block.declarations if "." in declared.name]
    if not (pairs and function.parameters_span):
        return ""
    edits.replace(*function.parameters_span, "(varargin)")
    declared = [d for own in function.blocks for d in own.declarations if "." not in d.name]
    required = sum(not d.default for d in declared)
    places, named = (", ".join(map(quoted, names)) for names in ([d.name for d in declared], pairs))
    return f"pyport__bind(varargin, {{{places}}}, {required}, {{{named}}}); "
