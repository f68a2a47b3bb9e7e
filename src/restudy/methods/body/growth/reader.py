"""A long table of measurements, with its units settled."""

import re
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.body.growth.cohort import HEIGHT, LONG_RUN, SIT_UPS, SPRINT, WEIGHT, Cohort
from restudy.toolkit.files import list_files
from restudy.toolkit.names import fold
from restudy.toolkit.signals import PERSON
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, read_mixed_table, read_table, refuse_rows

_CHILD = Column(
    "child",
    "category",
    ("child id", "student", "student id", "pupil", "pupil id", *PERSON.aliases, "id", "name"),
)
_AGE = Column(
    "age", "number", ("age years", "age y", "age yr", "age yrs"), required=False, minimum=0, maximum=120
)
_MONTHS = Column("months", "number", ("age months", "age mo", "agemos"), required=False, minimum=0)
_SEX = Column("sex", "category", ("gender",), required=False, blank=True)
_REGION = Column(
    "region", "category", ("municipality", "district", "area", "school", "group"), required=False, blank=True
)
_BORN = Column("born", "datetime", ("birth date", "date of birth", "dob", "birthday"))
_DATE = Column("date", "datetime", ("measured", "measurement date", "date measured"))
_SEXES = dict.fromkeys(["m", "male", "boy", "b", "man"], "male") | dict.fromkeys(
    ["f", "female", "girl", "g", "w", "woman", "ž"], "female"
)
_MEASURES = {
    HEIGHT: r"(?:body|standing)?(?:height|stature|ht|hgt)(?P<unit>|cm|mm|m|in|inch|inches)",
    WEIGHT: r"(?:body)?(?:weight|mass|wt|wgt)(?P<unit>|kg|g|lb|lbs)",
    SIT_UPS: r"(?:30s)?situps?(?:in)?(?:\d\ds(?:ec)?)?(?P<unit>|count|reps)",
    LONG_RUN: r"(?:run|time)?600m?(?:run|time)*(?P<unit>|s|sec|seconds|min)",
    SPRINT: r"(?:run|sprint|dash)?60m?(?:run|sprint|dash)?(?P<unit>|s|sec|seconds)",
}
_FACTORS = {
    "mm": 0.1,
    "m": 100,
    "in": 2.54,
    "inch": 2.54,
    "inches": 2.54,
    "g": 0.001,
    "lb": 0.45359237,
    "lbs": 0.45359237,
    "min": 60,
}
_NO_MEASURE = re.compile(
    r"(school|birth|calendar)?(year|grade|class|wave|visit|row|index|bmi(kgm2)?|unnamed\d*|occasion|school|region|group)(id)?"
)
# No child of school age is outside these, in cm. They are narrow enough to tell m, cm and mm apart.
_SHORTEST, _TALLEST = 80, 240


def read_cohort(path: str | Path, *, first_age: int = 6, adult_age: int = 18) -> Cohort:
    """Read a CSV or Excel table with a row for each child and visit, or a folder of such tables.

    It has ``child``, ``age`` (or ``age_months``, or ``born`` and ``date``), optionally ``sex`` and
    ``region``, and a column for each measure. Heights become cm and weights kg. A repeated row counts once.
    """
    path = Path(path)
    if path.is_dir() and (berkeley := sorted(path.rglob("berkeley.rda"))):
        path = berkeley[0]
    files = list_files(path, TABLE_SUFFIXES) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path.name} holds no CSV or Excel table.")
    tables = [
        _read_berkeley(file) if file.name == "berkeley.rda" else _read(file, first_age, adult_age)
        for file in files
    ]
    table = pd.concat(tables, ignore_index=True).fillna({"sex": "", "region": ""})
    return Cohort.from_table(table, first_age=first_age, adult_age=adult_age)


def _read_berkeley(path: Path) -> pd.DataFrame:
    import rdata

    try:
        with warnings.catch_warnings(action="ignore"):  # it warns that the file names no encoding
            table = rdata.read_rda(path)["berkeley"]
        kept = pd.DataFrame({name: table[name].astype(float) for name in ("age", HEIGHT, WEIGHT, "strength")})
        return kept.assign(
            child=table["id"].astype(str), sex=table["sex"].astype(str).map({"1": "male", "2": "female"})
        )
    except Exception as error:  # rdata passes on whatever its parser raises
        raise InputError(
            f"{path.name} is not the Berkeley study's R file ({error}). Save it as CSV."
        ) from None


