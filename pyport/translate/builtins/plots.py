"""The common plots, in matplotlib. Calls that only arrange or style them are left out."""

from collections.abc import Sequence

from ...dialect.catalogue import GRAPHICS, having
from .. import forms
from ..code import Code, Untranslatable, called, keyword, listed, spelt, statement
from ..kinds import LOGICAL, NOTHING, Kind, Type
from .call import Call, spells

FIGURE = Kind(Type.OBJECT, class_name="graphics")
_CURVES = {"plot", "semilogx", "semilogy", "loglog"}
_OTHER_PLOTS = {
    **{name: name for name in ("scatter", "bar", "barh", "stem", "errorbar", "quiver", "fill")},
    **{"contour": "contour", "contourf": "contourf", "pcolor": "pcolormesh", "stairs": "step"},
    **{"histogram": "hist", "imagesc": "imshow", "image": "imshow", "imshow": "imshow"},
    **{
        "spy": "spy",
        "area": "fill_between",
        "polarplot": "polar",
        "polar": "polar",
        "line": "plot",
    },
    **{"xline": "axvline", "yline": "axhline", "text": "text", "pie": "pie"},
}
_IN_SPACE = {
    "plot3": "plot",
    "scatter3": "scatter",
    "surf": "plot_surface",
    "mesh": "plot_wireframe",
}
_LABELS = {"title": "title", "xlabel": "xlabel", "ylabel": "ylabel", "sgtitle": "suptitle"}
# They give a handle, which serves only to style or close what they made.
_ORNAMENTS = {"waitbar", "annotation", "light", "camlight", "rectangle", "zlabel", "uicontrol"}
_STYLES = {
    **{"linewidth": "linewidth", "markersize": "markersize", "linestyle": "linestyle"},
    **{"color": "color", "marker": "marker", "displayname": "label"},
}


def _made(call: Call, function: str, *arguments: Code) -> Code:
    return called(function, FIGURE if call.nargout > 0 else NOTHING, *arguments)


def _data(call: Call) -> tuple[list[Code], list[Code]]:
    """The arguments before the name-value pairs, and those pairs that matplotlib knows."""
    given = [own for own in call.arguments if own.kind.type is not Type.OBJECT]
    is_name = (len(own.word or "") > 4 and str(own.word).isalpha() for own in given[:-1])
    count = next((at for at, found in enumerate(is_name) if found), len(given))
    pairs = zip(given[count::2], given[count + 1 :: 2], strict=False)
    styles = [keyword(_STYLES[name.word], value) for name, value in pairs if name.word in _STYLES]
    return [forms.natural(forms.full(own)) for own in given[:count]], styles


@spells(*_CURVES)
def _curves(call: Call) -> Code:
    data, styles = _data(call)
    arrays = [own for own in data if not own.kind.is_text]
    are_pairs = len(arrays) % 2 == 0 and all(
        own.kind.is_number and own.kind.rank < 2 for own in arrays
    )
    if not are_pairs or len({own.kind.rank for own in arrays[:2]}) > 1:
        data = [called("ml.curves", Kind(), *data)._replace(is_spread=True)]
    return _made(call, f"plt.{call.name}", *data, *styles)


@spells(*_OTHER_PLOTS)
def _other_plot(call: Call) -> Code:
    data, _ = _data(call)
    function = _OTHER_PLOTS[call.name]
    numbers = [own for own in data if not own.kind.is_text or call.name == "text"]
    if function == "imshow":
        numbers = [max(numbers, key=lambda own: own.kind.rank)]
    elif len(numbers) == 1 and function in ("bar", "barh", "stem", "step", "fill_between"):
        numbers.insert(0, spelt("np.arange(1, len({0}) + 1)", Kind(), numbers[0]))
    elif function in ("scatter", "fill"):
        numbers = numbers[:2]
    elif (
        function in ("contour", "contourf", "hist")
        and len(numbers) % 2 == 0
        and not numbers[-1].kind.rank
    ):
        numbers[-1] = forms.as_int(numbers[-1])
    elif function in ("contour", "contourf") and len(numbers) % 2 == 0:
        numbers[-1] = called("np.unique", Kind(), numbers[-1])  # `[v v]` is one level
    return _made(call, f"plt.{function}", *numbers)


