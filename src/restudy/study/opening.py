"""Check the parameters of the running notebook, however it was started."""

import ast
from typing import Any

from IPython import get_ipython

from restudy.catalog.chapters import find_chapter
from restudy.parameters import Parameter, check_parameters
from restudy.study.study import Study


def open_study(slug: str) -> Study:
    """Replace the notebook's parameters by their checked values, and return its study."""
    shell = get_ipython()
    if shell is None:
        raise RuntimeError("restudy.start() is for notebooks. In a script, import from restudy.methods.")
    namespace = shell.user_ns
    declared = {
        name: Parameter(name, annotation)
        for name, annotation in namespace.get("__annotations__", {}).items()
        if name in namespace
    }
    given = {name: namespace.get(name) for name in [*declared, *_injected_names(namespace)]}
    parameters = check_parameters(declared, given)
    namespace.update(parameters)
    paths = [name for name, parameter in declared.items() if parameter.is_path]
    return Study(find_chapter(slug), parameters, paths)


def _injected_names(namespace: dict[str, Any]) -> list[str]:
    """Name what papermill assigned. It only warns of a name that the notebook does not declare."""
    return [
        target.id
        for source in namespace.get("In", [])
        if source.startswith("# Parameters\n")
        for statement in ast.parse(source).body
        if isinstance(statement, ast.Assign)
        for target in statement.targets
        if isinstance(target, ast.Name) and not target.id.startswith("PAPERMILL_")
    ]
