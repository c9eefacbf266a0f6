"""`read` and the functions of many puzzles give what the command gives."""

import gzip
import json
import os
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import ninefold
from support import INVALID, SAMPLE, SOLUTION, UNIQUE, UNSOLVABLE, command, digits, rows, run

PUZZLES = [*SAMPLE.read_text().split()[:30], INVALID, UNSOLVABLE, UNIQUE[1:], UNIQUE]


def as_rows(table):
    texts = {name: ["" if value is None else str(value) for value in table[name]] for name in table}
    return [dict(zip(texts, row, strict=True)) for row in zip(*texts.values(), strict=True)]


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text("\n".join(PUZZLES))
    return path


@pytest.mark.parametrize(
    ("function", "options", "words"),
    [
        (ninefold.rate_many, {}, "rate"),
        (ninefold.rate_many, {"columns": ["line", "clues", "naked-single", "detail"]}, "rate"),
        (ninefold.canonical_many, {}, "canon"),
        (ninefold.minimize_many, {"seed": 5}, "minimize --seed=5"),
        (ninefold.shuffle_many, {"seed": 5, "copies": 3}, "shuffle --seed=5 --copies=3"),
        (ninefold.solve_many, {"columns": "puzzle,clues,other_solution"}, "solve"),
    ],
)
def test_arrays_and_paths_give_the_rows_of_the_command(corpus, function, options, words):
    result = function(PUZZLES, **options)
    assert as_rows(result) == rows(command(*words.split(), corpus, "--columns", ",".join(result), code=1))
    assert function(corpus, threads=3, **options) == result


def test_check_has_a_row_for_each_puzzle_and_judges_stated_solutions(corpus):
    result = ninefold.check_many(PUZZLES, clues=(17, 30), columns="line,puzzle,problem,detail")
    assert result["line"] == list(range(1, len(PUZZLES) + 1))
    failed = [row for row in as_rows(result) if row["problem"]]
    assert failed == rows(command("check", corpus, "--clues=17..30", code=1))

    stated = [SOLUTION, SOLUTION[::-1], None, SOLUTION[1:], digits(SOLUTION)]
    problems = ninefold.check_many([UNIQUE] * 5, stated)["problem"]
    assert problems == [None, "wrong-solution", None, "wrong-solution", None]
    cells = np.array([digits(SOLUTION), digits(UNIQUE)])
    assert ninefold.check_many([UNIQUE] * 2, cells)["problem"] == [None, "wrong-solution"]
    with pytest.raises(ValueError, match="2 puzzles, but 1"):
        ninefold.check_many([UNIQUE] * 2, [SOLUTION])


def test_shuffled_solutions_match_their_puzzles_as_text_and_as_digits():
    result = ninefold.shuffle_many([UNIQUE], [SOLUTION], copies=20)
    assert ninefold.solve_many(result["puzzle"].digits())["solution"] == result["solution"]
    assert result["puzzle"].digits().tolist() == list(map(digits, result["puzzle"]))
    with pytest.raises(ValueError, match="index 1 has no grid"):
        ninefold.shuffle_many([UNIQUE, "!" * 81])["puzzle"].digits()


def test_duplicates_names_each_twin():
    puzzles = [UNIQUE, PUZZLES[0], None, UNIQUE[::-1], UNIQUE.replace(".", "0"), None]
    found = ninefold.duplicates(puzzles)
    assert (found["line"], found["twin_line"], found["match"]) == ([4, 5], [1, 1], ["isomorph", "exact"])
    assert ninefold.duplicates(puzzles, by="exact")["line"] == [5]
    assert ninefold.duplicates([SOLUTION], against=[UNIQUE])["match"] == ["grid"]
    assert ninefold.duplicates([SOLUTION], against=[UNIQUE], by="isomorph")["match"] == []
    leaked = ninefold.duplicates([PUZZLES[1], PUZZLES[0]], against=puzzles)
    assert [list(row.values()) for row in as_rows(leaked)] == [["puzzles", "2", "against", "2", "exact"]]
    with pytest.raises(ValueError, match="by must be"):
        ninefold.duplicates(puzzles, by="looks")


def test_read_gives_puzzles_solutions_and_other_fields(tmp_path):
    path = tmp_path / "in.csv.gz"
    lines = [
        "id,quizzes,solutions",
        f"a,{UNIQUE.replace('.', '0')},{SOLUTION}",
        f"b,{UNIQUE},{SOLUTION[1:]}",
        "c,12,",
    ]
    path.write_bytes(gzip.compress("\n".join(lines).encode()))
    table = ninefold.read(path)
    assert json.loads(json.dumps(table)) == {
        "line": [2, 3, 4],
        "puzzle": [UNIQUE, UNIQUE, "12"],
        "solution": [SOLUTION, SOLUTION[1:], None],
        "detail": [None, None, "2 cells, expected 81"],
        "id": ["a", "b", "c"],
    }
    assert "quizzes" in table.notes[0]
    problems = ninefold.check_many(table["puzzle"], table["solution"])["problem"]
    assert problems == ninefold.check_many(path)["problem"] == [None, "wrong-solution", "malformed"]
    assert ninefold.read(str(path), puzzle_column="solutions", columns="puzzle")["puzzle"][0] == SOLUTION
    assert ninefold.read([path, SAMPLE])["file"] == [str(path)] * 3 + [str(SAMPLE)] * 100


