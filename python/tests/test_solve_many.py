"""`solve_many`: what it takes, what it returns, and how it shares the interpreter."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import ninefold
from support import EASY, EMPTY, INVALID, SAMPLE, SOLUTION, UNIQUE, UNSOLVABLE, command, digits, rows, run

MIXED = [UNSOLVABLE, None, UNIQUE, "12", INVALID, "é" * 81, UNIQUE.replace(".", "0")]
EXPECTED: dict[str, list[Any]] = {
    "status": ["unsolvable", "malformed", "unique", "malformed", "invalid", "malformed", "unique"],
    "solutions": [0, None, 1, None, 0, None, 1],
    "solution": [None, None, SOLUTION, None, None, None, SOLUTION],
    "detail": [
        None,
        "the field is empty",
        None,
        "2 cells, expected 81",
        "two 5s in row 3: r3c1 and r3c7",
        "'é' at r1c1 is neither a digit nor a blank",
        None,
    ],
}
PUZZLES = SAMPLE.read_text().split()
CELLS = np.array([digits(puzzle) for puzzle in PUZZLES])

COLUMNS: dict[str, Callable[[list[str | None]], object]] = {
    "list": list,
    "iterator": iter,
    "bytes": lambda texts: [text and text.encode() for text in texts],
    "NaN": lambda texts: [text or float("nan") for text in texts],
    "numpy objects": lambda texts: np.array(texts, dtype=object),
    "numpy unicode": lambda texts: np.array([text or "" for text in texts]),
    "pandas": lambda texts: pd.Series(texts, index=range(len(texts), 0, -1)),
    "pandas objects": lambda texts: pd.Series(texts, dtype=object),
    "pandas NA": lambda texts: pd.Series(texts, dtype="string[python]"),
    "pandas NA list": lambda texts: pd.Series(texts, dtype="string").tolist(),
    "pandas category": lambda texts: pd.Series(texts, dtype="category"),
    "pandas array": lambda texts: pd.Series(texts).array,
    "pandas index": pd.Index,
    "polars": pl.Series,
    "polars chunks": lambda texts: pl.concat([pl.Series(texts[:3]), pl.Series(texts[3:])], rechunk=False),
    "polars objects": lambda texts: pl.Series(texts, dtype=pl.Object),
    "polars slice": lambda texts: pl.Series([EASY, None, *texts, EASY])[2:-1],
    "polars category": lambda texts: pl.Series(texts, dtype=pl.Categorical),
    "arrow": pa.array,
    "arrow large": lambda texts: pa.array(texts, pa.large_string()),
    "arrow view": lambda texts: pa.array(texts, pa.string_view()),
    "arrow binary": lambda texts: pa.array(texts, pa.binary()),
    "arrow slice": lambda texts: pa.array([EASY, None, *texts, EASY], pa.large_string())[2:-1],
    "arrow chunks": lambda texts: pa.chunked_array([texts[:2], pa.array(texts)[3:3], texts[2:]], pa.string()),
    "arrow dictionary": lambda texts: pa.array(texts).dictionary_encode(),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_every_kind_of_string_column_gives_the_same(kind: str) -> None:
    assert dict(ninefold.solve_many(COLUMNS[kind](MIXED))) == EXPECTED
    assert ninefold.solve_many(COLUMNS[kind](list(PUZZLES))) == ninefold.solve_many(PUZZLES)


def test_columns_with_nothing_in_them() -> None:
    for empty in [
        [],
        np.zeros((0, 81), int),
        pa.chunked_array([], pa.string()),
        pa.array(PUZZLES)[2:2],
        pd.Series([]),
        pl.Series([]),
    ]:
        assert dict(ninefold.solve_many(empty)) == {name: [] for name in EXPECTED}
    for blank in [pa.array([None]), pa.array([""]), pd.Series([float("nan")]), pl.Series([None])]:
        assert ninefold.solve_many(blank)["status"] == ["malformed"]
    assert ninefold.solve_many(["\ud800"])["status"] == ["malformed"]


def test_polars_and_pandas_need_no_pyarrow() -> None:
    script = f"""