@spells(*_IN_SPACE)
def _in_space(call: Call) -> Code:
    numbers = [own for own in _data(call)[0] if not own.kind.is_text][:3]
    if call.name in ("surf", "mesh"):
        numbers = [called("ml.surface", Kind(), *numbers)._replace(is_spread=True)]
    return _made(call, f"ml.axes3d().{_IN_SPACE[call.name]}", *numbers)


@spells(*_LABELS)
def _label(call: Call) -> Code:
    label = next(own for own in call.arguments if own.kind.type is not Type.OBJECT)
    return _made(
        call,
        f"plt.{_LABELS[call.name]}",
        spelt('"\\n".join({0})', Kind(), label) if label.kind.is_list else label,
    )


@spells("figure")
def _figure(call: Call) -> Code:
    numbers = [forms.as_int(own) for own in call.arguments[:1] if own.kind.is_number]
    return _made(call, "plt.figure", *numbers)


@spells("axes")
def _axes(call: Call) -> Code:
    given = [own for own in call.arguments[:1] if not own.kind.is_text]
    return _made(call, "plt.sca", *given) if given else _made(call, "plt.axes")


@spells("subplot")
def _subplot(call: Call) -> Code:
    given = call.values[:3]
    places = [
        spelt("(int(min({0})), int(max({0})))", Kind(), own) if own.kind.rank else forms.as_int(own)
        for own in given
    ]
    return _made(call, "plt.subplot", *places)


@spells("legend")
def _legend(call: Call) -> Code:
    given = [own for own in call.arguments if own.kind.is_text or own.kind.is_list]
    count = next(
        (
            at
            for at, own in enumerate(given)
            if own.word in ("location", "fontsize", "interpreter", "orientation")
        ),
        len(given),
    )
    labels: Sequence[Code] = [
        own for own in given[:count] if own.word not in ("show", "off", "boxoff")
    ]
    if labels and not labels[0].kind.is_list:
        labels = [spelt("[{0}]", Kind(), listed(labels))]
    return _made(call, "plt.legend", *labels[:1])


@spells("xlim, ylim, axis, grid, clf, close, colorbar, gca, gcf")
def _setting(call: Call) -> Code:
    name, given = call.name, [own for own in call.arguments if own.kind.type is not Type.OBJECT]
    if name in ("xlim", "ylim", "axis") and not given:
        return spelt(f"np.array(plt.{name}())", Kind(Type.DOUBLE, (False, True)))
    if name == "grid":
        return _made(call, "plt.grid", Code(str("off" not in call.words)))
    if name == "close" and len(given) < len(call.arguments):  # it may be a waitbar
        return statement()
    if name == "close":
        return _made(call, "plt.close", *(own for own in given if own.word == "all"))
    limits = given[0].items if given else None
    if limits and any(own.text.endswith("np.inf") for own in limits):  # these are left open
        limits = tuple(Code("None") if own.text.endswith("np.inf") else own for own in limits)
        return _made(call, f"plt.{name}", spelt("[{0}]", Kind(), listed(limits[:4])))
    if name == "axis" and given[0].kind.is_number:
        return _made(
            call,
            "plt.axis",
            spelt("{0}[:4]", Kind(), given[0]) if len(given[0].items or ()) != 4 else given[0],
        )
    if name in ("xlim", "ylim", "axis"):
        is_known = given[0].kind.is_number or given[0].word in ("equal", "tight", "off", "square")
        return _made(call, f"plt.{name}", given[0]) if is_known else statement()
    return _made(call, f"plt.{name}") if name != "colorbar" else _made(call, "ml.colorbar")


@spells(
    *GRAPHICS
    - {*_CURVES, *_OTHER_PLOTS, *_IN_SPACE, *_LABELS}
    - {"figure", "axes", "subplot", "legend"}
    - {"xlim", "ylim", "axis", "grid", "clf", "close", "colorbar", "gca", "gcf"}
)
def _styling(call: Call) -> Code:
    draws_data = call.name in having("plots_data") or call.name.startswith(
        ("ez", "fplot", "tri", "save", "print")
    )
    if draws_data or (call.nargout > 0 and call.name not in _ORNAMENTS):
        raise Untranslatable(call.name)
    return Code("None", FIGURE) if call.nargout > 0 else statement()


@spells("delete")
def _delete(call: Call) -> Code | None:
    return statement() if call.arguments[0].kind.class_name == FIGURE.class_name else None


@spells("ishold")
def _ishold(call: Call) -> Code:
    """matplotlib always holds, and `hold` is left out."""
    return Code("True", LOGICAL)
