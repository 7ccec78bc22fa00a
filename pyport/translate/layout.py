"""Lay drafts out as a module, with the .m's comments where they stood."""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ..syntax import m_tree as m
from ..syntax.m_source import MSource
from . import classes
from .annotations import shape_in_words
from .functions import Draft
from .interface import python_name
from .statements import Line

WIDTH = 88  # ruff's
INDENT = "    "
_MARKERS = re.compile(r"\s*(?:[%#]+|\.\.\.)")
_OPERATORS = {"plus": "add", "minus": "sub", "uminus": "neg", "times": "mul", "mtimes": "matmul"}


@dataclass
class Page:
    """One .m file, as far as it has been written."""

    source: MSource
    unreached: Collection[tuple[int, int]]  # statements, by their lines and starts
    has_tags: bool = True  # they count the lines of the module's own .m

    def __post_init__(self) -> None:
        self._rows = self.source.data.decode(errors="replace").split("\n")
        self._comments: dict[int, str] = {}
        for comment in self.source.tree.comments:
            rows = (
                comment.text.encode(errors="surrogateescape").decode(errors="replace").split("\n")
            )
            for number, row in enumerate(rows, comment.line):
                if row.strip() and row.strip() not in ("%{", "%}", "#{", "#}", "..."):
                    self._comments[number] = _printable(
                        row[found.end() :] if (found := _MARKERS.match(row)) else f" {row}"
                    )
        self._last = 0  # the last line of the .m that has been written

    def script(self, draft: Draft) -> list[str]:
        depth, name = 0 if draft.brief.is_plain_script else 1, draft.interface.name
        rows = [*self._body(draft.lines, depth), *self._comments_before(len(self._rows) + 1, depth)]
        if draft.brief.is_plain_script:
            return rows
        start = [] if draft.parameters else ["", 'if __name__ == "__main__":', f"{INDENT}{name}()"]
        return [f"def {name}({', '.join(draft.parameters)}) -> None:", *rows, *start]

    def help_text(self, first: int, depth: int, heading: int = 0) -> list[str]:
        """The comments from this line on; or else those just above the heading."""
        numbers = list(self._run(first, 1)) or sorted(self._run(heading - 1, -1))
        text = textwrap.dedent("\n".join(self._comments.pop(number) for number in numbers)).strip()
        if not text:
            return []
        text = text.replace('"""', "'''").replace("\n\n\n", "\n\n")
        opening = 'r"""' if "\\" in text else '"""'
        is_short = "\n" not in text and not text.endswith(('"', "\\"))
        whole = f'{opening}{text}"""' if is_short else f'{opening}{text}\n"""'
        return textwrap.indent(whole, INDENT * depth).split("\n")

    def _run(self, number: int, step: int) -> Iterator[int]:
        while step > 0 and number <= len(self._rows) and not self._rows[number - 1].strip():
            number += 1
        while 0 < number <= len(self._rows) and self._rows[number - 1].lstrip().startswith(
            ("%", "#")
        ):
            yield from [number] if number in self._comments else []
            number += step

    def function(self, draft: Draft, depth: int, remark: str = "", name: str = "") -> list[str]:
        definition = draft.brief.definition
        assert definition
        parameters = list(draft.parameters)
        heading_end = (
            self._line_at(definition.parameters_span[1])
            if definition.parameters_span
            else definition.line
        )
        docstring = self.help_text(heading_end + 1, depth + 1, definition.line)
        done = list(self._comments_before(definition.line, depth))
        if name and parameters and not draft.interface.is_static:
            parameters[0] = parameters[0].partition(":")[0]
        decorators = [f"{INDENT * depth}{own}" for own in _decorators(draft)] if name else []
        heading = f"def {name or draft.interface.name}({', '.join(parameters)}) -> {draft.returns}:"
        done += [*decorators, INDENT * depth + heading, *docstring]
        for note in filter(None, [remark, _assumptions(draft)]):
            done += textwrap.wrap(
                note,
                WIDTH,
                initial_indent=f"{INDENT * (depth + 1)}# ",
                subsequent_indent=f"{INDENT * (depth + 1)}# ",
            )
        inner = [self._nested(own, depth + 1) for own in draft.nested]
        self._last = heading_end
        # Python must meet a nested function before its first call, and after what it declares.
        start = next((at for at, line in enumerate(draft.lines) if line.node), len(draft.lines))
        done += self._body(draft.lines[:start], depth + 1) + [row for own in inner for row in own]
        done += self._body(draft.lines[start:], depth + 1)
        done += self._comments_before(self._line_at(definition.end), depth + 1)
        if not (docstring or inner or any(line.text for line in draft.lines)):
            done.append(INDENT * (depth + 1) + "pass")
        return done

    def _nested(self, draft: Draft, depth: int) -> list[str]:
        assert draft.brief.definition
        first = draft.brief.definition.line
        earlier = {n: self._comments.pop(n) for n in list(self._comments) if n < first}
        done = self.function(draft, depth)
        self._comments = dict(sorted((self._comments | earlier).items()))
        return done

    def classdef(self, drafts: Sequence[tuple[Draft, str]], parent: str) -> list[str]:
        classdef = classes.classdef_in(self.source.tree)
        assert classdef
        docstring = self.help_text(classdef.line + 1, 1, classdef.line)
        done = [
            f"class {python_name(self.source.path.stem)}{parent and f'({parent})'}:",
            *docstring,
        ]
        names = {draft.brief.routine.name for draft, _ in drafts}
        for draft, _ in drafts:
            done += (
                self._body(draft.lines, 1) if draft.brief.routine.name == classes.CONSTANTS else []
            )
        guarded = classes.guarded_properties_of(classdef)
        setters = {name[4:] for name in names if name.startswith("set.")}
        for name in sorted(setters - {name[4:] for name in names if name.startswith("get.")}):
            done += [
                "    @property",
                f"    def {python_name(name)}(obj) -> Any:",
                f"        return obj._{name}",
            ]
        for draft, remark in sorted(drafts, key=lambda own: own[0].brief.changes_in_place):
            if draft.brief.routine.name != classes.CONSTANTS:
                own = "__init__" if draft.brief.is_constructor else draft.interface.name
                done += self.function(draft, 1, remark, own)
        for name in map(python_name, sorted(guarded - setters)):
            done += [
                f"    @{name}.setter",
                f"    def {name}(obj, value: Any) -> None:",
                f"        obj._{name} = value",
            ]
        return done + [
            f"    __{_OPERATORS[name]}__ = {name}" for name in _OPERATORS if name in names
        ]

    def _line_at(self, place: int) -> int:
        return self.source.data.count(b"\n", 0, place) + 1

    def _comments_before(self, number: int, depth: int) -> Iterator[str]:
        for own in [own for own in self._comments if own < number]:
            yield from self._gap_before(own)
            text = self._comments.pop(own)
            yield f"{INDENT * depth}#{text if text[:1] in ' ' else f' {text}'}".rstrip()

    def _gap_before(self, number: int) -> list[str]:
        has_gap = self._last < number - 1 and not self._rows[number - 2].strip()
        self._last = max(self._last, number)
        return [""] if has_gap else []

    def _body(self, lines: Sequence[Line], depth: int) -> list[str]:
        done: list[str] = []
        for at, line in enumerate(lines):
            indent = INDENT * (depth + line.depth)
            # What is added ahead of a statement goes below that statement's comments.
            ahead = line.node or (
                lines[at + 1].node if line.why == "its parts follow" and lines[at + 1 :] else None
            )
            if ahead:
                is_clause = line.text.startswith(("el", "except", "case")) and line.text.endswith(
                    ":"
                )
                inside = (
                    lines[at - 1].depth
                    if is_clause and not lines[at - 1].text.endswith(":")
                    else line.depth
                )
                done += [
                    *self._comments_before(ahead.line, depth + inside),
                    *self._gap_before(ahead.line),
                ]
            if not line.node:
                done.append(indent + line.text + (f"  # added: {line.why}" if line.why else ""))
            else:
                done += self._statement(line, line.node, indent)
        return done

    def _statement(self, line: Line, node: m.Node, indent: str) -> list[str]:
        end = node.clauses[0].end if isinstance(node, m.Compound) else node.end
        numbers = range(node.line, node.line + self.source.data.count(b"\n", node.start, end) + 1)
        remarks = [own for n in numbers if (own := self._comments.pop(n, "").strip())]
        self._last = max(self._last, numbers[-1])
        tag = f"m:{node.line}" if self.has_tags else f"line {node.line}"
        if not line.text:
            remarks += [f"omitted {tag}: {line.why}"] if line.why else []
            return [f"{indent}# {own}" for own in remarks]
        is_bare = line.text in ("else:", "try:", "case _:")
        text = f"{indent}{line.text}" + ("" if is_bare else f"  # {tag}")
        text += (
            " (not reached)" if (node.line, node.start) in self.unreached and not is_bare else ""
        )
        whole = f"{text}  {'# ' if is_bare else ''}{remarks[0]}" if len(remarks) == 1 else ""
        return (
            [whole]
            if whole and len(whole) <= WIDTH
            else [*(f"{indent}# {own}" for own in remarks), text]
        )


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text.expandtabs(4)).rstrip()


def _decorators(draft: Draft) -> list[str]:
    accessor = draft.brief.definition.accessor if draft.brief.definition else ""
    if accessor:
        return ["@property" if accessor == "get." else f"@{draft.interface.name}.setter"]
    return ["@staticmethod"] if draft.interface.is_static else []


def _assumptions(draft: Draft) -> str:
    """What a caller must know, and no annotation says."""
    slots = [*draft.interface.parameters, *draft.interface.outputs]
    shapes = [
        f"{s.name} as {words}"
        for s in draft.interface.parameters
        if (words := shape_in_words(s.kind))
    ]
    from_zero = list(dict.fromkeys(slot.name for slot in slots if slot.is_zero_based))
    sentences = [f"Drafted for {', '.join(shapes)}."] if shapes else []
    sentences += [f"Counting from 0: {', '.join(from_zero)}."] if from_zero else []
    return " ".join(sentences)
