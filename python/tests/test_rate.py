"""Scales, ceilings and depths."""

import pickle

import pytest

import ninefold
from support import EMPTY, UNIQUE, command

WING_OR_CHAIN = "...8..1.96.4...........4.7..1..7..2...7.36..5......6........3..2.8......9..52.7.8"


def test_the_scale_and_the_ceiling_choose_the_rating() -> None:
    assert ninefold.rate(WING_OR_CHAIN).rating == 5.5
    classic = ninefold.rate(WING_OR_CHAIN, scale="classic")
    assert (classic.rating, classic.pearl, classic.diamond) == (7.1, 1.2, 1.2)
    assert ninefold.rate(WING_OR_CHAIN, scale="classic", up_to=7).technique == "beyond"
    assert ninefold.rate(UNIQUE).technique == "beyond"
    assert ninefold.rate(UNIQUE, up_to=11.9).technique == "nested-chain"


def test_rate_many_takes_the_same_options_and_offers_the_depth() -> None:
    puzzles = [WING_OR_CHAIN, UNIQUE, EMPTY]
    table = ninefold.rate_many(puzzles, scale="classic", up_to=8, columns=["rating", "pearl", "depth"])
    assert (table["rating"], table["pearl"]) == ([7.1, None, None], [1.2, None, None])
    assert table["depth"] == [ninefold.depth(puzzle) for puzzle in puzzles] == [1, 2, None]


def test_a_bad_scale_or_ceiling_is_refused() -> None:
    with pytest.raises(ValueError, match="use sukaku or classic"):
        ninefold.rate(UNIQUE, scale="richter")
    with pytest.raises(ValueError, match="not a rating"):
        ninefold.rate_many([UNIQUE], up_to=9.45)


def test_generate_takes_a_scale() -> None:
    expected = command("generate", "-n2", "--seed=5", "--rating=5..9", "--scale=classic").split()
    assert ninefold.generate(2, seed=5, rating=(5, 9), scale="classic") == expected


def test_an_assessment_survives_pickling() -> None:
    assert pickle.loads(pickle.dumps(ninefold.rate(WING_OR_CHAIN))).pearl == 1.2
