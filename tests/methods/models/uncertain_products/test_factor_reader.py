import pandas as pd
import pytest

from restudy import InputError
from restudy.methods.models.uncertain_products import Factor, galaxy, read_factors, write_example

EXPECTED = [
    Factor("NO", "log-uniform", {"low": 0.5, "high": 1e6}),
    Factor("days", "constant", {"value": 365}, power=-1),
]


def read(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return read_factors(folder / name)


def test_the_example_is_the_papers_model(tmp_path):
    write_example(tmp_path)
    assert read_factors(tmp_path / "drake.csv") == galaxy()
    pd.read_csv(tmp_path / "drake.csv").to_excel(tmp_path / "drake.xlsx", index=False)
    assert read_factors(tmp_path / "drake.xlsx") == galaxy()
    assert len(read_factors(tmp_path / "piano-tuners.yml").factors) == 6


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            "name,distribution,low,high,value,power\nNO,log-uniform,0.5,1e6,,\ndays,constant,,,365,-1\n",
        ),
        (
            "a.csv",
            "My guess\n\nFactor;Type;Min;Max;Power\nNO;Log Uniform;0,5;1000000;\ndays;fixed;365;365;-1\n",
        ),
        (
            "a.yml",
            "NO: {distribution: loguniform, low: .5, high: 1e6}\ndays: {dist: point, value: 365, power: -1}",
        ),
        (
            "a.yaml",
            "title: Mine\nfactors:\n- name: NO\n  distribution: log_uniform\n  min: 0.5\n  max: 1,000,000\n"
            "  note: a guess\n- {name: days, distribution: constant, value: 365, power: -1, low: null}",
        ),
    ],
)
def test_factors_read_alike_however_they_are_written(tmp_path, name, text):
    assert read(tmp_path, name, text).factors == EXPECTED


def test_a_bare_number_in_yaml_is_a_constant(tmp_path):
    assert read(tmp_path, "a.yml", "stars: 1e11").factors == [Factor("stars", "constant", {"value": 1e11})]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("fi,uniform,2,1,,", r"a.csv, row 3, factor 'fi': low \(2\) is above high \(1\)"),
        ("fi,log-uniform,0,1,,", "factor 'fi': low must be above 0"),
        ("fi,log-uniform,-1,1,,", "factor 'fi': low is -1"),
        (
            "fi,log-unifrom,1,2,,",
            "factor 'fi': there is no distribution 'log-unifrom'. Did you mean log-uniform",
        ),
        ("fi,uniform,1,,,", "takes low and high, and was given low"),
        ("fi,triangular,1,2,3,", "mode must lie between"),
        ("fi,normal,1,100,,", "reaches below 0"),
        ("fi,at-least-once,,,,", "other factors that are part_of it"),
        ("fi,uniform,1,2,,fp", "factor 'fp': only the distribution at-least-once has parts"),
        ("fi,uniform,1,2,,fi", "no part itself"),
        ("fp,uniform,1,2,,", "two factors named 'fp'"),
        ("\n".join(f"f{n},uniform,1,2,," for n in range(100)), "101 factors"),
    ],
    ids=lambda text: text[:24],
)
def test_a_faulty_factor_is_named(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, "a.csv", f"name,distribution,low,high,mode,part_of\nfp,uniform,0,1,,\n{row}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("just words", "no list of factors"),
        ("a: {distribution: uniform", "not valid YAML"),
        ("[" * 5000, "not valid YAML"),
        ("a: 1\nb: {distribution: uniform, low: 1, hihg: 2}", "line 2: a factor has no field 'hihg'"),
        ("a: {distribution: uniform, low: few, high: 2}", "low: 'few' is not a number"),
        ("a: {distribution: uniform, low: 1, low: 2}", "given once"),
        ("a: &a {distribution: *a}", "one word or number"),
        ("a: 1\na: 2", "two factors named"),
        ("- [1, 2]", "needs a name and a distribution"),
    ],
    ids=lambda text: text[:24],
)
def test_faulty_yaml_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, "a.yml", text)