def _read(path: Path, first_age: int, adult_age: int) -> pd.DataFrame:
    table = read_mixed_table(path, [_CHILD, _AGE, _MONTHS, _SEX, _REGION], verbatim=[_CHILD.name])
    if "months" in table:
        table["age"] = table.pop("months") / 12
    if "age" not in table:
        try:
            dates = read_table(path, [_CHILD, _BORN, _DATE])
        except InputError as error:
            raise InputError(f"{path.name} has no column named age, so it needs dates. {error}") from None
        table["age"] = (dates["date"] - dates["born"]).dt.days / 365.25
    if table["age"].dtype.kind != "f":
        raise InputError(
            f"{path.name}: the ages must be numbers of years, not like {table['age'].iloc[0]!r}."
        )
    table = table[table["age"].between(first_age - 0.5, adult_age + 0.5)]
    if table.empty:
        raise InputError(f"{path.name} has no ages from {first_age} to {adult_age}. Name months age_months.")
    about = [name for name in ("child", "age", "sex", "region") if name in table]
    tidy = table[about].copy()
    for header in table.columns.drop(about):
        _add_measure(tidy, header, table[header])
    if len(tidy.columns) == len(about):
        raise InputError(f"{path.name} has no column of measurements, such as height_cm.")
    if "sex" in tidy:
        tidy["sex"] = tidy["sex"].map({word: _SEXES.get(fold(word), word) for word in tidy["sex"].unique()})
        first = tidy["sex"].where(tidy["sex"] != "").groupby(tidy["child"]).transform("first")
        refuse_rows(
            tidy, (tidy["sex"] != "") & (tidy["sex"] != first), "this child has another sex in an earlier row"
        )
    if {HEIGHT, WEIGHT} <= set(tidy):
        bmi = tidy[WEIGHT] / (tidy[HEIGHT] / 100) ** 2
        if bmi.median() > 32:
            raise InputError(
                f"{path.name} gives a median BMI of {bmi.median():.0f}. State the unit, as in weight_lb."
            )
        refuse_rows(tidy, (bmi < 8) | (bmi > 90), "height and weight give a BMI outside 8 to 90")
    measures = tidy.columns.drop(about)
    repeated = tidy[tidy.duplicated(["child", "age"], keep=False)]
    earlier = repeated.groupby(["child", "age"])[list(measures)].transform("first")
    differs = ((repeated[measures] - earlier).abs() > 1e-6).any(axis=1)
    refuse_rows(repeated, differs, "this child has other values at the same age in an earlier row")
    return tidy


def _add_measure(tidy: pd.DataFrame, header: str, cells: pd.Series) -> None:
    key = re.sub(r"[\W_]+", "", fold(header))
    known = [(name, found["unit"]) for name, form in _MEASURES.items() if (found := re.fullmatch(form, key))]
    name, unit = known[0] if known else (header, "")
    if cells.dtype.kind != "f":
        if not known or (cells == "").all():
            return
        clock = cells.str.extract(r"^(\d{1,2}):(\d\d(?:\.\d+)?)$").astype(float)
        is_bad = (cells != "") & (clock[0].isna() | (name != LONG_RUN))
        refuse_rows(tidy, is_bad, f"{header!r} must hold plain numbers, with any unit in its header")
        cells, unit = 60 * clock[0] + clock[1], "s"
    if _NO_MEASURE.fullmatch(key):
        return
    if name in tidy:
        raise InputError(f"{tidy.attrs['source']} has two columns for {name}. Keep one.")
    values = cells * _FACTORS.get(unit, 1)
    if name == HEIGHT:
        if not unit:
            values = values * np.select([values < 3, values > 3 * _TALLEST], [100, 0.1], 1)
        problem = (
            f"the height is not between {_SHORTEST} and {_TALLEST} cm. Correct it, or the unit in the header"
        )
        refuse_rows(tidy, (values < _SHORTEST) | (values > _TALLEST), problem)
    elif known and name != SIT_UPS:
        refuse_rows(tidy, values <= 0, f"{header!r} must be above zero. Leave a missing value blank")
    tidy[name] = values
