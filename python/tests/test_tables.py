"""A result is a dictionary of lists, and converts to types that never depend on its values."""

import copy
import json
import pickle
import sys
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import ninefold
from support import EASY, INVALID, SOLUTION, UNIQUE, digits


def solve_array(puzzles, **options):
    cells = [digits(puzzle) if puzzle and len(puzzle) == 81 else [99] * 81 for puzzle in puzzles]
    return ninefold.solve_many(np.array(cells, np.uint8).reshape(-1, 81), **options)


FUNCTIONS = {
    "solve": ninefold.solve_many,
    "solve an array": solve_array,
    "check": ninefold.check_many,
    "rate": ninefold.rate_many,
    "trace": ninefold.trace_many,
    "canonical": ninefold.canonical_many,
    "minimize": partial(ninefold.minimize_many, seed=1),
    "shuffle": partial(ninefold.shuffle_many, seed=1),
    "score": lambda puzzles: ninefold.score_many(puzzles, puzzles),
    "duplicates": ninefold.duplicates,
}
BATCHES = [[], ["12", None], [EASY, EASY], [INVALID, "12", EASY]]


def streamed(result):
    return pa.RecordBatchReader.from_stream(result).read_all()


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_batches_of_any_values_have_the_same_types(function):
    results = [function(batch) for batch in BATCHES]
    expected = {name: [value for result in results for value in result[name]] for name in results[0]}

    arrow = pa.concat_tables(result.to_arrow() for result in results)
    assert arrow.to_pydict() == expected
    assert set(arrow.schema.types) <= {pa.string(), pa.large_string(), pa.int64(), pa.float64()}
    assert pa.concat_tables(map(pa.table, results)) == pa.concat_tables(map(streamed, results)) == arrow

    frames = [result.to_polars() for result in results]
    assert all(frame.schema == pl.from_arrow(arrow).schema for frame in frames)
    assert pl.concat(frames).to_dict(as_series=False) == expected

    frames = [result.to_pandas() for result in results]
    assert all(frame.dtypes.equals(frames[0].dtypes) for frame in frames)
    assert pa.Table.from_pandas(pd.concat(frames[1:]), preserve_index=False).to_pydict() == expected


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_a_result_can_be_dumped_pickled_and_copied(function):
    for result in map(function, BATCHES):
        lists = {name: list(result[name]) for name in result}
        assert json.loads(json.dumps(result)) == json.loads(json.dumps(result, indent=1)) == lists
        for twin in [pickle.loads(pickle.dumps(result)), result.copy(), copy.deepcopy(result)]:
            assert (twin, twin.notes, twin.to_arrow()) == (result, result.notes, result.to_arrow())
            assert [type(twin[name]) for name in twin] == [type(result[name]) for name in result]


