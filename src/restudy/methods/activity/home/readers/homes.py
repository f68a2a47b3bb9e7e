"""Find the homes in a file or folder, whatever their layout."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path

from restudy.errors import InputError
from restudy.methods.activity.home.log import DAY, Home, cut_episodes, in_order, to_datetimes
from restudy.methods.activity.home.readers import plain, published
from restudy.methods.activity.home.readers.records import Records
from restudy.toolkit.files import is_set_aside
from restudy.toolkit.tables import TABLE_SUFFIXES

MAX_DAYS, MAX_SENSORS, MAX_FILES = 1100, 500, 2000
# A file's name ends in its role. What comes before that names the home.
_ROLES = {
    "episodes": "activities_data",
    "sensor names": "sensor_names",
    "activity names": "activity_names",
    "log": "sensors?(?:[_ -]?(?:log|data|events))?|events|log|sensedata|^data",
    "diary": "activities|activity(?:[_ -]?log)?|labels|diary|episodes|adls|actdata",
}
_NAME = re.compile("(.*?)[._ -]*(?:{})".format("|".join(f"({words})" for words in _ROLES.values())), re.I)


def read_homes(path: str | Path, labels: str | Path | None = None) -> list[Home]:
    """Read every home in a folder and its subfolders, or the one in a file.

    A plain home is ``sensors.csv`` (``sensor, on, off`` or ``timestamp, sensor, state``) and, unless it
    is a raw log, ``activities.csv`` (``activity, start, end``). The MIT, van Kasteren, Ordóñez and
    CASAS layouts are recognised too. A log may span 1,100 days and have 500 sensors.

    Parameters
    ----------
    labels
        A diary, in place of any that the folder has.
    """
    path = Path(path)
    found = _find(path) if path.is_dir() else {path.stem: {"log": path}}
    if labels and len(found) > 1:
        raise InputError(f"{path.name} holds several homes ({', '.join(found)}), so one diary cannot serve.")
    given = {"labels": Path(labels)} if labels else {}
    return [_checked(replace(_read(files | given), name=name)) for name, files in found.items()]


def read_home(path: str | Path, labels: str | Path | None = None, *, name: str = "") -> Home:
    """Read one home, as :func:`read_homes` does. Where there are several, ``name`` says which."""
    return choose_home(read_homes(path, labels), name)


def choose_home(homes: list[Home], name: str) -> Home:
    """Return the home of this name, or the only one."""
    chosen = [home for home in homes if len(homes) == 1 or home.name.casefold() == name.casefold()]
    if not chosen:
        raise InputError(f"There are several homes: {', '.join(home.name for home in homes)}. Name one.")
    return chosen[0]


def _find(folder: Path) -> dict[str, dict[str, Path]]:
    paths = sorted(islice(folder.rglob("*"), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise InputError(f"{folder.name} holds over {MAX_FILES:,} files. Give the folder of one home.")
    groups: dict[tuple[Path, str], dict[str, Path]] = defaultdict(dict)
    for path in paths:
        below = path.relative_to(folder)
        set_aside = any(is_set_aside(folder / place) for place in [below, *below.parents[:-1]])
        match = _NAME.fullmatch(path.stem if path.suffix.lower() in TABLE_SUFFIXES else path.name)
        if match and path.is_file() and not set_aside:
            role, files = list(_ROLES)[(match.lastindex or 0) - 2], groups[path.parent, match[1]]
            if role in files:
                raise InputError(f"Both {files[role].name} and {path.name} could be the {role}. Keep one.")
            files[role] = path
    homes = {key: files for key, files in groups.items() if "log" in files or "episodes" in files}
    if not homes:
        raise InputError(f"{folder.name} holds no sensor log. Name it sensors.csv, or give the file itself.")
    names = [prefix or parent.resolve().name for parent, prefix in homes]
    if len(set(names)) < len(names):
        names = [(parent / prefix).relative_to(folder).as_posix() for parent, prefix in homes]
    return dict(zip(names, homes.values(), strict=True))


def _read(files: dict[str, Path]) -> Home:
    main = files.get("episodes") or files["log"]
    if "episodes" in files or published.MIT_EPISODE.search(_opening(main)):
        # Beside activities_data.csv, sensors.csv and Activities.csv are only lists of names.
        home = published.read_mit(main, files.get("log") if "episodes" in files else None)
        log, diary_path = Records(home.events, notes=home.notes), files.get("labels")
        if not diary_path:
            return home
    else:
        log, diary_path = _records(main, is_diary=False), files.get("labels") or files.get("diary")
    diary = _records(diary_path, is_diary=True) if diary_path else Records(labels=log.labels)
    activities = published.read_names(files.get("activity names"))
    labels = [label._replace(activity=activities.get(label[0], label[0])) for label in diary.labels]
    events = in_order(log.events)
    episodes = cut_episodes(events, labels)
    if diary_path and not any(episode.events for episode in episodes):
        raise InputError(
            f"No event in {main.name} falls in an episode of {diary_path.name}. Check the dates."
        )
    return Home(
        "", events, episodes, published.read_names(files.get("sensor names")), [], log.notes + diary.notes
    )


def _records(path: Path, *, is_diary: bool) -> Records:
    if path.suffix.lower() == (".activities" if is_diary else ".sensors"):
        return published.read_kasteren(path)
    opening = _opening(path)
    if published.RULED_HEADER.search(opening):
        return published.read_ruled(path, is_diary=is_diary)
    if published.CASAS_LINE.match(opening):
        return published.read_casas(path)
    return plain.read_diary_table(path) if is_diary else plain.read_log_table(path)


def _opening(path: Path) -> str:
    is_text = path.suffix.lower() in (".csv", ".tsv", ".txt", ".dat", ".log", "")
    return published.read_lines(path)[:20_000] if is_text else ""


def _checked(home: Home) -> Home:
    if not home.events:
        raise InputError(f"{home.name} has no sensor events on a date that exists.")
    first = min([home.events[0].on, *(episode.start for episode in home.episodes)])
    last = max([*(event.off for event in home.events), *(episode.end for episode in home.episodes)])
    if not 0 <= first <= last < 2**32:
        raise InputError(f"{home.name} has a time before 1970 or after 2105. Check its dates.")
    if last - first > MAX_DAYS * DAY:
        dates = " to ".join(to_datetimes([first, last]).strftime("%Y-%m-%d"))
        raise InputError(
            f"{home.name} runs from {dates}, over the limit of {MAX_DAYS:,} days. Check its dates."
        )
    if len({event.sensor for event in home.events}) > MAX_SENSORS:
        raise InputError(
            f"{home.name} has over {MAX_SENSORS} sensors. Does the sensor column hold row numbers?"
        )
    return home
