"""Octave's `%!` blocks as files of code. Each has its own, so a slip in one stops no other."""

import re

from ...syntax.edits import quoted
from ...syntax.octave_blocks import Block


def files_for(blocks: list[Block], name: str, script: str = "") -> dict[str, str]:
    """By their stems. `name` runs them all, after the file itself if that is a `script`."""
    files, shared = {}, ""
    steps = [_tried(script, "the script", "")] if script else []
    for block in blocks:
        stem = f"{name}_{block.line}"
        if block.keyword == "shared":
            shared = ", ".join(block.names("variables"))
            steps += [f"{variable} = [];" for variable in block.names("variables")]
        is_apart = not shared or block.keyword in ("demo", "function")
        call = f"{stem}()" if is_apart else f"[{shared}] = {stem}({shared})"
        files[stem] = _text_of(block, call)
        call = call.removesuffix("()")  # which a script does not take
        steps.append(_tried(call, f"%!{block.keyword} at line {block.line}", _expectation(block)))
    return files | {name: "\n".join([f"function {name}()", *steps, "end\n"])}


def _text_of(block: Block, signature: str) -> str:
    above = "\n" * (block.line - 1)
    if block.keyword == "function":  # a script makes it known everywhere, as Octave's `test` does
        is_closed = re.search(r"\bendfunction\s*$", block.code)
        return f"1; {above}{block.code}\n{'' if is_closed else 'end'}\n"
    code = block.code if block.is_known else "error('Octave has no such kind of block');"
    if block.keyword == "testif":
        has = [f"feval('__have_feature__', {quoted(name)})" for name in block.names("features")]
        condition = " && ".join([*has, f"({block.heading.get('condition', '').strip() or 'true'})"])
        code = f"pyport__verify('assumeTrue', [], {condition}); {code}"
    return f"function {signature}{above or ', '}{code}\nend\n"


def _expectation(block: Block) -> str:
    """The last argument of pyport__test_failed.m, if it takes one."""
    if block.keyword == "error":
        wanted = block.heading.get("expected") or block.heading.get("identifier", "")
        return "any" if "undefined" in wanted.lower() else "raised"
    return "known" if block.is_known_to_fail else ""


def _tried(call: str, name: str, expectation: str) -> str:
    given = ", ".join([quoted(name), "pyport__error", quoted(expectation)])
    return f"try, {call}; catch pyport__error; pyport__test_failed({given}); end"
