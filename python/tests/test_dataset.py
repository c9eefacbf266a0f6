"""`audit`, `split`, `score` and `score_many`."""

import json
import pickle
import sys
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import ninefold
from support import NINEFOLD, ROOT, SAMPLE, SOLUTION, TWO_SOLUTIONS, UNIQUE, command, digits, run

PUZZLES = SAMPLE.read_text().split()
SLIP = SOLUTION[0] + "9" + SOLUTION[2:]


def test_the_cases_get_their_verdicts_one_by_one_and_together():
    path = ROOT / "tests" / "fixtures" / "answers.jsonl"
    cases = pl.read_ndjson(path)
    singly = [ninefold.score(case["puzzle"], case["response"]) for case in cases.iter_rows(named=True)]
    assert [score.verdict for score in singly] == cases["expected"].to_list()
    responses = cases["response"]
    for answers in (responses, responses.to_list(), responses.to_arrow(), responses.to_pandas()):
        together = ninefold.score_many(cases["puzzle"], answers)
        for column in ("verdict", "cell_accuracy", "detail"):
            assert together[column] == [getattr(score, column) for score in singly]
    assert ninefold.score_many(path)["verdict"] == cases["expected"].to_list()


def test_a_score_says_what_is_wrong_and_survives_pickling():
    score = pickle.loads(pickle.dumps(ninefold.score(UNIQUE, f"I get {SLIP}.")))
    assert (score.verdict, score.correct, score.answer) == ("breaks-rule", False, SLIP)
    assert score.detail == "two 9s in row 1: r1c2 and r1c9"
    assert score.cell_accuracy == pytest.approx(59 / 60)
    assert ninefold.score(TWO_SOLUTIONS, SOLUTION).cell_accuracy == 1


def test_an_answer_may_have_any_type():
    grid = np.array(digits(SOLUTION)).reshape(9, 9)
    chat = [{"role": "user", "content": UNIQUE}, {"role": "assistant", "content": SOLUTION}]
    pieces = {"role": "assistant", "content": [{"type": "text", "text": SOLUTION}]}
    right = [SOLUTION.encode(), int(SOLUTION), grid, grid * 1.0, list(grid), grid.tolist(), chat, pieces]
    right += [{"grid": grid.tolist()}, "\ud800\0 " + SOLUTION]
    circle = []
    circle.append(circle)
    missing = [None, float("nan"), pd.NA, object(), [], [1, [2]], circle, 10**5000, b"\xff", chat[:1]]
    expected = ["correct"] * len(right) + ["no-answer"] * len(missing)
    assert [ninefold.score(UNIQUE, answer).verdict for answer in right + missing] == expected
    assert ninefold.score_many(UNIQUE, right + missing)["verdict"] == expected


def test_chat_messages_may_be_an_arrow_column():
    chat = [{"role": "user", "content": UNIQUE}, {"role": "assistant", "content": SOLUTION}]
    assert ninefold.score_many(UNIQUE, pa.array([chat, chat[:1]]))["verdict"] == ["correct", "no-answer"]


def test_predictions_may_be_an_array():
    predictions = np.array([digits(SOLUTION), digits(UNIQUE), [-1] * 81])
    for answers in (predictions, predictions.reshape(3, 9, 9) * 1.0, pa.array(predictions.tolist())):
        assert ninefold.score_many(UNIQUE, answers, columns="correct")["correct"] == [1, 0, 0]


def test_only_a_bad_puzzle_or_call_is_an_error():
    with pytest.raises(ValueError, match="80 cells"):
        ninefold.score(UNIQUE[1:], SOLUTION)
    assert ninefold.score_many([UNIQUE[1:]], [SOLUTION])["verdict"] == ["malformed"]
    with pytest.raises(TypeError, match="needs answers"):
        ninefold.score_many([UNIQUE])
    with pytest.raises(ValueError, match="2 puzzles, but 1"):
        ninefold.score_many([UNIQUE] * 2, [SOLUTION])


def test_a_list_is_split_as_its_file_is(tmp_path):
    parts = ninefold.split(PUZZLES, {"test": 10, "valid": 0.2}, seed=5, stratify="difficulty")["part"]
    assert Counter(parts) == {"test": 10, "valid": 18, None: 72}
    again = ninefold.split(
        SAMPLE, "test=10,valid=20%", seed=5, stratify="difficulty", output=tmp_path / "{}.txt"
    )
    assert again["part"] == parts
    chosen = [puzzle for puzzle, part in zip(PUZZLES, parts, strict=True) if part == "test"]
    assert (tmp_path / "test.txt").read_text().split() == chosen


def test_a_split_takes_labels_and_refuses_what_it_cannot_do():
    labels = np.arange(100) // 20
    parts = ninefold.split(PUZZLES, {"train": "rest", "test": 0.25}, seed=1, stratify=labels)["part"]
    assert np.bincount(labels[np.array(parts) == "test"]).tolist() == [5] * 5
    with pytest.raises(ValueError, match="ask for 101 records"):
        ninefold.split(PUZZLES, {"all": 101})
    with pytest.raises(ValueError, match="stricter by="):
        ninefold.split(ninefold.generate(1000, seed=1, size=4), {"train": 0.9, "test": 0.1}, seed=1)
    with pytest.raises(TypeError, match="records of files"):
        ninefold.split(PUZZLES, {"all": 1.0}, output="{}.txt")


