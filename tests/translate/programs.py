"""Random programs that index, assign and combine arrays, and run for any sizes n and m above 2."""

from random import Random

PARAMETERS = {"s": "11", "u": "1n", "v": "n1", "w": "m1", "A": "nm", "B": "mm"}
LENGTHS = {"1": "1", "n": "numel(u)", "m": "size(A, 2)"}


def call_of(name, n, m):
    """Whole numbers, so that no answer hangs on rounding."""
    sizes = {"1": 1, "n": n, "m": m}
    given = (
        f"randi([-4 9], {sizes[rows]}, {sizes[columns]})" for rows, columns in PARAMETERS.values()
    )
    return f"[~, ~, ~, ~] = {name}({', '.join(given)});"


class Program:
    """A shape is two of the letters 1, n and m."""

    def __init__(self, seed):
        self.chance, self.shapes = Random(seed), dict(PARAMETERS)
        self.choose = self.chance.choice

    def text(self, name):
        lines = [self.definition(f"x{k}") + "\n" + self.change() for k in range(1, 5)]
        heading = f"function [x1, x2, x3, x4] = {name}({', '.join(PARAMETERS)})"
        return "\n".join([heading, *lines, "end\n"])

    def definition(self, name):
        shape = self.choose("1nm") + self.choose("1nm")
        rows, columns = shape
        line = f"{name} = {self.value(shape, 3)};"
        if rows != "1" and self.chance.random() < 0.3:
            row = f"k + {self.value('1' + columns, 1)}"
            step = self.choose([f"{name}(k, :) = {row};", f"{name} = [{name}; {row}];"])
            line = f"{name} = [];\nfor k = 1:{LENGTHS[rows]}\n    {step}\nend"
        self.shapes[name] = shape
        return line

    def change(self):
        name = self.choose(list(self.shapes))
        rows, columns = shape = self.shapes[name]
        part = self.choose([rows, "1"]) + self.choose([columns, "1"])
        return self.choose(
            [
                f"{name}({self.subscripts(shape, part)}) = {self.value(part, 2)};",
                f"{name}({name} > {self.value('11', 1)}) = {self.value('11', 1)};",
                f"{name}(end) = {name}(1) + 1;",
                f"{name}(:) = {self.value(shape[::-1], 1)};",
                f"{name}({name} < 2) = -{name}({name} < 2);",
                f"{name}(1:2:end) = 0;",
            ]
        )

    def subscripts(self, whole, part):
        def along(have, want):
            if want == "1":
                return "1" if have == "1" else self.choose(["1", "2", "end", "end - 1"])
            length = LENGTHS[want]
            if have != want:
                return f"mod(1:{length}, {LENGTHS[have]}) + 1"
            masks = f"true(1, {length})"
            return self.choose([":", "1:end", "end:-1:1", "[2:end 1]", f"(1:{length})'", masks])

        return ", ".join(map(along, whole, part))

    def value(self, shape, depth):
        rows, columns = shape
        if not depth:
            name = self.choose(list(self.shapes))
            is_plain = self.shapes[name] == shape and self.chance.random() < 0.7
            return name if is_plain else f"{name}({self.subscripts(self.shapes[name], shape)})"

        def inner(own=shape):
            return self.value(own, self.chance.randrange(depth))

        def thinner():
            return inner(self.choose([rows, "1"]) + self.choose([columns, "1"]))

        other, size = self.choose("1nm"), f"{LENGTHS[rows]}, {LENGTHS[columns]}"
        function = self.choose(["sum({}, {})", "max({}, [], {})", "any({}, {})"])
        forms = [
            lambda: f"({inner()} {self.choose(['+', '-', '.*', '>', '&'])} {thinner()}) * 2",
            lambda: f"({thinner()} - {inner()})",
            lambda: f"({inner(rows + other)} * {inner(other + columns)})",
            lambda: f"({inner(shape[::-1])})'",
            lambda: f"reshape({inner(shape[::-1])}, {size})",
            lambda: f"repmat({inner(rows + '1')}, 1, {LENGTHS[columns]})",
            lambda: f"cumsum({inner()}{self.choose(['', ', 1', ', 2'])})",
            lambda: f"{self.choose(['sort', 'fliplr', 'flipud', 'abs', 'flip'])}({inner()})",
            lambda: f"circshift({inner()}, 1)",
            lambda: f"max({inner()}, {thinner()})",
        ]
        if rows == "1":
            forms.append(lambda: f"double({function.format(inner(other + columns), 1)})")
        if columns == "1":
            forms.append(lambda: f"double({function.format(inner(rows + other), 2)})")
            forms.append(lambda: f"diag({inner(rows * 2)})")
        if rows != "1":
            forms.append(lambda: f"diff([{inner('1' + columns)}; {inner()}], 1, 1)")
        if columns != "1":
            forms.append(lambda: f"diff([{inner()}, {inner(rows + '1')}], 1, 2)")
        return self.choose(forms)()
