from pathlib import Path

from find_beats import find_beats

import pyport

HERE = Path(__file__).parent


def test_find_beats():
    pyport.assert_same(
        HERE / "find_beats.m", find_beats, index=["i", "onsets"], fixture=HERE / "find_beats.json"
    )
