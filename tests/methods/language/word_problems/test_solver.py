from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.language import word_problems as wp
from restudy.methods.language.word_problems import evaluation, simulate

quick = settings(max_examples=40, derandomize=True, deadline=None)


@pytest.fixture(scope="module")
def solver():
    return wp.Solver().fit(wp.simulate_problems(80, rng=0))


@pytest.mark.parametrize("language", ["English", "Chinese"])
def test_the_brochures_examples(solver, language):
    assert solver.solve(simulate.STICKERS[language]).value == 6
    assert [solver.solve(text).value for text in simulate.APPLES[language]] == [Fraction(40, 3), 240]
    declined = solver.solve(simulate.WITHOUT_PRICE[language])
    assert declined.value is None and "price" in declined.reason


def test_sympy_confirms_every_step(solver):
    problems = wp.simulate_problems(40, rng=1)
    assert solver.predict(problems)["right"].mean() >= 0.9
    for text in [*problems["text"], *simulate.APPLES["English"]]:
        solution = solver.solve(text)
        sums = [step for step in solution.steps if step.formula]
        assert all(sympy.sympify(step.formula, rational=True) == step.value for step in sums)
        assert solution.value is None or sums[-1].value == solution.value


@quick
@given(st.integers(1, 99), st.integers(1, 99), st.integers(1, 99), st.permutations(["Žiga", "Chloé", "Li"]))
def test_other_names_and_numbers_keep_the_script(price, held, bought, names):
    solution = wp.Solver().solve(
        f"A pen sells for ${price}. {names[0]} has {held} pens, and {names[1]} bought ${price * bought} "
        "worth of pens. How many do both of them have?"
    )
    assert (solution.value, len(solution.steps)) == (held + bought, 7)


formulas = st.recursive(
    st.integers(1, 99).map(str),
    lambda part: st.builds("({}{}{})".format, part, st.sampled_from("+*"), part),
    max_leaves=4,
)


@quick
@given(formulas, st.sampled_from("+-*/"), formulas, st.sampled_from("+-*/"), formulas)
def test_formulas_agree_with_sympy(a, first, b, second, c):
    text = a + first + b + second + c
    assert wp.evaluate(wp.parse_formula(f"x={text}")) == sympy.sympify(text)


@pytest.mark.parametrize("text", ["9**9", "print(1)", "1+" * 30 + "1", "(" * 400, "9" * 19, "", "3(1/0)"])
def test_bad_formulas_are_refused(text):
    with pytest.raises(InputError):
        wp.parse_formula(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Ada has 3 pears and 4 plums.", "no question"),
        ("How many pears are there?", "no numbers"),
        ("", "no numbers"),
        ("Ada ran 3 miles and 4 hours. What is the total?", "units clash"),
        ("Ada has 8 pears in 0 bags. How many pears are in each bag?", "divide by zero"),
        ("word " * 10_000, "characters"),
    ],
    ids=lambda text: text[:20],
)
def test_it_says_why_it_declines(solver, text, reason):
    assert reason in solver.solve(text).reason


@quick
@given(
    st.lists(
        st.sampled_from(
            [*"#$?.,/()%０٣½一十元張買", " ", "3", "0", "two", "each", "How many", "both of them"]
        )
    )
)
def test_any_text_gets_an_answer_or_a_reason(solver, parts):
    solution = solver.solve("".join(parts))
    assert (solution.value is None) == bool(solution.reason)


def test_scripts_are_added_as_text():
    assert wp.Solver().solve(simulate.FIELD).value is None
    assert wp.Solver(simulate.PERIMETER).solve(simulate.FIELD).value == 84
    loop = 'When the question says "perimeter":\nFind the egg.\nTo find the egg:\nFind the egg.'
    assert "forever" in wp.Solver(loop).solve(simulate.FIELD).reason
    with pytest.raises(InputError, match="line 2"):
        wp.Scripts("To find the egg:\nBoil it.")
    with pytest.raises(InputError, match="hen"):
        wp.Scripts("To find the egg:\nFind the hen.")


@pytest.mark.parametrize(
    "story",
    [
        "Žiga ima {} češenj in poje {}. Koliko jih ostane?",
        "Zoé a {} pêches, en mange {}. Combien en reste-t-il ?",
    ],
)
def test_other_languages_reuse_examples_through_a_saved_model(tmp_path, story):
    (tmp_path / "a.csv").write_text(f"\ufefftext;formula\n{story.format(9, 4)};9-4\n;\n", encoding="utf-8")
    wp.Solver().fit(wp.read_problems(tmp_path / "a.csv")).model_.save(tmp_path / "model.json")
    assert wp.Solver().adopt(wp.SolverModel.load(tmp_path)).solve(story.format(20, 7)).value == 13


def test_a_story_with_new_numbers_is_not_a_test_of_its_twin():
    problems = wp.simulate_problems(200, rng=0)
    halves = [
        set(half["text"].str.replace(r"\d+", "", regex=True))
        for half in evaluation.split_problems(problems, rng=0)
    ]
    assert all(halves) and not halves[0] & halves[1]
