"""The text layouts of the MIT, van Kasteren, Ordóñez and CASAS data sets."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from itertools import pairwise
from pathlib import Path

import numpy as np

from restudy.errors import InputError
from restudy.methods.activity.home.log import DAY, Episode, Event, Home, Label, in_order
from restudy.methods.activity.home.readers.records import Records, Rows, Span
from restudy.toolkit.files import read_text
from restudy.toolkit.tables import parse_clocks, parse_numbers, read_grids

Lines = dict[int, list[str]]
_STAMP = r"\d[\w/-]+ +\d\d?:\d\d[\d:.]*"
_GAP = r'"? *[,;\t] *"?'
_MIT_HEADING = re.compile(rf"{_GAP}\d\d?/\d\d?/\d{{4}}(?:{_GAP}\d\d?:[\d:]+){{2}}")
# A heading, two rows of names, and a row that starts with a time of day.
MIT_EPISODE = re.compile(_MIT_HEADING.pattern + r"(?:.*\n){3}\W?\d\d?:\d")
RULED_HEADER = re.compile(r"^Start\stime\s+End\stime\s.*\n-{3,}\s", re.IGNORECASE | re.MULTILINE)
CASAS_LINE = re.compile(r"\s*\d{4}-\d\d-\d\d[ \t]+\d\d:[\d:.]+[ \t]+[A-Za-z]\w*[ \t]+\w")
_RULED_ROW = re.compile(rf"\s*({_STAMP})\s+({_STAMP})\s+(\S.*)")
_CASAS_MARK = re.compile(r'(.+?)[ =]"?(begin|end)"?')


def read_lines(path: Path) -> str:
    """Read a text file with one kind of line end."""
    return re.sub(r"\r\n?", "\n", read_text(path))


def read_mit(path: Path, sensor_list: Path | None) -> Home:
    """Read ``activities_data.csv``: for each episode a heading, then sensors, objects, ons and offs."""
    lines = _cut(path)
    headings = [
        row
        for row, cells in lines.items()
        if len(cells) == 4 and _MIT_HEADING.fullmatch(",".join(["", *cells[1:]]))
    ]
    episodes, undated, impossible = [], [], []
    names: dict[str, str] = {}
    rows = Rows(path.name, headings)
    if not headings:
        raise InputError(f"{path.name} has no heading such as Bathing,4/1/2003,20:41:35,21:32:50.")
    for place, (number, following) in enumerate(pairwise([*headings, max(lines) + 1])):
        block = {row: lines[row] for row in range(number + 1, following) if row in lines}
        if len(block) not in (0, 4) or len(set(map(len, block.values()))) > 1:
            raise InputError(
                f"{path.name}, row {number}: an episode needs four rows of equal length below its heading: "
                "sensors, objects, times on and times off."
            )
        activity, day, *times = lines[number]
        midnight, exists = _mit_date(day, f"{path.name}, row {number}")
        start, end = _clocks(path, number, times)
        end += DAY * (end < start)
        events = _mit_events(path, block, midnight, (start + end) / 2) if block else ()
        episode = Episode(activity, midnight + start, midnight + end, events)
        if exists:
            episodes.append(episode)
        else:
            undated.append(episode)
            impossible.append(place)
        names |= dict(zip(*list(block.values())[:2], strict=True))
    rows.note(impossible, "the date does not exist, so the episode was set aside")
    if sensor_list:
        names |= {cells[0]: " ".join(cells[1:]).capitalize() for cells in _cut(sensor_list).values()}
    episodes.sort(key=lambda episode: episode.start)
    log = in_order(event for episode in episodes for event in episode.events)
    return Home(path.parent.name, log, episodes, names, undated, rows.notes)


def _mit_date(text: str, where: str) -> tuple[int, bool]:
    """Return the day's midnight, and whether the month has such a day."""
    month, day, year = map(int, text.split("/"))
    if not (1 <= month <= 12 and 1 <= day <= 31 and 1900 < year < 2200):
        raise InputError(f"{where}: {text!r} is not a date written as month/day/year.")
    found = date.fromordinal(date(year, month, 1).toordinal() + day - 1)
    return (found - date(1970, 1, 1)).days * DAY, found.day == day


def _mit_events(path: Path, block: Lines, midnight: int, middle: float) -> tuple[Event, ...]:
    (_, sensors), _, on_row, off_row = block.items()
    ons, offs = _clocks(path, *on_row), _clocks(path, *off_row)
    events = []
    for sensor, on, off in zip(sensors, ons, offs, strict=True):
        # Only the heading has a date, so an event takes the day that puts it nearest its episode.
        moment = midnight + on + DAY * round((middle - on) / DAY)
        events.append(Event(sensor, moment, moment + (off - on) % DAY))
    return tuple(sorted(events, key=lambda event: event.on))