def test_an_audit_finds_leaks_and_wrong_solutions(tmp_path):
    page = tmp_path / "audit.html"
    report = ninefold.audit([UNIQUE, PUZZLES[0]], [SLIP, None], against=PUZZLES[:2], report=page)
    assert [finding["name"] for finding in report["findings"]] == [
        "wrong-solution",
        "leakage",
        "exact-duplicate",
    ]
    assert page.read_text(encoding="utf-8").count("<svg") == 6
    assert json.dumps(ninefold.audit(SAMPLE)["status"]) == json.dumps(ninefold.audit(PUZZLES)["status"])


def test_the_recipe_writes_the_folder_of_the_hierarchical_reasoning_model(tmp_path):
    source, folder = tmp_path / "pairs.csv", tmp_path / "hrm"
    source.write_text(f"source,question,answer\na,{UNIQUE},\nb,{TWO_SOLUTIONS},{SOLUTION}\n")
    recipe = [sys.executable, ROOT / "scripts" / "hrm_dataset.py", "--ninefold", NINEFOLD]
    run(*recipe, source, source, folder, "--copies", 3)
    for split, group in (("train", 4), ("test", 1)):
        arrays = {path.stem.removeprefix("all__"): np.load(path) for path in (folder / split).glob("*.npy")}
        puzzles, labels = arrays["inputs"] - 1, arrays["labels"] - 1
        assert puzzles[::group].tolist() == [digits(UNIQUE), digits(TWO_SOLUTIONS)]
        assert len(np.unique(puzzles, axis=0)) == 2 * group
        assert ninefold.score_many(puzzles, labels)["verdict"] == ["correct"] * 2 * group
        assert arrays["group_indices"].tolist() == [0, group, 2 * group]
        assert arrays["puzzle_indices"].tolist() == list(range(2 * group + 1))
        assert arrays["puzzle_identifiers"].tolist() == [0] * 2 * group
        assert json.loads((folder / split / "dataset.json").read_text())["total_groups"] == 2
    run(*recipe, SAMPLE, SAMPLE, folder, code=1)


def test_the_truth_is_scored_only_if_it_is_named_or_alone(tmp_path):
    path = tmp_path / "truth.csv"
    path.write_text(f"puzzle,solution,theirs\n{UNIQUE},{SOLUTION},I give up\n")
    assert ninefold.score_many(path, answer_column="solution")["verdict"] == ["correct"]
    with pytest.raises(ValueError, match="which column"):
        ninefold.score_many(path)
    path.write_text(f"puzzle,solution,id\n{UNIQUE},{SOLUTION},1\n")
    assert ninefold.score_many(path)["verdict"] == ["correct"]


def test_results_carry_the_rules_of_a_file(tmp_path):
    path = tmp_path / "x.txt"
    command("generate", "-n", 2, "--seed", 1, "--variant", "x", "-o", path)
    assert ninefold.shuffle_many(path, seed=1)["variant"] == ["x", "x"]
    assert ninefold.minimize_many(path, seed=1)["variant"] == ["x", "x"]
    assert list(ninefold.shuffle_many(path, seed=1, columns="puzzle")) == ["puzzle"]


def test_an_audit_never_takes_leaks_out_of_against(tmp_path):
    small, large = tmp_path / "a.txt", tmp_path / "b.txt"
    command("generate", "-n", 2, "--seed", 1, "-o", small)
    command("generate", "-n", 5, "--seed", 1, "-o", large)
    assert f"dedupe {small} --against {large}" in ninefold.audit(small, against=large)["recipe"][0]


def test_one_run_writes_an_array_for_each_column(tmp_path):
    source, both = tmp_path / "in.csv", tmp_path / "both.npz"
    notes = ["", "día", "数独 🙂 =1"] * 7000
    source.write_text("puzzle,a/b\n" + "".join(f"{UNIQUE},{note}\n" for note in notes), encoding="utf-8")
    command("shuffle", source, "--copies=2", "--keep-columns", "--offset=1", "-o", both)
    with np.load(both) as arrays:
        assert arrays.files == ["line", "puzzle", "solution", "a_b"]
        assert (arrays["puzzle"].dtype, arrays["puzzle"].shape) == (np.uint8, (42_000, 81))
        assert (ninefold.solve_many(arrays["puzzle"] - 1).digits() == arrays["solution"] - 1).all()
        assert arrays["line"].tolist() == np.repeat(range(2, 21_002), 2).tolist()
        assert arrays["a_b"][::2].tolist() == notes

    command("rate", "-p", UNIQUE, "--columns=status,rating", "-o", both)
    with np.load(both) as arrays:
        assert (arrays["status"].tolist(), np.isnan(arrays["rating"]).tolist()) == (["unique"], [True])
    source.write_text("puzzle\n")
    command("shuffle", source, "-o", both)
    with np.load(both) as arrays:
        assert arrays["solution"].shape == (0, 81)


def test_shuffling_solves_for_the_solutions_that_are_not_given():
    copies = ninefold.shuffle_many([UNIQUE, TWO_SOLUTIONS], copies=2)
    assert copies["solution"] == [*ninefold.solve_many(copies["puzzle"][:2])["solution"], None, None]
