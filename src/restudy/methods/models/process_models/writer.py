"""A fit as tables, and as a complete model in ProBMoT's language."""

from collections.abc import Iterable, Sequence

import pandas as pd

from restudy.methods.models.process_models.fitting import Fit
from restudy.methods.models.process_models.kernel import Floats
from restudy.methods.models.process_models.space import Properties
from restudy.methods.models.process_models.task import PARTS, Task


def model_text(fit: Fit) -> str:
    """Write a fit as a complete ``.pbm`` model. Constants that no output depends on are 0, as in ProBMoT."""
    task, space = fit.system.task, fit.system.task.space
    numbers = task.series[0].starts | fit.system.given | fit.values

    def constants(properties: Properties) -> list[str]:
        return [f"{_own(n)} = {numbers.get(n, item.get('value', 0.0))!r}" for n, item in properties.items()]

    def variable(name: str) -> str:
        if task.is_driver(name):
            return f"{_own(name)} {{role: exogenous;}}"
        return f"{_own(name)} {{role: endogenous; initial: {numbers.get(name, 0.0)!r};}}"

    blocks = [f"model {space.model.name} : {space.library.name};"]
    for name, entity in space.model.entities.items():
        variables = [variable(full) for full in space.variables if full.startswith(f"{name}.")]
        own = {full: item for full, item in space.constants.items() if full.startswith(f"{name}.")}
        blocks.append(
            _block(f"entity {name} : {entity.parent or name}", vars=variables, consts=constants(own))
        )
    for process, form in space.active(fit.system.candidate):
        groups = ", ".join(g[0] if len(g) == 1 else f"[{', '.join(g)}]" for g in process.arguments)
        nested = [inner.name for inner in form.nested]
        heading = f"process {process.name}({groups}) : {form.name}"
        blocks.append(_block(heading, consts=constants(form.constants), processes=nested))
    return "\n\n".join(blocks) + "\n"


def constants_table(fits: Iterable[Fit]) -> pd.DataFrame:
    """Tabulate each fit's unknowns, with the ranges that were searched."""
    rows = [(fit.label, n, value, *fit.system.unknown[n]) for fit in fits for n, value in fit.values.items()]
    return pd.DataFrame(rows, columns=["model", "constant", "value", "low", "high"])


def simulation_table(task: Task, simulated: Sequence[Floats]) -> pd.DataFrame:
    """Tabulate each output at each time, as measured and as simulated."""
    tables = [
        pd.DataFrame(
            {
                "series": series.name,
                "time": series.time,
                "part": pd.Categorical.from_codes(series.part, PARTS),
            }
            | {"output": output, "measured": series.observed[:, place], "simulated": values[:, place]}
        )
        for series, values in zip(task.series, simulated, strict=True)
        for place, output in enumerate(task.outputs)
    ]
    return pd.concat(tables, ignore_index=True)


def _own(name: str) -> str:
    return name.partition(".")[2]


def _block(heading: str, **sections: list[str]) -> str:
    lines = [f"  {name}:\n    " + ",\n    ".join(items) + ";" for name, items in sections.items() if items]
    return "\n".join([f"{heading} {{", *lines, "}"])
