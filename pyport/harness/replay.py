"""Fixtures for users' own ports: Octave's answer, kept for machines that have no Octave."""

import hashlib
import io
import json
from pathlib import Path
from typing import Any

from ..errors import PyportError
from ..files import write_atomically
from . import stored, wire
from .m_program import MProgram
from .scratch import files_in, named_files
from .session import Answer, Job
from .values import cell, for_octave

FORMAT, VERSION = "pyport-check-fixture", 1
MEND = "Record it again where there is an Octave: pytest --pyport-regen"


class StaleFixture(PyportError):
    """A fixture does not hold Octave's answer to today's .m and inputs."""


def fingerprint(program: MProgram, job: Job) -> dict[str, str]:
    """Hashes of all that Octave's answer depends on."""
    files = [source.path for source in program.sources]
    files += [file for path in named_files(program.sources) for file in files_in(path)]
    home = program.source.path.parent
    inputs = io.BytesIO()
    wire.write(inputs, for_octave({"inputs": job.inputs, "seed": job.seed}))
    return {
        **{f.relative_to(home).as_posix(): stored.text_hash(f.read_bytes()) for f in files},
        "the inputs": hashlib.sha256(inputs.getbuffer()).hexdigest(),
    }


def _checksum(outputs: Any) -> str:
    return stored.text_hash(json.dumps(outputs).encode())


def _read(path: Path) -> dict[str, Any] | None:
    """The file's content, or None if it is ours but damaged."""
    data = path.read_bytes()
    if data.strip() and FORMAT.encode() not in data:
        raise PyportError(f"{path} is not a pyport fixture; name another file, or delete it")
    try:
        content: dict[str, Any] = json.loads(data)
        if content["version"] != VERSION:
            raise PyportError(f"{path} was written by a newer pyport; upgrade to read it")
        is_whole = content.keys() >= {"octave", "hashes", "plots"}
        return (
            content if is_whole and content["checksum"] == _checksum(content["outputs"]) else None
        )
    except (ValueError, KeyError, TypeError):
        return None


def record(path: Path, hashes: dict[str, str], answer: Answer) -> None:
    if path.exists():
        _read(path)  # refuses to overwrite someone else's file
    is_script = isinstance(answer.outputs, dict)
    outputs = stored.encode(answer.outputs if is_script else cell(answer.outputs))
    content = {
        "format": FORMAT,
        "version": VERSION,
        "octave": answer.version,
        "hashes": hashes,
        "plots": answer.plots,
        "checksum": _checksum(outputs),
        "outputs": outputs,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, stored.dumps(content))


def replay(path: Path, hashes: dict[str, str]) -> Answer:
    if not (content := _read(path)):
        raise StaleFixture(f"The fixture {path} is damaged. {MEND}")
    if changed := sorted({name for name, _ in hashes.items() ^ content["hashes"].items()}):
        raise StaleFixture(f"The fixture {path} is stale: {', '.join(changed)} changed. {MEND}")
    outputs = stored.decode(content["outputs"])
    outputs = outputs if isinstance(outputs, dict) else list(outputs.flat)
    return Answer(content["octave"], outputs, content["plots"], {})