import sys; sys.modules["pyarrow"] = None
import ninefold, pandas, polars
print(ninefold.solve_many(polars.Series([None, "{UNIQUE}"])).to_polars()["solution"].to_list())
print(ninefold.solve_many(pandas.Series([None, "{UNIQUE}"])).to_pandas()["solutions"].to_list())"""
    assert run(sys.executable, "-c", script) == f"{[None, SOLUTION]}\n[<NA>, 1]\n"


def test_a_polars_column_of_other_objects_is_refused() -> None:
    with pytest.raises(TypeError, match="index 1 is of type object"):
        ninefold.solve_many(pl.Series([UNIQUE, object()], dtype=pl.Object))


class OnlyAnArray:
    """Offers nothing but Arrow's C interface, so it cannot be read item by item."""

    def __init__(self, column: Any) -> None:
        self.__arrow_c_array__ = column.__arrow_c_array__


class OnlyAStream:
    def __init__(self, column: Any) -> None:
        self.__arrow_c_stream__ = column.__arrow_c_stream__


def test_columns_are_read_through_the_c_interface() -> None:
    for column in [OnlyAnArray(pa.array(MIXED)), OnlyAStream(pl.Series(MIXED))]:
        assert ninefold.solve_many(column) == EXPECTED


def test_a_stream_cannot_be_read_twice() -> None:
    class Twice:
        capsule = pa.chunked_array([PUZZLES]).__arrow_c_stream__()

        def __arrow_c_stream__(self, requested_schema: object = None) -> object:
            return self.capsule

    assert len(ninefold.solve_many(Twice())["status"]) == 100
    with pytest.raises(ValueError, match="has been read already"):
        ninefold.solve_many(Twice())


def test_puzzles_and_solutions_may_be_chunked_differently() -> None:
    other = ninefold.solve(EASY).solution
    puzzles = [EASY, EASY, digits(EASY), None, EASY] * 7000
    solutions = [other, SOLUTION, other, other, None] * 7000
    chunked = pa.chunked_array([solutions[:3], [], solutions[3:20_001], solutions[20_001:]], pa.string())
    problems = ninefold.check_many(puzzles, chunked)["problem"]
    assert problems == [None, "wrong-solution", None, "malformed", None] * 7000


@pytest.mark.parametrize(
    "dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8", "f2", "f4", ">f8"]
)
def test_numbers_of_any_type_and_stride(dtype: str) -> None:
    cells, expected = CELLS.astype(dtype), ninefold.solve_many(PUZZLES)
    unaligned = np.frombuffer(b"\0" + cells.tobytes(), dtype, offset=1).reshape(-1, 81)
    spaced, backwards = cells.repeat(2, axis=1)[:, ::2], cells[::-1].copy()[::-1]
    for array in [cells, cells.reshape(-1, 9, 9), np.asfortranarray(cells), spaced, backwards, unaligned]:
        assert ninefold.solve_many(array) == expected


def test_rows_of_integers_in_any_container() -> None:
    lists, expected = CELLS.tolist(), ninefold.solve_many(PUZZLES)
    nested = CELLS.reshape(-1, 9, 9).tolist()
    with_nulls = [[cell or None for cell in row] for row in lists]
    columns = [lists, nested, with_nulls, list(CELLS), [list(row) for row in CELLS], map(tuple, lists)]
    columns += [pd.Series(lists), pl.Series(lists), pl.Series(CELLS), pa.array(nested), pa.array(with_nulls)]
    for column in [*columns, pa.array([[1], *lists])[1:], [list(puzzle) for puzzle in PUZZLES]]:
        assert ninefold.solve_many(column) == expected

    uneven = [nested[0][0] + nested[0][1][:1], nested[0][1][1:], *nested[0][2:]]
    result = ninefold.solve_many([lists[0][1:], [-1, *lists[0][1:]], [0.5] * 81, uneven])
    assert result["status"] == ["malformed"] * 4
    assert result["detail"][:2] == ["80 cells, expected 81", "the number at r1c1 is not from 0 to 9"]
    assert ninefold.solve_many(pa.array([lists[0], None, [1]]))["status"] == [
        "unique",
        "malformed",
        "malformed",
    ]


def test_slices_of_lists_of_one_length() -> None:
    lists = pa.FixedSizeListArray.from_arrays(CELLS.ravel(), 81)
    for column in [lists, pl.Series(CELLS), pl.Series(CELLS.reshape(-1, 9, 9)), pl.Series(CELLS.tolist())]:
        assert ninefold.solve_many(column[3:-5]) == ninefold.solve_many(PUZZLES[3:-5])


