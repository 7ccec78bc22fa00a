"""pytest's view of a pyport.toml: one test for each function."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

import pytest

from ..engines.octave.locate import has_octave
from ..errors import PyportError
from .layout import Project
from .replay import Replayer
from .rows import AGREEING, Standing


class ProjectFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.project = Project(self.path)
            names = sorted(self.project.functions)
        except PyportError as error:
            raise self.CollectError(str(error)) from None
        yield from (FunctionTest.from_parent(self, name=name) for name in names)
        if self.project.settings.min_coverage or self.project.settings.min_branch_coverage:
            yield CoverageTest.from_parent(self, name="minimum-coverage")

    @cached_property
    def replayer(self) -> Replayer:
        stack = ExitStack()
        self.config.add_cleanup(stack.close)
        replayer = stack.enter_context(Replayer(self.project, has_octave()))
        for name, why in (item for run in replayer.runs.values() for item in run.failures.items()):
            self.warn(pytest.PytestWarning(f"Some calls were not recorded. {name}: {why}"))
        return replayer


class _ProjectTest(pytest.Item):
    def runtest(self) -> None:
        assert isinstance(self.parent, ProjectFile)
        try:
            complaints = self.complaints(self.parent.replayer)
        except PyportError as error:
            complaints = [str(error)]
        if complaints:
            pytest.fail("\n".join(complaints), pytrace=False)

    def complaints(self, replayer: Replayer) -> list[str]:
        raise NotImplementedError

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class FunctionTest(_ProjectTest):
    def complaints(self, replayer: Replayer) -> list[str]:
        row = replayer.row(replayer.project.functions[self.name])
        if row.verdict is Standing.SKIPPED:
            pytest.skip(row.reason)
        is_spared = row.verdict is Standing.UNPORTED and self.config.getoption("--pyport-paired")
        if (is_spared or row.verdict is Standing.KNOWN) and not replayer.errors():
            pytest.xfail(f"{row.verdict}: {row.reason}")
        if row.verdict not in (*AGREEING, Standing.UNCALLED, Standing.KNOWN):
            return [f"{row.verdict}: {row.explanation()}", *row.notes]
        if not (errors := replayer.errors()) and row.verdict is Standing.UNCALLED:
            pytest.skip("uncalled: no driver calls it")
        return errors


class CoverageTest(_ProjectTest):
    def complaints(self, replayer: Replayer) -> list[str]:
        return replayer.summary().shortfalls
