"""The ports' models, bit for bit, from compiled code and as scikit-learn estimators."""

try:
    import numba  # noqa: F401
    import sklearn  # noqa: F401
except ImportError as error:
    raise ImportError(
        f"pyport.estimators needs {error.name}, from the extra `fast`. In a checkout of pyport: "
        'pip install ".[fast]". Or: pip install numba scikit-learn'
    ) from None

from .bagged import BaggedStumpsClassifier
from .boosted import BoostedTreesClassifier

__all__ = ["BaggedStumpsClassifier", "BoostedTreesClassifier"]
