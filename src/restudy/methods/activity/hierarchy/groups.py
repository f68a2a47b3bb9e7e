"""Which activities belong together, from YAML or a table."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import yaml

from restudy.errors import InputError
from restudy.toolkit.files import read_text
from restudy.toolkit.names import fold, likely_meant, usual_spellings
from restudy.toolkit.tables import Column, read_table

_COLUMNS = [Column("activity", "category", ("label", "class")), Column("group", "category", ("parent",))]
_MOST_CHARACTERS = 50_000
_FORM = "Write a line for each group, like: static: [lying, sitting]"


def read_groups(path: str | Path) -> dict[str, str]:
    """Map each activity to its group, from lines like ``static: [lying, sitting]`` or a table of both."""
    path = Path(path)
    if path.suffix.lower() in (".yml", ".yaml"):
        rows = list(_yaml_rows(path))
    else:
        rows = [(f"row {n}", name, group) for n, name, group in read_table(path, _COLUMNS).itertuples()]
    usual = usual_spellings(group for _, _, group in rows)
    groups: dict[str, tuple[str, str]] = {}
    for where, activity, group in rows:
        if (first := groups.setdefault(fold(activity), (activity, usual[group]))[1]) != usual[group]:
            raise InputError(f"{path.name}, {where}: {activity!r} is in both {first!r} and {group!r}.")
    return dict(groups.values())


def match_groups(groups: Mapping[str, str] | None, activities: Iterable[str]) -> dict[str, str]:
    """Find each activity's group, whatever the letter case. With no groups, each is a group by itself."""
    if groups is None:
        return {activity: activity for activity in sorted(activities)}
    known = {fold(str(activity)): str(group) for activity, group in groups.items()}
    for activity in activities:
        if fold(activity) not in known:
            hint = f", or did you mean {meant!r}?" if (meant := likely_meant(activity, known)) else "."
            raise InputError(f"The activity {activity!r} is in no group. Add it to one{hint}")
    return {activity: known[fold(activity)] for activity in sorted(activities)}


def _yaml_rows(path: Path) -> Iterator[tuple[str, str, str]]:
    text = read_text(path)
    if len(text) > _MOST_CHARACTERS or text.count("[") + text.count("{") > 200:
        raise InputError(f"{path.name} is too large for a list of groups. {_FORM}")
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path.name} is not valid YAML ({' '.join(str(error).split())[:200]}).") from None
    if not isinstance(root, yaml.MappingNode) or not root.value:
        raise InputError(f"{path.name} names no groups. {_FORM}")
    for group, members in root.value:
        nodes = members.value if isinstance(members, yaml.SequenceNode) else [members]
        if not all(isinstance(node, yaml.ScalarNode) and node.value.strip() for node in (group, *nodes)):
            raise InputError(f"{path.name}, line {group.start_mark.line + 1} is not a group. {_FORM}")
        for node in nodes:
            for name in node.value.split(",") if node is members else [node.value]:
                yield f"line {node.start_mark.line + 1}", name.strip(), group.value
