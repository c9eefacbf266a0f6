"""Other sizes and variants."""

import numpy as np
import pytest

import ninefold
from support import UNIQUE, command

SMALL, SOLVED = "31.22....21..32.", "3142243142131324"
REGIONS = "AAABCABBCCDBCDDD"


def test_the_size_is_detected_however_the_puzzles_are_held():
    cells = [int(cell) for cell in SMALL.replace(".", "0")]
    for puzzle in [SMALL, list(SMALL), cells, np.array(cells).reshape(4, 4)]:
        assert ninefold.solve(puzzle).solution == SOLVED
    for many in [
        [SMALL] * 40,
        [cells] * 40,
        np.array([cells] * 40),
        np.array([cells] * 40).reshape(-1, 4, 4),
    ]:
        solutions = ninefold.solve_many(many)["solution"]
        assert (list(solutions), solutions.digits().shape) == ([SOLVED] * 40, (40, 16))
    assert ninefold.solve_many([SMALL, UNIQUE, UNIQUE])["status"] == ["malformed", "unique", "unique"]
    assert ninefold.solve_many([UNIQUE, [5] * 16], size=4)["status"] == ["malformed"] * 2


def test_counts_follow_the_rules():
    assert ninefold.solve("." * 16, 1000).solutions == 288
    assert ninefold.solve("." * 16, 1000, variant="x").solutions == 48
    assert ninefold.solve_many(["." * 36], 10**9, box=(3, 2))["solutions"] == [28_200_960]
    assert ninefold.solve("1....1" + "." * 10, regions=REGIONS).detail == "two 1s in region 1: r1c1 and r2c2"


@pytest.mark.parametrize("rules", [{"size": 6, "variant": "x"}, {"variant": "windoku"}, {"size": 12}])
def test_generated_puzzles_go_through_every_job(rules):
    puzzles = ninefold.generate(3, seed=1, **rules)
    listed = command("generate", "-n3", "--seed=1", *(f"--{k}={v}" for k, v in rules.items()))
    assert puzzles == listed.splitlines()[-3:]
    solutions = list(ninefold.solve_many(puzzles, **rules)["solution"])
    copies = ninefold.shuffle_many(puzzles, solutions, seed=1, **rules)
    assert (
        ninefold.check_many(copies["puzzle"], copies["solution"], minimal=True, **rules)["problem"]
        == [None] * 3
    )
    assert ninefold.check_many(puzzles, solutions[::-1], **rules)["problem"][0] == "wrong-solution"
    assert ninefold.minimize_many(puzzles, seed=1, **rules)["minimal"] == puzzles
    assert ninefold.score_many(puzzles, solutions, **rules)["verdict"] == ["correct"] * 3
    assert ninefold.score(puzzles[0], f"It is {solutions[0]}.", **rules).correct
    assert len(ninefold.split(puzzles, "a=2,b=1", seed=1, by="exact", **rules)["part"]) == 3
    if rules.get("size") != 12:
        assert ninefold.duplicates(copies["puzzle"], against=puzzles, **rules)["twin_line"] == [1, 2, 3]
        assert ninefold.canonical(puzzles[0], **rules) == ninefold.canonical(copies["puzzle"][0], **rules)


def test_each_puzzle_may_have_its_own_regions():
    result = ninefold.solve_many(
        ["1....1" + "." * 10] * 3, regions=[REGIONS, "ABBBAAABCDDDCCCD"[::-1], "AAB"]
    )
    assert result["detail"][0] == "two 1s in region 1: r1c1 and r2c2"
    assert result["status"][2] == "malformed"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ninefold.rate_many([SMALL]), "only on classic 9×9 puzzles"),
        (lambda: ninefold.generate(size=6, difficulty="easy"), "only for classic 9×9 puzzles"),
        (lambda: ninefold.generate(size=4, variant="anti-king"), "no 4×4 anti-king grid exists"),
        (lambda: ninefold.solve(SMALL, size=26), "from 4 to 25"),
        (lambda: ninefold.solve(SMALL, variant="killer"), "unknown variant"),
        (lambda: ninefold.solve_many([SMALL], variant="killer"), "unknown variant"),
        (lambda: ninefold.solve_many([SMALL], size=26), "from 4 to 25"),
    ],
)
def test_what_does_not_apply_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
    with pytest.raises(TypeError, match="unexpected keyword argument 'sise'"):
        ninefold.solve(SMALL, sise=4)
