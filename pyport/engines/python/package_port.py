"""A port that is a member of a package. The worker imports that once."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...syntax.py_resolver import with_imports
from ...syntax.py_source import PySource, read_py
from ...values.replay import Replay
from .calls import PortCall, PortOutcome, Signature
from .worker import Worker


@dataclass(frozen=True)
class Member:
    """A function, class or method of a module."""

    module: str
    name: str  # "push", or "Stack.push"
    file: Path
    signature: Signature = field(default_factory=Signature, compare=False)

    def __str__(self) -> str:
        return f"{self.module}:{self.name}"


@dataclass(frozen=True)
class PortClass:
    """What stands for a class of MATLAB's."""

    kind: Member
    to_python: Member | None = None  # given a dict of the properties
    from_python: Member | None = None


@dataclass(frozen=True)
class PortMember:
    """What the worker needs to know of a port."""

    port: Member
    folder: Path
    fallback: Path
    adapter: Member | None = None
    classes: tuple[tuple[str, PortClass], ...] = ()  # for MATLAB's objects, by the names of theirs
    stubs: tuple[tuple[Member, Replay], ...] = ()  # to answer in place of other ports

    @property
    def module(self) -> str:
        return self.port.module

    @property
    def sources(self) -> list[PySource]:
        files = [member.file for member in (self.port, self.adapter) if member]
        found = (source for file in files for source in with_imports(read_py(file)))
        return list({source.path: source for source in found}.values())


@dataclass(frozen=True)
class PackagePort:
    worker: Worker
    target: PortMember

    @property
    def label(self) -> str:
        return str(self.target.port)

    @property
    def function_name(self) -> str:
        return self.target.port.name

    @cached_property
    def sources(self) -> list[PySource]:
        return self.target.sources

    @property
    def signature(self) -> Signature:
        return (self.target.adapter or self.target.port).signature

    def run(self, calls: list[PortCall], timeout: float) -> list[PortOutcome]:
        return [self.worker.run(self.target, call, timeout) for call in calls]

    def run_together(self, calls: list[PortCall], timeout: float) -> list[PortOutcome]:
        """Far quicker for small calls. It ends with the first that hangs or kills its worker."""
        return self.worker.run_together(self.target, calls, timeout)
