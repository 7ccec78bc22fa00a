"""A user's .m file, ready to be run in Octave."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

from ..errors import InputError, PyportError
from .m_source import MSource, with_siblings
from .m_trace import MTracer
from .scratch import prepare
from .session import Answer, Job, OctaveError, shared_session


class MProgram:
    def __init__(self, path: Path) -> None:
        if path.suffix != ".m":
            raise InputError(f"{path} is not a .m file; give the MATLAB side first")
        self.source = MSource(path.absolute())
        self.sources = with_siblings(self.source)
        self.signature = self.source.main
        # Octave calls a function by its file's name, which must then be an identifier.
        self.name = path.stem
        if not re.fullmatch(r"[A-Za-z_]\w*", self.name, re.ASCII):
            self.name = self.signature.name if self.signature else "script"

    @property
    def parameters(self) -> list[str]:
        names = self.signature.parameters if self.signature else []
        return [name if name != "~" else f"unused{i}" for i, name in enumerate(names, 1)]

    def run(self, job: Job, scratch: Path, timeout: float, tracer: MTracer | None = None) -> Answer:
        folder = prepare(Path(tempfile.mkdtemp(dir=scratch)) / "m", self.sources)
        path, hoisted = self.source.path, []
        has_local_functions = self.source.functions and not self.signature
        if tracer or has_local_functions or (self.signature and self.name != path.stem):
            path, hoisted = folder / f"{self.name}.m", self._stage(folder, tracer)
        job = replace(
            job,
            folder=folder,
            path=[folder, self.source.path.parent],
            function_name=self.name if self.signature else "",
            script=None if self.signature else path,
            probes=tracer.size if tracer else 0,
        )
        try:
            return shared_session().run(job, timeout)
        except OctaveError as error:
            message = str(error).replace(f"{folder}/", "")
            for name in [self.name, *hoisted]:
                message = message.replace(f" {name}.m", f" {self.source.path.name}")
            missing = [p for p in self.parameters if f"'{p}' undefined" in message]
            advice = f". Give {missing[0]} as an input." if missing else ""
            if "nonconformant" in message and any(
                getattr(v, "ndim", 0) == 1 for v in job.inputs.values()
            ):
                advice = ". A 1-D input reaches Octave as a row; give a column the shape (n, 1)."
            raise PyportError(message + advice) from None

    def _stage(self, folder: Path, tracer: MTracer | None) -> list[str]:
        """Write working copies, and return the names of the functions moved out of a script."""
        for sibling in self.sources[1:]:
            name = sibling.path.stem
            data = tracer.instrument(sibling, name) if tracer and sibling.main else sibling.data
            (folder / sibling.path.name).write_bytes(data)
        data = tracer.instrument(self.source, self.name) if tracer else self.source.data
        lines = data.split(b"\n")
        # MATLAB finds the functions at the end of a script; Octave must meet them before use.
        local = {} if self.signature else self.source.function_nodes
        for name, node in local.items():
            first, last = node.start_point[0], node.end_point[0]
            if lines[first].lstrip().startswith(b"function"):
                body, lines[first : last + 1] = (
                    lines[first : last + 1],
                    [b""] * (last + 1 - first),
                )
                (folder / f"{name}.m").write_bytes(b"\n" * first + b"\n".join(body) + b"\n")
        (folder / f"{self.name}.m").write_bytes(b"\n".join(lines))
        return list(local)