def _clocks(path: Path, number: int, cells: Sequence[str]) -> list[float]:
    with Rows(path.name, [number]).named():
        seconds = parse_clocks(cells)
    if np.isnan(seconds).any():
        raise InputError(f"{path.name}, row {number}: a time is missing.")
    return seconds.tolist()


def read_kasteren(path: Path) -> Records:
    """Read ``.sensors`` or ``.activities``: rows of start in seconds since 1970, length and id."""
    lines = _cut(path)
    rows = Rows(path.name, list(lines))
    if odd := [place for place, cells in enumerate(lines.values()) if len(cells) != 3]:
        raise InputError(f"{rows.where(odd)}: expected three cells: start, length and id.")
    start_cells, length_cells, ids = zip(*lines.values(), strict=True)
    starts = rows.times(start_cells)[0]
    with rows.named():
        spans = rows.spans(ids, starts, starts + parse_numbers(length_cells, decimal="."))
    return _records(spans, rows, is_diary=path.suffix.lower() == ".activities")


def read_names(path: Path | None) -> dict[str, str]:
    """Read rows of id and name."""
    return {cells[0]: " ".join(cells[1:]) or cells[0] for cells in _cut(path).values()} if path else {}


def read_ruled(path: Path, *, is_diary: bool) -> Records:
    """Read columns lined up with runs of tabs and spaces, under a header and a rule of dashes."""
    text = read_lines(path)
    header = RULED_HEADER.search(text)
    above = text.count("\n", 0, header.end() - 1) + 1 if header else 0
    lines = {
        n: _RULED_ROW.match(line) for n, line in enumerate(text.split("\n"), 1) if n > above and line.strip()
    }
    rows = Rows(path.name, list(lines))
    if not lines:
        raise InputError(f"{path.name} has a header and no rows below it.")
    if odd := [place for place, match in enumerate(lines.values()) if not match]:
        raise InputError(f"{rows.where(odd)}: expected a start, an end and a name.")
    starts, ends, rests = zip(*(match.groups() for match in lines.values() if match), strict=True)
    name: Callable[[list[str]], str] = " ".join if is_diary else _ruled_sensor
    spans = rows.spans([name(rest.split()) for rest in rests], *rows.times(starts, ends))
    return _records(spans, rows, is_diary=is_diary)


def _ruled_sensor(words: list[str]) -> str:
    """Location, type and place, where three doors differ only in their place; or else id and value."""
    return f"{words[0]} {words[-1]}" if len(words) > 2 else words[0]


def read_casas(path: Path) -> Records:
    """Read lines of date, time, sensor and state, some followed by an activity and ``begin`` or ``end``."""
    lines = {n: line.split() for n, line in enumerate(read_lines(path).split("\n"), 1) if line.strip()}
    rows = Rows(path.name, list(lines))
    if odd := [place for place, words in enumerate(lines.values()) if len(words) < 4]:
        raise InputError(f"{rows.where(odd)}: expected a date, a time, a sensor and a state.")
    days, clocks, sensors, states = zip(*(words[:4] for words in lines.values()), strict=True)
    times = rows.times([f"{day} {clock}" for day, clock in zip(days, clocks, strict=True)])[0]
    labels, unmatched = [], []
    begun: dict[str, int] = {}
    for place, words in enumerate(lines.values()):
        mark = _CASAS_MARK.fullmatch(" ".join(words[4:]))
        if mark and mark[2] == "begin":
            unmatched += [begun[mark[1]]] if mark[1] in begun else []
            begun[mark[1]] = place
        elif mark and times[begun.get(mark[1], place)] <= times[place] and mark[1] in begun:
            labels.append(Label(mark[1], float(times[begun.pop(mark[1])]), float(times[place])))
        elif words[4:]:
            unmatched.append(place)
    rows.note(
        sorted([*unmatched, *begun.values()]), "an activity lacks its begin or its end, and was left out"
    )
    return Records(rows.switches(sensors, times, states), labels, rows.notes)


def _records(spans: list[Span], rows: Rows, *, is_diary: bool) -> Records:
    if is_diary:
        return Records(labels=[Label(*span) for span in spans], notes=rows.notes)
    return Records(events=[Event(*span) for span in spans], notes=rows.notes)


def _cut(path: Path) -> Lines:
    """Return a headerless table's rows by number, cut at its commonest separator, without trailing blanks."""
    grid = max(read_grids(path), key=lambda grid: sum(map(len, grid.rows())))
    lines = {}
    for number, row in enumerate(grid.rows(), 1):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines[number] = cells
    if not lines:
        raise InputError(f"{path.name} is empty.")
    return lines
