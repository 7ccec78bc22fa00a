"""A kind as a type annotation, and in words."""

from .forms import dtype_of
from .kinds import COLUMN, MATRIX, ROW, SCALAR, Kind, Type

_DTYPES = {"bool": "np.bool_", "int": "np.int64", "float": "np.float64", "complex": "np.complex128"}
_ONE = {
    **{Type.CHAR: "str", Type.STRING: "str", Type.STRUCT: "dict[str, Any]"},
    **{Type.HANDLE: "Callable[..., Any]", Type.MAP: "dict[Any, Any]", Type.TABLE: "pd.DataFrame"},
}
_WORDS = {SCALAR: "a scalar", ROW: "a row", COLUMN: "a column", MATRIX: "a matrix"}


def annotation(kind: Kind, may_be_narrower: bool = False) -> str:
    if kind.is_text:
        return "str"
    if not kind.is_number:
        one = _ONE.get(kind.type, "Any")
        is_list = kind.is_list or kind.type is Type.CHAR
        return f"list[{one}]" if is_list else "Any" if kind.rank else one
    if kind.is_sparse and kind.taken == {MATRIX}:
        return "scipy.sparse.csc_array"
    dtype = dtype_of(kind)
    if not kind.rank:
        return "int" if kind.is_integer_class else dtype
    if kind.rank == 2 and kind.lies_either_way and may_be_narrower:
        return f"np.ndarray[tuple[int, int], np.dtype[{_DTYPES.get(dtype, dtype)}]]"
    return "ArrayLike" if may_be_narrower else f"NDArray[{_DTYPES.get(dtype, dtype)}]"


def shape_in_words(kind: Kind) -> str:
    """For an array, whose annotation does not say how it lies."""
    if not (kind.is_number and kind.rank):
        return ""
    if kind.rank == 1 and kind.lies_either_way:
        return "a vector"
    return _WORDS.get(kind.shape, f"{kind.rank}-D")