def test_whole_floats_are_cells() -> None:
    floats, expected = CELLS * 1.0, ninefold.solve_many(PUZZLES)
    lists, with_nan = floats.tolist(), np.where(CELLS, CELLS, np.nan)
    columns = [lists, list(floats), [list(row) for row in floats.astype("f4")], with_nan, with_nan.tolist()]
    for column in [*columns, pa.array(lists), pl.Series(lists), pd.Series(lists)]:
        assert ninefold.solve_many(column) == expected
    assert ninefold.solve(lists[0]) == ninefold.solve(floats[0].astype("f4")) == ninefold.solve(PUZZLES[0])

    for number in [1.5, -1.0, 257.0, np.inf]:
        floats[0, 0] = number
        for column in [floats[:1], floats[:1].tolist(), pa.array(floats[:1].tolist())]:
            assert ninefold.solve_many(column)["detail"] == ["the number at r1c1 is not from 0 to 9"]


def test_tensor_columns(datasets: Any) -> None:
    boards, expected = CELLS.reshape(-1, 9, 9), ninefold.solve_many(PUZZLES)
    tensors = pa.FixedShapeTensorArray.from_numpy_ndarray(boards)
    features = datasets.Features({"board": datasets.Array2D((9, 9), "int8")})
    dataset = datasets.Dataset.from_dict({"board": boards}, features=features)
    columns = [tensors, pa.chunked_array([tensors[:7], tensors[7:]]), pl.Series(boards)]
    columns += [dataset["board"], dataset.data["board"], dataset.to_pandas()["board"]]
    for column in columns:
        assert ninefold.solve_many(column) == expected

    transposed = pa.fixed_shape_tensor(pa.int64(), [9, 9], permutation=[1, 0])
    with pytest.raises(TypeError, match="permuted"):
        ninefold.solve_many(pa.ExtensionArray.from_storage(transposed, tensors.storage))


def test_masked_cells_are_blanks() -> None:
    masked = np.ma.array([digits(SOLUTION)], mask=[[cell == "." for cell in UNIQUE]], fill_value=7)
    for puzzles in [masked, masked.reshape(1, 9, 9), list(masked), [list(masked.reshape(9, 9))]]:
        assert ninefold.solve_many(puzzles, columns="puzzle")["puzzle"] == [UNIQUE]
    assert ninefold.canonical(masked[0].reshape(9, 9)) == ninefold.canonical(UNIQUE)


@pytest.mark.parametrize(
    ("dtype", "number"), [("i1", -1), ("u1", 10), ("i2", 256), ("i4", -255), ("u8", 2**32)]
)
def test_a_number_that_is_no_digit_is_a_malformed_row(dtype: str, number: int) -> None:
    cells = np.array([digits(UNIQUE)] * 700, dtype)
    cells[[1, 333, 699], 11] = number
    result = ninefold.solve_many(cells)
    assert result["status"] == ["malformed" if row in (1, 333, 699) else "unique" for row in range(700)]
    assert result["detail"][333] == "the number at r2c3 is not from 0 to 9"


