import pytest
from hypothesis import given
from hypothesis import strategies as st

from restudy import InputError
from restudy.parameters import Data, InputPath, Parameter, PositiveInt, Share, check_parameters, one_of

DECLARED = {
    each.name: each
    for each in [
        Parameter("data", Data, "embedded"),
        Parameter("labels", InputPath, ""),
        Parameter("window", PositiveInt, 40),
        Parameter("share", Share, 0.5),
        Parameter("loud", bool, True),
        Parameter("name", str, ""),
        Parameter("rule", one_of("mean", "vote"), "mean"),
        Parameter("sizes", list[PositiveInt], [1]),
    ]
}


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("loud", "false", False),
        ("loud", "False", False),
        ("name", "007", "007"),
        ("window", "007", 7),
        ("share", "1", 1.0),
        ("share", 1, 1.0),
        ("sizes", "[2, 3]", [2, 3]),
        ("sizes", ["2"], [2]),
    ],
)
def test_text_is_read_as_the_declared_type(name, typed, value):
    converted = check_parameters(DECLARED, {name: typed})[name]
    assert (converted, type(converted)) == (value, type(value))


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("windw", 3, "Did you mean 'window'"),
        ("window", "0", "nearest valid value is 1"),
        ("window", "2.7", "nearest valid value is 3"),
        ("window", "forty", "whole number of at least 1, not 'forty'. The default is 40"),
        ("window", True, "whole number"),
        ("share", "1.5", "nearest valid value is 1"),
        ("share", "0,25", "nearest valid value is 0.25"),
        ("share", "nan", "a number from 0 to 1"),
        ("loud", "flase", "nearest valid value is false"),
        ("rule", "votes", "nearest valid value is vote"),
        ("name", 7, "-r name"),
        ("sizes", "[0]", "nearest valid value is 1"),
        ("sizes", "1,2", "JSON list"),
        ("data", "pubic", "data=public"),
        ("data", "", "embedded, public, or a file"),
        ("labels", "absent.csv", "no file or folder 'absent.csv'"),
    ],
)
def test_a_bad_value_is_refused_with_the_nearest_good_one(name, value, advice):
    with pytest.raises(InputError, match=advice):
        check_parameters(DECLARED, {name: value})


@given(
    st.sampled_from(list(DECLARED)), st.text() | st.integers() | st.floats() | st.lists(st.text()) | st.none()
)
def test_any_value_is_refused_plainly_or_converted_for_good(name, value):
    try:
        checked = check_parameters(DECLARED, {name: value})
    except InputError as error:
        assert name in str(error)
    else:
        assert check_parameters(DECLARED, checked) == checked
