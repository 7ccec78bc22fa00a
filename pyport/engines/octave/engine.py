"""Run calls in an Octave that stays warm between them."""

import atexit
import os
import re
import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from ... import debug
from ...dialect.vouching import UNVOUCHED, Form, doubt_about
from ...errors import InputError
from ...values.contents import Written
from ...values.mat import is_beyond_octave, variables_in
from ...values.model import Opaque, Value, cell, leaves, leaves_in, with_leaves
from ...values.wire import Message
from .. import outside
from ..calls import Call, Failure, Outcome, out_of_time
from . import shadows
from .messages import Notebook, OctaveCall, outcomes_of, request_for, without, write_makers
from .packages import known_names, needed_by, why_missing, write_guards
from .pipes import Died, TimedOut
from .process import Process
from .rewriting import DOOR_PREFIX, Instrument
from .stage import Stage, Workspace

_DIED = Failure("Octave died: it crashed, ran out of memory or was told to quit.")
_of_thread = threading.local()


@dataclass(frozen=True)
class OctaveEngine:
    workspace: Workspace
    instrument: Instrument | None = None

    def run(self, calls: Sequence[Call], timeout: float) -> list[Outcome]:
        """An outcome for each call, whatever the program does. `timeout` is for each.

        Like calls are first tried in one request, which serves if none leaves a trace. They are
        then all said to have used the files that any of them did.
        """
        session, own = own_session(), list(map(OctaveCall.of, calls))
        with session.lock:
            are_alike = len(own) > 1 and len(set(map(_setting_of, own))) == 1
            if are_alike and (together := session.answers(self, own, timeout)):
                return together
            return [outcome for call in own for outcome in session.answers(self, [call], timeout)]


def _setting_of(call: OctaveCall) -> object:
    """What calls must share to go in one request."""
    if call.before.files or call.notebook:
        return id(call)
    names = tuple(call.inputs) if call.script else ()
    return (
        call.name,
        call.doors,
        call.script,
        names,
        call.seed,
        call.dialect,
        call.perturbation,
        call.clock,
    )


@dataclass
class _Octave:
    """One process, and what is known to be in it."""

    process: Process
    stage: Stage | None = None
    notebook: Notebook | None = None  # of the last call
    is_clean: bool = False  # the last call left the stage's files as it found them
    leftovers: set[Path] = field(default_factory=set)  # files that left a state or functions
    is_locked: bool = False  # a function of the user's has called mlock
    has_classes: bool = False  # a classdef of the user's has been loaded
    packages: set[str] = field(default_factory=set)
    last_rehash: object = None  # the copy as it was then; each takes long
    _words_known: object = None  # when the packages were last looked up

    def reusable_stage(self, engine: OctaveEngine, call: Call) -> Stage | None:
        stage = self.stage
        is_same = stage and (stage.workspace, stage.dialect) == (engine.workspace, call.dialect)
        if not (stage and is_same and self.is_clean):
            return None
        return stage if stage.workspace.is_project or stage.copy.is_current() else None

    def is_spoilt(self, call: Call, keeps_code: bool) -> bool:
        """Octave cannot be made to forget a locked function, a classdef or a package."""
        has_old_classes = self.has_classes and not keeps_code
        return (
            self.is_locked or has_old_classes or (bool(self.packages) and call.dialect == "octave")
        )

    def note_what_ran(self, stage: Stage, ran: Collection[Path]) -> None:
        self.leftovers = stage.lasting.intersection(ran)
        self.is_locked |= not stage.locking.isdisjoint(ran)
        self.has_classes |= not set(stage.classes.values()).isdisjoint(ran)

    def new_packages(self, stage: Stage) -> list[str]:
        if self._words_known == (stage, len(stage.words), stage.instrument):
            return []
        self._words_known = stage, len(stage.words), stage.instrument
        new = stage.packages() - self.packages
        self.packages |= new
        for package in new:
            write_guards(package, self.process.home)
        return sorted(new)


