import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from restudy.methods.models.uncertain_products import Factor, Product, drake, galaxy, plots, toy_galaxy
from restudy.toolkit.plots import to_png


def ranged(distribution, low, high, **others):
    return Factor(f"{distribution} {low}", distribution, {"low": low, "high": high}, **others)


def assert_samples_agree(product, threshold, chance, size=100_000):
    drawn = (product.sample(size, rng=0) < np.log10(threshold)).mean()
    assert abs(drawn - chance) < 3 * np.sqrt(chance * (1 - chance) / size)


@pytest.mark.parametrize(("count", "rounded"), [(1, 0.005), (3, 0.0375), (9, 0.2462)])
def test_the_toy_follows_the_gamma_tail(count, rounded):
    exact = stats.gamma(count).sf(np.log(100 * 2**count))
    assert exact == pytest.approx(drake.toy_closed_form(count)) == pytest.approx(rounded, abs=5e-5)
    assert toy_galaxy(count).distribution.chance_below(1) == pytest.approx(exact, abs=1e-6)
    assert_samples_agree(toy_galaxy(count), 1, exact)


def test_the_chance_of_none_is_the_mean_of_a_poisson_zero():
    exact = integrate.quad(lambda g: stats.gamma(9).pdf(g) * np.exp(-51200 * np.exp(-g)), 0, 60)[0]
    assert toy_galaxy().distribution.chance_of_none() == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize("decades", [0.8, 2.5, 3.7])
def test_log_uniform_factors_follow_irwin_hall(decades):
    product, exact = Product([ranged("log-uniform", 1, 10)] * 5), stats.irwinhall(5).cdf(decades)
    assert product.distribution.chance_below(10**decades) == pytest.approx(exact, abs=1e-6)
    assert_samples_agree(product, 10**decades, exact)


@pytest.mark.parametrize(
    ("distribution", "numbers", "value", "chance"),
    [
        ("normal", {"low": 8, "high": 12}, 8, 0.05),
        ("normal", {"mean": 10, "sd": 1}, 11, 0.8413),
        ("log-normal", {"low": 2, "high": 50}, 50, 0.95),
        ("log-normal", {"median": 3, "sigma": 2}, 3 * np.e**2, 0.8413),
        ("triangular", {"low": 0, "mode": 1, "high": 4}, 1, 0.25),
        ("pert", {"low": 1, "mode": 1, "high": 3}, 2, 1 - 0.5**5),
        ("beta", {"alpha": 2, "beta": 1}, 0.5, 0.25),
    ],
)
def test_numbers_mean_what_the_documentation_says(distribution, numbers, value, chance):
    product = Product([Factor("x", distribution, numbers)])
    assert product.distribution.chance_below(value) == pytest.approx(chance, abs=1e-4)
    inverse = Product([Factor("x", distribution, numbers, power=-2)])
    assert inverse.distribution.chance_below(value**-2) == pytest.approx(1 - chance, abs=1e-4)
    assert_samples_agree(inverse, value**-2, 1 - chance, 20_000)


def test_at_least_once_bends_the_expected_number():
    product = Product([Factor("p", "at-least-once", parts=[ranged("uniform", 0, 4)])])
    assert product.distribution.chance_below(1 - np.exp(-1)) == pytest.approx(0.25, abs=1e-4)
    assert_samples_agree(product, 1 - np.exp(-3), 0.75)


def test_the_galaxy_agrees_with_plain_arithmetic_and_never_underflows():
    generator, size = np.random.default_rng(1), 400_000
    ranges = [(0, 2), (-1, 0), (-1, 0), (-3, 0), (-2, 0), (2, 10), (-35, 15), (7, 10)]
    *six, volume, time = (10 ** generator.uniform(*ends, size) for ends in ranges)
    with np.errstate(over="ignore"):
        plain = np.prod(six, axis=0) * -np.expm1(-generator.lognormal(0, 200, size) * volume * time)
    for threshold in (1e-50, 1, 1e6):
        chance = galaxy().distribution.chance_below(threshold)
        assert chance == pytest.approx((plain < threshold).mean(), abs=3 * 0.5 / np.sqrt(size))
        assert_samples_agree(galaxy(), threshold, chance)
    decades = galaxy().sample(size, rng=0)
    assert np.isfinite(decades).all() and decades.min() < -330


def test_sensitivity_matches_the_closed_forms_of_log_normal_factors():
    sigmas = {"small": 1, "large": 3, "divisor": 2}
    factors = [
        Factor(n, "log-normal", {"median": 1, "sigma": s}, -1 if s == 2 else 1) for n, s in sigmas.items()
    ]
    table = Product(factors).sensitivity(1)
    shares = np.array([9, 4, 1]) / 14
    assert table["factor"].tolist() == ["large", "divisor", "small"]
    np.testing.assert_allclose(table["share_of_spread"], shares, atol=1e-6)
    # Sheppard's formula for two normals on the same side of their means.
    np.testing.assert_allclose(table["share_of_doubt"], 2 / np.pi * np.arcsin(shares), atol=1e-5)
    swings = stats.norm.ppf(0.95) * np.sqrt(shares / (1 - shares)) * [1, -1, 1]
    np.testing.assert_allclose(table["if_low"], stats.norm.cdf(swings), atol=1e-5)


def test_another_shape_gives_the_chance_of_the_changed_model():
    other = ranged("uniform", 0, 2)
    table = Product([ranged("log-uniform", 1, 100), other]).sensitivity(10).set_index("factor")
    changed = Product([ranged("uniform", 1, 100), other]).distribution.chance_below(10)
    assert table.loc["log-uniform 1", "if_uniform"] == pytest.approx(changed, abs=1e-5)
    assert np.isnan(table.loc["uniform 0", "if_log_uniform"])


def test_a_certain_product_is_not_below_itself():
    product = Product([Factor(str(value), "constant", {"value": value}) for value in (0.1, 3, 10)])
    assert [product.distribution.chance_below(value) for value in (2.99, 3, 3.01)] == [0, 0, 1]
    assert product.percentiles()["value"].tolist() == ["3"] * 9
    assert product.sensitivity(3)["share_of_spread"].tolist() == [0, 0, 0]
    assert to_png(plots.distribution(product, 3, "x")).startswith(b"\x89PNG")


any_factor = st.builds(
    lambda shape, low, ratio, power: ranged(shape, low, low * ratio, power=power),
    st.sampled_from(["uniform", "log-uniform", "log-normal"]),
    st.floats(1e-6, 1e6),
    st.floats(1.01, 1e6),
    st.sampled_from([1, -1, 0.5]),
)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(any_factor, min_size=1, max_size=4))
def test_masses_and_shares_sum_to_one_and_draws_follow_them(factors):
    product = Product(factors)
    spread = product.distribution
    median = 10 ** spread.decades(0.5)
    table = product.sensitivity(median)
    assert spread.masses.sum() == pytest.approx(1) == table["share_of_spread"].sum()
    assert table["share_of_doubt"].sum() <= 1 + 1e-3
    assert Product(factors[::-1]).distribution.chance_below(median) == pytest.approx(0.5, abs=1e-6)
    assert stats.kstest(product.sample(2000, rng=0) * np.log(10), spread.cdf).pvalue > 1e-4
