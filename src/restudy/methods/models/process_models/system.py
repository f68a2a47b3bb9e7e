"""One candidate as a system of differential equations, ready to simulate."""

from collections.abc import Mapping
from functools import reduce
from graphlib import CycleError, TopologicalSorter

import numpy as np

from restudy.errors import InputError
from restudy.methods.models.process_models.expressions import Expression, names_in, substitute, tidy, to_text
from restudy.methods.models.process_models.kernel import OPERATIONS, Floats, integrate
from restudy.methods.models.process_models.space import Candidate
from restudy.methods.models.process_models.task import Series, Task

MAX_SUBSTEPS = 256
ACCURACY = 1e-4
_LEAST_STEPS = 240
_CONSTANT, _DRIVEN, _MOVING = range(3)


class System:
    """The equations of one candidate, as far as the task's outputs depend on them.

    The contributions of all processes to a variable are joined by its aggregation, a sum unless the
    library says otherwise. A root of a negative number counts as zero, so that a step past an empty tank
    is harmless.

    Attributes
    ----------
    rates, formulas
        The formula of each state's rate of change, and of each variable that is computed outright.
    given, unknown
        The value of each known constant, and the range of each one to fit. A state's name stands for its
        initial value.
    """

    def __init__(self, task: Task, candidate: Candidate) -> None:
        self.task, self.candidate = task, candidate
        self.rates: dict[str, Expression] = {}
        self.formulas: dict[str, Expression] = {}
        self.given: dict[str, float] = {}
        self.unknown: dict[str, tuple[float, float]] = {}
        forms = [form for _, form in task.space.active(candidate)]
        constants = task.space.constants | {name: item for f in forms for name, item in f.constants.items()}
        reached = task.reach(equation for form in forms for equation in form.equations)
        for name in task.space.variables:
            if name in reached and not task.is_driver(name):
                self._add_variable(name, reached[name])
        for name in constants:
            if name in reached:
                self._add_number(name, constants[name], "value")
        self._compile([name for name in task.inputs if name in reached])

    def equations(self, values: Mapping[str, float]) -> list[str]:
        """Write the equations, with numbers in place of the given constants and of those in ``values``."""
        numbers = {
            name: value for name, value in (self.given | dict(values)).items() if name not in self.rates
        }
        sides = {f"td({name})": rate for name, rate in self.rates.items()} | self.formulas
        filled = {left: substitute(right, lambda n: numbers.get(n, n)) for left, right in sides.items()}
        return [f"{left} = {to_text(tidy(right))}" for left, right in filled.items()]

    def run(self, series: Series, values: Floats, substeps: int) -> Floats:
        """Simulate with each row of ``values`` as the unknowns. Return (row, output, set of values)."""
        registers = np.repeat(self._registers[:, None], len(values), axis=1)
        registers[self._unknown_registers] = values.T
        for place, name in enumerate(self.rates):
            if name in series.starts:
                registers[place] = series.starts[name]
        inputs = np.empty((len(series.time), len(self._inputs)))
        for place, name in enumerate(self._inputs):
            inputs[:, place] = series.inputs[name]
        code, time = self._code, np.ascontiguousarray(series.time, dtype=float)
        return integrate(code, self._tiers, registers, self._rates, self._outputs, time, inputs, substeps)

    def simulate(
        self, series: Series, values: Mapping[str, float] | None = None, substeps: int = 0
    ) -> Floats:
        """Simulate one set of unknowns, and return (row, output).

        Steps are halved until that moves each output by under a ten-thousandth of its spread, or until
        there are 256 from one row to the next. A simulation that leaves the finite numbers gives NaN.
        """
        row = np.array([[(values or {})[name] for name in self.unknown]])
        substeps = substeps or first_substeps(series)
        fine = self.run(series, row, substeps)[..., 0]
        failures = 0
        while substeps < MAX_SUBSTEPS and failures < 3:
            substeps *= 2
            coarse, fine = fine, self.run(series, row, substeps)[..., 0]
            with np.errstate(all="ignore"):
                # A fourth-order method's error is a fifteenth of the change that halving its step made.
                if (np.sqrt(np.mean((fine - coarse) ** 2, axis=0)) / 15 <= ACCURACY * fine.std(axis=0)).all():
                    break
            failures += not np.isfinite(fine).all()
        return np.where(np.isfinite(fine), fine, np.nan)

    def _add_variable(self, name: str, equations: list) -> None:
        properties = self.task.space.variables[name]
        how = properties.get("aggregation", "sum")
        terms = [equation.formula for equation in equations]
        kinds = {equation.is_rate for equation in equations}
        measured = all(name in series.starts for series in self.task.series)
        if len(kinds) > 1:
            raise InputError(f"The library gives both {name} and its rate of change an equation. Keep one.")
        formula: Expression = terms[0] if terms else float(how == "product")
        if len(terms) > 1:
            formula = ({"sum": "+", "average": "+", "product": "*"}.get(how, how[:3]), *terms)
            formula = ("/", formula, float(len(terms))) if how == "average" else formula
        at_rest = not terms and how != "product" and (measured or "initial" in properties)
        if True in kinds or at_rest:
            self.rates[name] = formula
            if not measured:
                self._add_number(name, properties, "initial")
        else:
            self.formulas[name] = formula

    def _add_number(self, name: str, properties: dict, key: str) -> None:
        low, high = properties.get("fit_range", properties.get("range", (-np.inf, np.inf)))
        if key in properties or low == high:
            self.given[name] = properties.get(key, low)
        elif np.isfinite([low, high]).all():
            self.unknown[name] = (low, high)
        else:
            raise InputError(
                f"{self.task.space.model.source} gives no {key} for {name}, nor a finite range to fit it in. "
                "Add one of them, as in {fit_range: <0, 10>}."
            )

    def _compile(self, inputs: list[str]) -> None:
        """Turn the formulas into instructions. A part that occurs twice is computed once."""
        tiers = dict.fromkeys(self.rates, _MOVING) | dict.fromkeys(inputs, _DRIVEN)
        tiers |= {name: _CONSTANT for name in (*self.given, *self.unknown) if name not in tiers}
        places: dict[Expression, int] = {name: place for place, name in enumerate(tiers)}
        tier, values = list(tiers.values()), [self.given.get(name, 0.0) for name in tiers]
        code: list[list[tuple[int, ...]]] = [[], [], []]

        def allot(key: Expression, level: int, value: float = 0.0) -> int:
            places[key] = len(values)
            tier.append(level)
            values.append(value)
            return places[key]

        def emit(operation: str, x: int, y: int) -> int:
            if (key := (operation, x, y)) not in places:
                level = max(tier[x], tier[y])
                code[level].append((OPERATIONS.index(operation), allot(key, level), x, y))
            return places[key]

        def place(node: Expression) -> int:
            if not isinstance(node, tuple):
                return places[node] if node in places else allot(node, _CONSTANT, float(node))
            operation, first = node[0], place(node[1])
            if operation == "pow" and node[2] in (0.5, ("/", 1.0, 2.0), 2.0):
                return emit("*" if node[2] == 2.0 else "sqrt", first, first)
            return reduce(lambda x, y: emit(operation, x, y), map(place, node[2:] or node[1:]), first)

        uses = {name: names_in(formula) for name, formula in self.formulas.items()}
        try:
            order = list(TopologicalSorter(uses).static_order())
        except CycleError as error:
            raise InputError(f"The formulas run in a circle: {' needs '.join(error.args[1])}.") from None
        for name in order:
            if name in self.formulas:
                places[name] = place(self.formulas[name])
        self._rates = np.array([place(rate) for rate in self.rates.values()], np.uint32)
        self._outputs = np.array([place(formula) for formula in self.task.outputs.values()], np.uint32)
        self._code = np.array([line for lines in code for line in lines], np.uint32).reshape(-1, 4)
        self._tiers = (len(code[_CONSTANT]), len(code[_CONSTANT]) + len(code[_DRIVEN]))
        self._registers, self._inputs = np.array(values), inputs
        self._unknown_registers = [places[name] for name in self.unknown]


def first_substeps(series: Series) -> int:
    """Short records get several steps between rows, since a model's pace may be far above their sampling."""
    return -(-_LEAST_STEPS // max(len(series.time) - 1, 1))
