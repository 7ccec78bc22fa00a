"""Small training problems that are rich in ties and in extremes."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

VALUES = [
    st.integers(-2, 2).map(float),
    st.floats(-3, 3),
    st.floats(allow_nan=False, allow_infinity=False),
    st.integers(0, 4).map(lambda k: 1 + k * 2.0**-52),
]
WEIGHTS = [st.just(0.1), st.sampled_from([0.0, 0.1, 0.2, 0.3]), st.floats(0, 1e6)]


@st.composite
def problems(draw):
    def array(shape, elements):
        return draw(arrays(np.float64, shape, elements=elements, fill=st.nothing()))

    D, N = draw(st.integers(1, 4)), draw(st.integers(1, 24))
    return {
        "X": array((D, N), draw(st.sampled_from(VALUES))),
        "labels": array(N, st.sampled_from([-1.0, 1.0])),
        "weights": array(N, draw(st.sampled_from(WEIGHTS))),
        "max_split": draw(st.integers(1, 8)),
    }