class Session:
    """Starts Octave when first needed, and again after a timeout or a crash."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._octave: _Octave | None = None
        self._is_interrupted = threading.Event()

    @property
    def is_running(self) -> bool:
        return self._octave is not None

    def start(self) -> _Octave:
        self._octave = self._octave or _Octave(Process(self._is_interrupted))
        return self._octave

    def serve_this_thread(self) -> None:
        _of_thread.session = self

    def interrupt_until(self, wait: Callable[[], None]) -> None:
        """Meanwhile, each of its calls raises KeyboardInterrupt."""
        self._is_interrupted.set()
        try:
            wait()
        finally:
            self._is_interrupted.clear()

    def close(self) -> None:
        octave, self._octave = self._octave, None
        if octave:
            octave.process.close()

    def answers(
        self, engine: OctaveEngine, calls: list[OctaveCall], timeout: float
    ) -> list[Outcome]:
        """An outcome for each call; or none at all, if several may have disturbed each other."""
        for one in calls:
            _require_holdable(one.inputs)
        call, is_alone = calls[0], len(calls) == 1
        route = " ".join([*call.doors, call.name]).replace(DOOR_PREFIX, "")
        names = {call.script.stem} if call.script else set(re.findall(r"\w+", route))
        try:
            while True:
                run = _Run(*self._prepared(engine, call, names, timeout), timeout)
                answer = run.exchange(calls)
                # A function whose name was put together as the program ran was not rewritten.
                ran = {path.stem for path in run.stage.files_named(str(answer["ran"]))}
                unloaded = run.functions_to_load(answer)
                run.stage.wants_care |= bool(answer.get("wants_care"))
                is_spoilt = run.stage.too_late or run.stage.lacks_care
                if not (is_spoilt or run.stage.would_change(ran) or unloaded):
                    outcomes = run.outcomes(calls, answer)
                    for outcome in outcomes:
                        debug.log(f"Octave, {run.stage.purpose}: {call.name}: {outcome.summary}")
                    return outcomes if is_alone or run.left_no_trace else []
                names |= ran | run.stage.too_late | unloaded
                run.octave.note_what_ran(run.stage, run.stage.rewritten)
        except (TimedOut, Died) as error:
            self.close()
            failure = _DIED if isinstance(error, Died) else out_of_time("Octave", timeout)
            debug.log(f"Octave: {call.name}: {failure.message}")
            return [Outcome(failure=failure)] if is_alone else []
        except BaseException:
            self.close()
            raise

    def _prepared(
        self, engine: OctaveEngine, call: OctaveCall, names: set[str], timeout: float
    ) -> tuple[_Octave, Stage]:
        """Nothing is copied, parsed or cleared for a call unless something has changed."""
        octave = self.start()
        stage, last = octave.reusable_stage(engine, call), octave.stage
        is_careful = bool(last and last.workspace == engine.workspace and last.wants_care)
        # A driver is said to have run all that is rewritten, so it must find nothing of another's.
        is_new_driver = call.notebook is not None and call.notebook is not octave.notebook
        keeps_code = bool(stage and stage.instrument == engine.instrument and not is_new_driver)
        if octave.is_spoilt(call, keeps_code):
            self.close()
            octave, stage, keeps_code = self.start(), None, False
        process, last = octave.process, octave.stage
        outdated = set(stage.rewritten) if stage and not keeps_code else set()
        if stage and not keeps_code:
            stage.start_again(engine.instrument)
        stage = stage or Stage(
            process.home, engine.workspace, call.dialect, engine.instrument, is_careful
        )
        octave.stage, octave.is_clean, octave.notebook = stage, False, call.notebook
        known = set(stage.rewritten)
        stage.need(names)
        new, packages = stage.rewritten - known, octave.new_packages(stage)
        request: Message | None = None
        changed = new | outdated
        if (
            stage is not last
            or stage.has_moved
            or packages
            or (changed and not stage.workspace.is_project)
        ):
            stage.has_moved = False
            shadows.protect(process.library, stage.defined)
            request = {"folder": stage.copy.folder, "path": cell(stage.path)}
            request["packages"] = cell(packages)
        elif changed or octave.leftovers:
            request = _forgetting(stage, octave.leftovers | changed)
            request |= {"has_new_files": ""} if new else {}
        if request is not None:
            process.exchange(request, _Run(octave, stage, timeout).on_touch, timeout)
        octave.leftovers = set(stage.lasting)  # until it is known which of them ran
        if last and last is not stage:
            last.copy.remove()
        return octave, stage


def _require_holdable(inputs: dict[str, Value]) -> None:
    if any(isinstance(leaf, Opaque) for leaf in leaves_in(inputs)):
        name, leaf = next((n, leaf) for n, leaf in leaves("", inputs) if isinstance(leaf, Opaque))
        raise InputError(f"{name[1:]} is a {leaf.kind}, which Octave cannot hold")


def _forgetting(stage: Stage, files: set[Path]) -> dict[str, Value]:
    """Forgetting all functions costs their parsing, so plain ones are forgotten by name."""
    if all(map(stage.is_plain_function, files)):
        return {"forgotten": cell(sorted(file.stem for file in files))}
    return {}


@dataclass
class _Run:
    """One request on its way through Octave."""

    octave: _Octave
    stage: Stage
    timeout: float
    has_touched_files: bool = False
    was_refused: bool = False
    stopped: Failure | None = None  # it counts even if the program catches our error
    forgotten: set[Path] = field(default_factory=set)  # between its calls
    left_out: dict[str, str] = field(default_factory=dict)  # of a .mat, with their classes

    @property
    def left_no_trace(self) -> bool:
        """Files may have been read, and persistent variables set if they were then forgotten."""
        has_changed_files = self.has_touched_files and (
            self.stage.has_moved or not self.octave.is_clean
        )
        return self.octave.leftovers <= self.forgotten and not (
            has_changed_files or self.was_refused
        )

    def exchange(self, calls: list[OctaveCall]) -> Message:
        process, copy = self.octave.process, self.stage.copy
        copy.read.clear()
        copy.sought.clear()
        self.stage.too_late.clear()
        process.new_messages()
        for call in calls:
            write_makers(call.inputs, process.home)
        lasting = self.stage.lasting - self.stage.locking if calls[1:] else ()
        self.forgotten = set(filter(self.stage.is_plain_function, lasting))
        names = [
            prefix + file.stem for file in sorted(self.forgotten) for prefix in ("", DOOR_PREFIX)
        ]
        request = request_for(calls, self.stage, names)
        return dict(process.exchange(request, self.on_touch, self.timeout))

    def functions_to_load(self, answer: Message) -> set[str]:
        """Those of an installed package that the run missed, as it had put their names together."""
        if self.stage.dialect != "matlab" or "missed" not in answer:
            return set()
        names = set(re.findall(r"'(\w+)'", answer["missed"])) - self.stage.words
        return {name for name in names if needed_by({name}) - self.octave.packages}

    def outcomes(self, calls: list[OctaveCall], answer: Message) -> list[Outcome]:
        stage, copy, octave = self.stage, self.stage.copy, self.octave
        if "refusal" in answer:
            self.was_refused = octave.has_classes = octave.is_clean = True
            return [Outcome(failure=Failure(f"Octave cannot take the inputs: {answer['refusal']}"))]
        changed, is_untouched = copy.changes() if self.has_touched_files else ({}, True)
        octave.is_clean = is_untouched and not (stage.has_more_code or calls[0].before.files)
        if self.has_touched_files or stage.words & {"pwd", "mfilename", "which"}:
            answer = with_leaves(answer, lambda leaf: without(copy.root, leaf))
        outcomes = outcomes_of(calls, answer, stage, octave.process.new_messages(), self.left_out)
        octave.note_what_ran(stage, outcomes[0].ran)
        if len(calls) == 1 and not (
            answer["has_moved"].item() or stage.has_namesakes(outcomes[0].ran)
        ):
            stage.has_moved = False  # it came back, so all that Octave has read still holds
        if self.stopped:
            self.was_refused = True
            return [replace(outcomes[0], failure=self.stopped)]
        written = {name: self._content(path) for name, path in changed.items()}
        return [replace(outcomes[0], written=written)] if written else outcomes

    def on_touch(self, words: list[str]) -> str:
        """Fetch files, and say what Octave must then do, in the words of pyport__touch.m."""
        if words[0] == "pyport__vouch":
            return self._doubt_about(*words[1:])
        if words[0] == "pyport__methods":
            shadows.write_methods(self.octave.process.library, known_names())
            return ""
        if words[0] == "pyport__lacks":
            return why_missing(*words[1:])
        (function, folder, call, *given), process = words, self.octave.process
        if function == "pyport__load_me":
            orders = ["made"] if self.stage.load(given[0]) else []
            if self.stage.too_late:
                orders.append("late")
            return " ".join(orders + self.octave.new_packages(self.stage))
        self.has_touched_files = True
        if path := self.stage.real_file_at_risk(function, folder, given):
            self.stopped = outside.stopped("Octave", path)
            return "stop"
        inside = self.stage.redirected(function, given)
        paths = self.stage.touch(function, folder, inside, int(call))
        orders = self.octave.new_packages(self.stage)
        if inside != given:
            process.send("converted", cell(inside))
            orders.append("made")
        is_on_path = any(os.path.dirname(path) != folder for path in paths[1:])
        now = self.stage, self.stage.copy.looks
        is_unknown = is_on_path and self.octave.last_rehash != now
        if shadows.protect(process.library, self.stage.defined) or is_unknown:
            self.octave.last_rehash = now
            orders.append("rehash")
        found = [Path(path) for path in paths if function == "load" and os.path.isfile(path)]
        if found and is_beyond_octave(found[0]):
            variables = self._holdable(variables_in(found[0]), "")
            write_makers(variables, process.home)
            process.send("converted", variables)
            orders.append("made")
        return " ".join(orders)

    def _doubt_about(self, name: str, nargout: str, *words: str) -> str:
        """In the words of pyport__vouch.m."""
        doubt = doubt_about(name, Form(int(nargout), tuple(map(str.lower, words))))
        return doubt and ("trusted" if name in self.stage.workspace.trusted else UNVOUCHED + doubt)

    def _holdable(self, variables: dict[str, Value], prefix: str) -> dict[str, Value]:
        """Without what Octave cannot hold, which then matters only if the program uses it."""
        kept: dict[str, Value] = {}
        for name, value in variables.items():
            if type(value) is dict:
                kept[name] = self._holdable(value, f"{prefix}{name}.")
            elif odd := [leaf for leaf in leaves_in(value) if isinstance(leaf, Opaque)]:
                self.left_out[prefix + name] = odd[0].kind
            else:
                kept[name] = value
        return kept

    def _content(self, path: str | None) -> Written:
        """Octave reads its own .mat files back, since it writes several kinds under that name."""
        if path and path.endswith(".mat"):
            given = {"name": "load", "file": path}
            call = OctaveCall("builtin", given, ("variables",), dialect="octave")
            answer = self.exchange([call])["calls"].item()
            if "outputs" in answer and isinstance(variables := answer["outputs"].item(), dict):
                return variables
        return Path(path).read_bytes() if path else None


@cache
def session_of(process_id: int, lane: int) -> Session:
    """A forked child gets its own."""
    session = Session()
    atexit.register(lambda: session.close() if os.getpid() == process_id else None)
    return session


def own_session() -> Session:
    return getattr(_of_thread, "session", None) or session_of(os.getpid(), 0)


def start_octave() -> None:
    """Let Octave boot in the background. Raises NoOctave if there is none."""
    own_session().start()


def octave_version() -> str:
    session = own_session()
    with session.lock:
        return session.start().process.version


def stop_octave() -> None:
    own_session().close()