@pytest.mark.parametrize(
    ("puzzles", "error", "message"),
    [
        (UNIQUE, TypeError, "not one string"),
        (7, TypeError, "not int"),
        ({UNIQUE}, TypeError, "not set"),
        ([UNIQUE, 7], TypeError, "index 1 is of type int"),
        (pd.DataFrame({"puzzle": PUZZLES}), TypeError, "one column"),
        (pl.DataFrame({"puzzle": PUZZLES}), TypeError, "one column"),
        (pa.table({"puzzle": PUZZLES}), TypeError, "one column"),
        (pd.Series([1, 2]), TypeError, "int"),
        (pa.array([1.5]), TypeError, "index 0 is of type float"),
        (np.zeros((2, 81), bool), TypeError, "bool"),
        (np.zeros((2, 80), int), ValueError, r"\(2, 80\)"),
        (np.zeros((9, 9), int), ValueError, r"\(N, 81\) or \(N, 9, 9\)"),
        (np.zeros(81, int), ValueError, r"\(81,\)"),
    ],
)
def test_a_wrong_type_or_shape_raises(puzzles: object, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        ninefold.solve_many(puzzles)


@pytest.mark.parametrize(
    "options", [{"limit": 0}, {"limit": 2**64}, {"limit": 1.5}, {"threads": 0}, {"time_limit": 0}]
)
def test_a_bad_option_is_named(options: dict[str, Any]) -> None:
    with pytest.raises((TypeError, ValueError), match=f"{next(iter(options))} must be"):
        ninefold.solve_many(PUZZLES, **options)


def test_a_time_limit_is_in_seconds() -> None:
    assert ninefold.solve_many([EMPTY], 10**18, time_limit=0.01)["status"] == ["timeout"]
    for ages in [1e15, 1e300]:
        assert ninefold.solve_many([UNIQUE], time_limit=ages)["status"] == ["unique"]


@pytest.mark.parametrize("limit", [1, 2, 1000])
def test_results_agree_with_the_command(limit: int) -> None:
    expected, result = rows(command("solve", SAMPLE, f"--limit={limit}")), ninefold.solve_many(PUZZLES, limit)
    assert result["status"] == [row["status"] for row in expected]
    assert result["solutions"] == [int(row["solutions"]) for row in expected]
    assert result["solution"] == [row["solution"] or None for row in expected]


@pytest.mark.parametrize("threads", [None, 1, 3, 1000])
def test_order_holds_across_chunks(threads: int | None) -> None:
    easy = [EASY if puzzle == UNIQUE else puzzle for puzzle in MIXED[:-1]]
    result = ninefold.solve_many(easy * 701, threads=threads)
    assert dict(result) == {name: list(column) * 701 for name, column in ninefold.solve_many(easy).items()}


def test_the_result_goes_into_a_data_frame_in_one_call() -> None:
    result: Any = ninefold.solve_many(MIXED)
    assert pl.DataFrame(result).to_dict(as_series=False) == EXPECTED
    assert pa.table(result).to_pydict() == EXPECTED
    pd.testing.assert_frame_equal(pd.DataFrame(result), pd.DataFrame(EXPECTED))
    pd.testing.assert_frame_equal(result.to_pandas(), pd.DataFrame(EXPECTED).astype({"solutions": "Int64"}))
    assert pd.DataFrame({"puzzle": MIXED}).assign(**result)["solution"][2] == SOLUTION

    late: Any = ninefold.solve_many([UNSOLVABLE] * 200 + [UNIQUE, INVALID])
    assert pl.DataFrame(late).dtypes == [pl.String, pl.Int64, pl.String, pl.String]


@pytest.mark.parametrize("puzzles", [[UNSOLVABLE, UNIQUE], np.array([digits(UNSOLVABLE), digits(UNIQUE)])])
def test_the_solutions_are_a_list_that_has_digits(puzzles: object) -> None:
    result = ninefold.solve_many(puzzles)
    with pytest.raises(ValueError, match="index 0 has no grid"):
        result.digits()
    early, column = result.digits(fill=0), result["solution"]
    with pytest.raises(ValueError, match="pass fill=0"):
        column.digits()
    assert type(column) is column.__class__ is ninefold.Solutions
    assert isinstance(column, list)
    assert column == pl.Series(column).to_list() == pa.array(column).to_pylist() == [None, SOLUTION]
    assert pd.Series(column)[1] == SOLUTION
    assert ninefold.check_many([UNIQUE] * 2, column)["problem"] == [None, None]
    for array in [early, column.digits(fill=0), result.digits(fill=0)]:
        assert (array.dtype, array.tolist()) == (np.uint8, [[0] * 81, digits(SOLUTION)])

    column.reverse()
    assert result.digits(fill=255).tolist() == [digits(SOLUTION), [255] * 81]
    assert result.to_arrow()["solution"].to_pylist() == [SOLUTION, None]


@pytest.mark.parametrize("puzzles", [[], [UNIQUE], [UNSOLVABLE], [UNIQUE, None]])
def test_the_solutions_are_objects_to_numpy(puzzles: list[str | None]) -> None:
    array = np.asarray(ninefold.solve_many(puzzles)["solution"])
    gc.collect()
    assert (array.dtype, array.tolist()) == (object, ninefold.solve_many(puzzles)["solution"])


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_digits_have_the_width_of_the_puzzles_whatever_is_solved(size: int, tmp_path: Path) -> None:
    cells = size * size
    clashing = "11" + "." * (cells - 2)
    (tmp_path / "clashing.txt").write_text(f"{clashing}\n{clashing}\n")
    for result, count in [
        (ninefold.solve_many([clashing] * 2, size=size), 2),
        (ninefold.solve_many(np.ones((2, cells), int)), 2),
        (ninefold.solve_many(tmp_path / "clashing.txt", size=size), 2),
        (ninefold.solve_many([None, "." * cells], size=size), 2),
        (ninefold.solve_many([], size=size), 0),
        (ninefold.solve_many(np.zeros((0, size, size), int)), 0),
    ]:
        assert result.digits(fill=0).shape == result["solution"].digits(fill=0).shape == (count, cells)
    assert ninefold.shuffle_many([], size=size).digits("puzzle").shape == (0, cells)


def test_rows_that_make_no_square_are_named_as_the_cause() -> None:
    square = CELLS[0].reshape(9, 9).tolist()
    uneven = [[*square[0], 0], square[1][1:], *square[2:]]
    grids = [square, uneven, [None, *square[1:]], square[1:]]
    lines = [UNIQUE[:10], UNIQUE[10:18], *(UNIQUE[at : at + 9] for at in range(18, 81, 9))]
    cause = "the rows are not 9 rows of 9 cells each"
    for column in [grids, pa.array(grids)]:
        assert ninefold.solve_many(column)["detail"][1:] == [cause] * 3
    assert ninefold.solve_many([lines, [UNIQUE]])["detail"] == [cause, None]


def test_a_frame_of_cells_is_read_as_its_refusal_advises() -> None:
    frame = pd.DataFrame(CELLS, dtype="Int64")
    with pytest.raises(TypeError, match=r"table\.to_numpy\(\)"):
        ninefold.solve_many(frame)
    for table in [frame, frame.mask(frame == 0)]:
        assert ninefold.solve_many(table.to_numpy()) == ninefold.solve_many(PUZZLES)


@pytest.mark.parametrize("blank", [0.0, None, float("nan"), np.float32("nan"), pd.NA])
def test_one_puzzle_has_the_same_blanks_as_many(blank: object) -> None:
    cells: list[Any] = [cell or blank for cell in digits(UNIQUE)]
    assert ninefold.solve(cells).solution == ninefold.solve_many([cells])["solution"][0] == SOLUTION


@pytest.mark.parametrize(
    "call",
    [
        f"solve('{EMPTY}', limit=10**18)",
        f"solve_many(['{EMPTY}'] * 5000, limit=10**18)",
        "generate(10**9, clues=17)",
        "generate(10**9, rating=(11.8, 11.9))",
        f"generate(10**9, pattern='{UNIQUE}', solutions=10**6)",
        f"near(['{UNIQUE}'], remove=4, add=4)",
        f"minimize_many(['{SOLUTION}'] * 10**6)",
    ],
)
def test_endless_work_lets_other_threads_run_and_answers_ctrl_c(call: str) -> None:
    # The timer's thread can send the signal only if the call has released the GIL.
    script = f"""
import os, signal, threading, ninefold
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.alarm(60)
try:
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    ninefold.{call}
except KeyboardInterrupt:
    print(ninefold.solve("{UNIQUE}").status)"""
    assert run(sys.executable, "-c", script) == "unique\n"


def test_a_limit_may_be_none_and_capped_counts_are_noted() -> None:
    empty = "." * 16
    assert ninefold.solve(empty, limit=None).solutions == 288
    counted, capped = ninefold.solve_many([empty], limit=None), ninefold.solve_many([empty])
    assert (counted["solutions"], capped["solutions"]) == ([288], [2])
    assert capped.notes == [*counted.notes, "1 puzzle reached the limit of 2 solutions and may have more"]


def test_a_file_states_its_rules_and_an_array_has_one_size(tmp_path: Path) -> None:
    (puzzle,) = ninefold.generate(1, seed=1, size=6, variant="x")
    (tmp_path / "x.txt").write_text(f"# ninefold --variant x\n{puzzle}\n")
    assert ninefold.solve_many(tmp_path / "x.txt")["status"] == ["unique"]
    assert ninefold.read(tmp_path / "x.txt")["variant"] == ["x"]
    mixed = ninefold.solve_many([UNIQUE, "." * 16], size="any")
    with pytest.raises(ValueError, match="index 1 is 4×4, and an array holds one size"):
        mixed.digits(fill=0)
