#!/usr/bin/env python3
"""Set pyport up in .venv, then run it. Needs only Python 3.11 or later.

python3 run.py verify    (any words other than `test` go to pyport)
python3 run.py test      (further words go to tox)
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PYPORT = [str(PYTHON), "-P", "-m", "pyport"]


def set_up(*words: "str | Path") -> bool:
    """Output goes to stderr, so that stdout holds the command's result alone."""
    return subprocess.run(words, stdout=sys.stderr, check=False).returncode == 0


def install(name: str, *requirements: str) -> None:
    """Install once, and again when the dependencies change or the checkout moves."""
    stamp = VENV / f"installed-{name}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing {name} in {VENV} ...", file=sys.stderr, flush=True)
    has_venv = PYTHON.exists() and any(VENV.glob("installed-*"))
    pip = PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    if not (
        (has_venv or set_up(sys.executable, "-m", "venv", VENV)) and set_up(*pip, *requirements)
    ):
        print(f"Could not install {name}; see the error above.", file=sys.stderr)
        sys.exit(2)
    stamp.write_text(wanted)


def needs_octave(words: "list[str]") -> bool:
    if not words or "--recorded" in words or "--help" in words:
        return False
    is_own_pair = words[0] == "study" and any(word.endswith(".m") for word in words)
    return is_own_pair or words[0] in ("verify", "regen", "check", "test")


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        print("pyport needs Python 3.11 or later.", file=sys.stderr)
        return 2
    install("pyport", "--editable", str(ROOT))
    if needs_octave(words):
        set_up(*PYPORT, "install-octave", "--if-missing")  # if it fails, the command says so
    command = [*PYPORT, *words]
    if words[:1] == ["test"]:
        install("tox", "tox>=4", "tox-uv")  # with uv, an environment is ready in seconds
        command = [str(PYTHON), "-m", "tox", "run", "-c", str(ROOT / "tox.ini"), *words[1:]]
    if os.name == "posix":
        os.execv(command[0], command)  # so that signals reach the command itself
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