WAYS = {
    "index": lambda result: result["solution"],
    "get": lambda result: result.get("solution"),
    "setdefault": lambda result: result.setdefault("solution"),
    "items": lambda result: dict(result.items())["solution"],
    "values": lambda result: list(result.values())[2],
    "unpacking": lambda result: {**result}["solution"],
    "keywords": lambda result: (lambda **columns: columns["solution"])(**result),
    "dict": lambda result: dict(result)["solution"],
    "union": lambda result: (result | {})["solution"],
    "reflected union": lambda result: ({} | result)["solution"],
    "copy": lambda result: result.copy()["solution"],
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
@pytest.mark.parametrize("function", [ninefold.solve_many, solve_array])
def test_every_way_to_the_solutions_gives_one_list(function, way):
    result = function([UNIQUE, INVALID])
    column = way(result)
    assert json.loads(json.dumps(column)) == [SOLUTION, None]
    assert all(other(result) is column for other in WAYS.values())


@pytest.mark.parametrize("function", [ninefold.solve_many, solve_array])
def test_an_untouched_result_acts_as_its_lists_do(function):
    def fresh():
        return function([UNIQUE, INVALID], columns="solution")

    plain = {"solution": [SOLUTION, None]}
    assert (fresh(), plain, fresh(), repr(fresh())) == (plain, fresh(), fresh(), repr(plain))
    assert fresh() != {"solution": [None, None]}
    assert pl.DataFrame(fresh()).to_dict(as_series=False) == fresh().to_arrow().to_pydict() == plain
    assert pd.DataFrame(fresh())["solution"][0] == SOLUTION
    twin = pickle.loads(pickle.dumps(fresh()))
    for column in [fresh().pop("solution"), fresh().popitem()[1], twin["solution"]]:
        assert (type(column), column) == (ninefold.Solutions, plain["solution"])
    with pytest.raises(KeyError):
        fresh().pop("status")


def test_digits_and_arrow_make_no_strings():
    result = solve_array([EASY] * 5000)
    result.to_arrow()  # The first call imports modules.
    result = solve_array([EASY] * 5000)
    before = sys.getallocatedblocks()
    assert len(result.digits()) == len(result.to_arrow()) == 5000
    assert sys.getallocatedblocks() - before < 1000


def test_equal_words_are_one_object():
    result = ninefold.rate_many([EASY, INVALID] * 2000)
    for name in ["status", "technique", "difficulty"]:
        assert len(set(map(id, result[name]))) == 2


def test_reading_a_directory_is_an_os_error(tmp_path):
    with pytest.raises(IsADirectoryError, match="name the files in it"):
        ninefold.read(tmp_path)


@pytest.mark.parametrize("package", ["pandas", "polars", "datasets"])
@pytest.mark.parametrize("function", [ninefold.solve_many, solve_array])
def test_a_result_is_the_same_whoever_asks(function, package):
    result = function([EASY])
    question = "[(type(it), it.__class__) for it in [result['solution'], *dict(result.items()).values()]]"
    assert eval(question, {"__name__": package, "result": result}) == eval(question, {"result": result})


def test_conversions_follow_changes_to_the_result():
    result = ninefold.solve_many([UNIQUE, None], columns="status")
    result["status"][1] = "skipped"
    assert streamed(result).to_pydict() == {"status": ["unique", "skipped"]}
    result["id"] = np.array([7, 8])
    expected = {"status": ["unique", "skipped"], "id": [7, 8]}
    assert result.to_arrow().to_pydict() == streamed(result).to_pydict() == expected
    assert result.to_polars().to_dict(as_series=False) == result.to_pandas().to_dict("list") == expected


def test_a_long_result_is_streamed_whole():
    result = ninefold.solve_many(np.tile(np.array(digits(EASY), np.uint8), (70_000, 1)))
    assert streamed(result) == result.to_arrow()
    assert list(result["solution"]) == [ninefold.solve(EASY).solution] * 70_000
    assert (result.digits() == digits(result["solution"][0])).all()


def test_hugging_face_maps_batches_whose_first_has_only_nulls(datasets):
    def mapped(puzzles, function):
        dataset = datasets.Dataset.from_dict({"puzzle": puzzles})
        return dataset.map(function, input_columns="puzzle", batched=True, batch_size=1).to_dict()

    for puzzles in [[EASY, "12", INVALID], ["12", EASY]]:
        for function in [ninefold.solve_many, solve_array, ninefold.check_many, ninefold.rate_many]:
            assert mapped(puzzles, function) == {"puzzle": puzzles, **function(puzzles)}
    chosen = mapped(["12", UNIQUE], lambda puzzles: {"answer": ninefold.solve_many(puzzles)["solution"]})
    assert chosen["answer"] == [None, SOLUTION]


def test_hugging_face_maps_arrays_to_an_unpacked_result(datasets):
    dataset = datasets.Dataset.from_dict({"cells": [digits(INVALID), digits(UNIQUE)]}).with_format("numpy")
    mapped = dataset.map(
        lambda batch: {**ninefold.solve_many(batch["cells"]), "id": [1]}, batched=True, batch_size=1
    )
    assert mapped.to_dict()["solution"] == [None, SOLUTION]