def test_read_takes_other_sizes_and_pencil_marks(tmp_path):
    (tmp_path / "small.csv").write_text("puzzle,solution\n0234341221434321,1234341221434321\n")
    small = ninefold.read(tmp_path / "small.csv")
    assert (small["puzzle"], small["solution"]) == ([".234341221434321"], ["1234341221434321"])
    assert small["puzzle"].digits().shape == (1, 16)

    marks = "".join(digit if cell in (".", digit) else "." for cell in UNIQUE for digit in "123456789")
    (tmp_path / "marks.txt").write_text(marks)
    assert ninefold.solve_many(ninefold.read(tmp_path / "marks.txt")["puzzle"])["solution"] == [SOLUTION]


def test_batches_and_shards_add_up_to_the_file(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text(SAMPLE.read_text() * 120)
    batches = list(ninefold.read(path, batch_size=5000))
    assert [len(batch["line"]) for batch in batches] == [5000, 5000, 2000]
    assert [line for batch in batches for line in batch["line"]] == list(range(1, 12_001))
    shards = [ninefold.read(path, shard=(k, 3))["puzzle"] for k in (1, 2, 3)]
    assert [puzzle for shard in shards for puzzle in shard] == path.read_text().replace("0", ".").split()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("taken", [0, 2])
def test_batches_go_on_in_a_forked_worker(tmp_path, taken):
    path = tmp_path / "in.txt"
    path.write_text(SAMPLE.read_text() * 5000)
    script = f"""
import os, signal, ninefold
batches = ninefold.read({str(path)!r}, batch_size=50_000, columns="line")
for _ in range({taken}):
    next(batches)
if child := os.fork():
    os.waitpid(child, 0)
signal.alarm(60)
print([batch["line"][0] for batch in batches], flush=True)
"""
    expected = str(list(range(1 + 50_000 * taken, 500_000, 50_000)))
    assert run(sys.executable, "-c", script).splitlines() == [expected] * 2


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="counts threads in /proc")
def test_abandoned_batches_leave_no_thread(tmp_path):
    def threads():
        return {task.name for task in Path("/proc/self/task").iterdir()}

    path = tmp_path / "in.txt"
    path.write_text(SAMPLE.read_text() * 2000)
    before = threads()
    batches = ninefold.read(path, batch_size=10, threads=2)
    next(batches)
    assert threads() - before
    del batches
    time.sleep(0.05)  # The system may list a thread for a moment after it has been joined.
    assert not threads() - before


def test_a_file_that_cannot_be_read_raises(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing\.txt"):
        ninefold.read(tmp_path / "missing.txt", batch_size=5)
    (tmp_path / "cut.gz").write_bytes(gzip.compress(SAMPLE.read_bytes())[:-20])
    with pytest.raises(ValueError, match=r"cut\.gz"):
        ninefold.read(tmp_path / "cut.gz")
    for name, value, cause in [
        ("layout", "cuneiform", "layout"),
        ("shard", (3, 2), "K/N"),
        ("offset", 256, "255"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ninefold.read(SAMPLE, batch_size=5, **{name: value})
    with pytest.raises(ValueError, match="no column"):
        ninefold.rate_many([UNIQUE], columns=["stars"])


def test_near_lists_what_the_command_does(corpus):
    found = ninefold.near(PUZZLES[:30], remove=2, add=2, same_cells=True, minimal=True)
    flags = ["--remove=2", "--add=2", "--same-cells", "--minimal", "--columns=line,puzzle,solution"]
    listed = [row for row in rows(command("near", corpus, *flags, code=1)) if int(row["line"]) <= 30]
    assert as_rows(found) == listed != []
    assert ninefold.near([UNIQUE], remove=1, add=0) == {"line": [], "puzzle": [], "solution": []}
    with pytest.raises(ValueError, match="puzzles:2: malformed: "):
        ninefold.near([UNIQUE, UNIQUE[1:]])
    with pytest.raises(ValueError, match="the limit is"):
        ninefold.near([UNIQUE], remove=6, add=6)


def test_generate_takes_a_pattern_and_a_number_of_solutions():
    made = ninefold.generate(3, seed=1, pattern=UNIQUE, solutions=(2, 9))
    assert made == command("generate", "-n3", "--seed=1", "--pattern", UNIQUE, "--solutions=2..9").split()
    solved = ninefold.solve_many(made, 10, columns="solutions,candidates")
    assert all(2 <= count <= 9 for count in solved["solutions"])
    assert [len(marks) for marks in solved["candidates"]] == [729] * 3
    with pytest.raises(ValueError, match="81 cells"):
        ninefold.generate(pattern="x.x")


def test_generate_takes_open_ranges_and_the_file_of_a_pattern(tmp_path):
    mask = tmp_path / "mask.txt"
    mask.write_text(UNIQUE)
    for keywords, flag in [
        ({"rating": (7, None)}, "--rating=7.."),
        ({"solutions": (2, None)}, "--solutions=2.."),
        ({"clues": (None, 23)}, "--clues=..23"),
        ({"pattern": mask}, f"--pattern={mask}"),
    ]:
        assert ninefold.generate(seed=1, **keywords) == command("generate", "--seed=1", flag).split()
    with pytest.raises(TypeError, match="rating must be a number"):
        ninefold.generate(rating="9..")
