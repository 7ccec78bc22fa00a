import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from pyport.check.program import Program
from pyport.engines.calls import Call
from pyport.engines.octave import lanes
from pyport.engines.python.watching import working_in
from pyport.engines.working_copy import WorkingCopy
from pyport.values.python import to_matlab


@pytest.fixture
def ask(live, files, tmp_path, monkeypatch):
    """With 1, a call that never ends."""
    monkeypatch.setattr(lanes, "CORES", 2)
    monkeypatch.setattr(lanes, "PATIENCE", 0)
    files({"f.m": "function id = f(x)\nwhile x == 1, end\nid = getpid();\n"})
    program = Program.at(tmp_path / "f.m")
    return lambda x: program.run([Call("f", to_matlab({"x": x}), ("id",))], 600)[0]


def test_a_second_octave_goes_on_and_the_endless_call_is_stopped(ask):
    with lanes.in_lanes(ask, [1, 2, 3]) as [endless, *others]:
        assert len({future.result().values["id"].item() for future in others}) == 1
        assert not endless.done()
    assert isinstance(endless.exception(), KeyboardInterrupt)
    assert not ask(2).failure


def test_results_and_errors_keep_their_places():
    with lanes.in_lanes(lambda x: 6 // x, [1, 0, 3]) as futures:
        assert (futures[0].result(), futures[2].result()) == (6, 2)
        assert isinstance(futures[1].exception(), ZeroDivisionError)


def test_a_lanes_files_are_not_taken_for_those_of_a_port_that_runs_meanwhile(tmp_path):
    (tmp_path / "users").mkdir()
    (tmp_path / "users/data.txt").write_text("1")
    with working_in(WorkingCopy(tmp_path, tmp_path / "users", None)):
        with lanes.in_lanes(os.path.exists, ["data.txt"]) as [ours]:
            assert not ours.result()
        with ThreadPoolExecutor() as ports:
            assert ports.submit(os.path.exists, "data.txt").result()
