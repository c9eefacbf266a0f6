"""The libraries for tables take every result, and a column's type never depends on its values."""

import copy
import pickle
from functools import partial

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import ninefold
from support import EASY, INVALID, SOLUTION, UNIQUE

FUNCTIONS = {
    "solve": ninefold.solve_many,
    "check": ninefold.check_many,
    "rate": ninefold.rate_many,
    "canonical": ninefold.canonical_many,
    "minimize": partial(ninefold.minimize_many, seed=1),
    "shuffle": partial(ninefold.shuffle_many, seed=1),
    "duplicates": ninefold.duplicates,
}
BATCHES = [[], ["12", None], [EASY, EASY], [INVALID, "12", EASY]]


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_batches_of_any_values_have_the_same_types(function):
    results = [function(batch) for batch in BATCHES]
    expected = {name: [value for result in results for value in result[name]] for name in results[0]}

    arrow = pa.concat_tables(map(pa.table, results))
    assert arrow.to_pydict() == expected
    assert pa.null() not in arrow.schema.types

    frames = list(map(pl.DataFrame, results))
    assert all(frame.schema == frames[0].schema for frame in frames)
    assert pl.concat(frames).to_dict(as_series=False) == expected

    frames = list(map(pd.DataFrame, results))
    assert all(frame.dtypes.equals(frames[0].dtypes) for frame in frames)
    assert pa.Table.from_pandas(pd.concat(frames), preserve_index=False).to_pydict() == expected

    for twin in [pickle.loads(pickle.dumps(results[1])), copy.deepcopy(results[1])]:
        assert (twin, pl.DataFrame(twin).schema) == (results[1], pl.DataFrame(results[2]).schema)


def test_hugging_face_maps_batches_whose_first_has_only_nulls(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    import datasets

    def mapped(puzzles, function):
        dataset = datasets.Dataset.from_dict({"puzzle": puzzles})
        return dataset.map(function, input_columns="puzzle", batched=True, batch_size=1).to_dict()

    for puzzles in [[EASY, "12", INVALID], ["12", EASY]]:
        for function in [ninefold.solve_many, ninefold.check_many, ninefold.rate_many]:
            assert mapped(puzzles, function) == {"puzzle": puzzles, **function(puzzles)}
    chosen = mapped(["12", UNIQUE], lambda puzzles: {"answer": ninefold.solve_many(puzzles)["solution"]})
    assert chosen["answer"] == [None, SOLUTION]
