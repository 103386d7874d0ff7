import numpy as np
import pytest

from coffret.eval.ratings import rate
from coffret.eval.results import margin


def duel(points, games=1):
    """The first agent's points on each deal of so many games."""
    return np.array([[[0, won], [games - won, 0]] for won in points], float)


def test_the_fit_is_joint():
    points = np.zeros((4000, 3, 3))
    points[:3000, 0, 1] = points[3000:, 1, 0] = points[::2, 0, 2] = points[1::2, 2, 0] = 1
    a, b, c = (each.rating for each in rate(points))
    assert (a - b, a - c, a + b + c) == pytest.approx((191, 0, 0), abs=1)


def test_a_long_match_has_the_known_interval():
    rating, low, high = rate(duel([1] * 880 + [0] * 759 + [0.5] * 1863))[0]
    assert 2 * rating == pytest.approx(12.0, abs=0.05)
    assert high - low == pytest.approx(7.9, abs=0.4)


@pytest.mark.parametrize(
    "points", [[2] * 5, [0] * 144 + [0.5] * 3 + [1], [1] * 50, [2], [2] * 100_000]
)
def test_extreme_results_stay_finite(points):
    for rating, low, high in rate(duel(points, 2)):
        assert -4000 < low < rating < high < 4000


def test_a_strict_pecking_order_stays_finite_and_in_order():
    ratings = np.array(rate(np.tile(np.triu(np.full((8, 8), 2.0), 1), (500, 1, 1))))
    assert np.isfinite(ratings).all()
    assert (np.diff(ratings[:, 0]) < 0).all()


def test_ten_nil_is_significant_and_two_nil_is_not():
    assert rate(duel([2] * 5, 2))[0].low > 0 > rate(duel([2], 2))[0].low


def test_intervals_respect_the_pairing():
    def width(points):
        _, low, high = rate(points)[0]
        return high - low

    independent = width(duel([0, 1] * 100))
    assert width(duel([1] * 100, 2)) < independent / 4  # the deal decided each game
    assert width(duel([0, 2] * 50, 2)) == pytest.approx(independent * 2**0.5, rel=0.1)


def test_intervals_cover_the_truth_about_95_times_in_100():
    rng, truth = np.random.default_rng(0), 200 * np.log10(0.7 / 0.3)
    bounds = [rate(duel(rng.binomial(2, 0.7, 30), 2))[0] for _ in range(100)]
    assert 88 <= sum(low < truth < high for _, low, high in bounds) <= 99


def test_margins_are_students_over_deals():
    values, deals = np.repeat([1.0, 2, 3, 4, 5], 2), np.repeat(np.arange(5.0), 2)
    assert margin(values, deals) == pytest.approx(2.776 * 0.5**0.5, rel=0.005)
    assert margin(values[:4], deals[:4]) is None
