"""What pyarrow, pandas, Polars and Hugging Face find in Parquet whose columns Ninefold has copied or kept."""

import datetime
import decimal
import json
import subprocess

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support import EASY, NINEFOLD, SOLUTION, TWO_SOLUTIONS, UNIQUE, command, rows

# `dedupe` drops the second.
PUZZLES = [UNIQUE, UNIQUE, EASY, TWO_SOLUTIONS]
DISTINCT = [0, 2, 3]
NOON = datetime.datetime(2020, 1, 1, 12)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def keep(*inputs, columns="status"):
    command(
        "solve", *(inputs or ["in.parquet"]), "--columns", columns, "--keep-columns", "-o", "kept.parquet"
    )
    return "kept.parquet"


def dedupe(*inputs):
    command("dedupe", *(inputs or ["in.parquet"]), "-o", "copied.parquet")
    return "copied.parquet"


def refusal(*args):
    done = subprocess.run([NINEFOLD, *args], capture_output=True, text=True, check=False)
    assert done.returncode == 3, done.stderr
    return done.stderr


def with_nulls(value, kind):
    return pa.array([value, value, None, value], kind)


TYPES = {
    "zone": with_nulls(NOON, pa.timestamp("us", "Europe/Madrid")),
    "zone_in_seconds": with_nulls(NOON, pa.timestamp("s", "Asia/Tokyo")),
    "local": with_nulls(NOON, pa.timestamp("ms")),
    "duration": with_nulls(90, pa.duration("s")),
    "time": with_nulls(NOON.time(), pa.time32("ms")),
    "time_in_nanoseconds": with_nulls(1, pa.time64("ns")),
    "small": with_nulls(-7, pa.int8()),
    "wide_decimal": with_nulls(decimal.Decimal("-1.50"), pa.decimal256(50, 2)),
    "nothing": pa.nulls(4),
    "empty_text": with_nulls("", pa.large_string()),
    "view": with_nulls("more than twelve bytes", pa.string_view()),
    "bytes": with_nulls(b"\xff\0", pa.binary()),
    "json": with_nulls("[1]", pa.json_()),
    "pair": with_nulls([1, None], pa.list_(pa.int16(), 2)).fill_null([3, 4]),
    "tensor": pa.FixedShapeTensorArray.from_numpy_ndarray(np.arange(16, dtype="f4").reshape(4, 2, 2)),
    "map": pa.array(
        [[("a", [1])], [], None, [("b", None), ("c", [])]], pa.map_(pa.string(), pa.list_(pa.int8()))
    ),
    "struct": with_nulls(
        {"must": 1, "none": None, "zone": NOON},
        pa.struct(
            [pa.field("must", pa.int8(), False), ("none", pa.null()), ("zone", pa.timestamp("ms", "CET"))]
        ),
    ),
}


@pytest.mark.parametrize("options", [{}, {"data_page_version": "2.0", "use_dictionary": False}])
def test_every_type_survives(options):
    pq.write_table(pa.table({"puzzle": PUZZLES, **TYPES}), "in.parquet", **options)
    stored = pq.read_table("in.parquet")
    assert pq.read_table(keep()).drop(["status"]).equals(stored.drop(["puzzle"]))
    assert pq.read_table(dedupe()).equals(pa.concat_tables(stored.slice(row, 1) for row in DISTINCT))


def test_types_as_text_and_json():
    pq.write_table(pa.table({"puzzle": PUZZLES, **TYPES}), "in.parquet")
    texts = rows(command("solve", "in.parquet", "--keep-columns"))
    assert [texts[0][name] for name in ("zone", "local", "duration", "time", "wide_decimal")] == [
        "2020-01-01 12:00:00.000000 +00:00",
        "2020-01-01 12:00:00.000",
        "90",
        "12:00:00.000",
        "-1.50",
    ]
    assert [row["struct.must"] for row in texts] == ["1", "1", "", "1"]
    command("check", "in.parquet", "--pass", "copied.csv", code=1)
    with open("copied.csv", encoding="latin-1") as file:
        copies = rows(file.read())
    assert [(row["map"], row["struct.must"]) for row in copies] == [('{"a":[1]}', "1"), ("{}", "1"), ("", "")]
    lines = command("solve", "in.parquet", "--keep-columns", "--format", "jsonl").splitlines()
    objects = list(map(json.loads, lines))
    assert [row["map"] for row in objects] == [{"a": [1]}, {}, None, {"b": None, "c": []}]
    assert [(row["small"], row["empty_text"]) for row in objects[1:3]] == [(-7, ""), (None, None)]


def test_kept_json_holds_no_terminal_escape():
    with open("in.jsonl", "w", encoding="utf-8") as file:
        json.dump({"puzzle": UNIQUE, "tags": ["\x9b2J"]}, file, ensure_ascii=False)
    line = command("solve", "in.jsonl", "--columns", "line", "--keep-columns", "--format", "jsonl")
    assert line == '{"line":1,"tags":["\\u009b2J"]}\n'


def test_sparks_timestamps_do_not_wrap_around():
    times = pa.array([datetime.datetime(9999, 12, 31)] * 4, pa.timestamp("us"))
    table = pa.table({"puzzle": PUZZLES, "until": times})
    pq.write_table(table, "in.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    assert pq.read_table(keep())["until"].equals(table["until"])


@pytest.mark.parametrize("count", [3, 300])
def test_categories_keep_their_order_and_those_unused(count):
    names = [f"level {count - number}" for number in range(count)]
    levels = pd.Categorical([names[-1], names[1], None, names[0]], names, ordered=True)
    frame = pd.DataFrame({"puzzle": PUZZLES, "level": levels})
    frame.to_parquet("in.parquet")
    pd.testing.assert_series_equal(pd.read_parquet(keep())["level"], frame["level"])
    pd.testing.assert_frame_equal(pd.read_parquet(dedupe()), frame.iloc[DISTINCT].reset_index(drop=True))
    assert pl.read_parquet("copied.parquet")["level"].to_list() == [names[-1], None, names[0]]


def test_a_polars_enum_survives():
    frame = pl.DataFrame({"puzzle": PUZZLES, "level": pl.Series(list("cbac"), dtype=pl.Enum(list("zcab")))})
    frame.write_parquet("in.parquet")
    assert pl.read_parquet(keep()).schema["level"] == frame.schema["level"]
    assert pl.read_parquet(dedupe()).rows() == frame[DISTINCT].rows()


INDEXES = {
    "named range": pd.RangeIndex(1000, 1004, name="id"),
    "named from 0": pd.RangeIndex(4, name="id"),
    "backwards": pd.RangeIndex(9, -1, -3),
    "labels": pd.Index(list("wxyz")),
    "levels": pd.MultiIndex.from_product([["a", "b"], [1, 2]], names=["set", "number"]),
}


@pytest.mark.parametrize("index", INDEXES.values(), ids=INDEXES)
def test_each_row_keeps_its_pandas_index(index):
    frame = pd.DataFrame({"puzzle": PUZZLES, "count": pd.array([1, None, 3, 4], "Int64")}, index=index)
    frame.to_parquet("in.parquet", row_group_size=3)
    pd.testing.assert_series_equal(pd.read_parquet(keep())["count"], frame["count"])
    pd.testing.assert_frame_equal(pd.read_parquet(dedupe()), frame.iloc[DISTINCT])
    command("check", "in.parquet", "--pass", "a.parquet", "--fail", "b.parquet", code=1)
    pd.testing.assert_frame_equal(pd.read_parquet("b.parquet"), frame.iloc[[3]])
    command("split", "in.parquet", "--by", "exact", "--parts", "a=0.5,b=0.5", "--seed", 1, "-o", "{}.parquet")
    parts = pd.concat(pd.read_parquet(f"{name}.parquet") for name in "ab")
    pd.testing.assert_frame_equal(parts.sort_index(), frame.sort_index())


def test_a_range_index_is_a_column_only_if_it_says_something():
    frame = pd.DataFrame({"puzzle": PUZZLES})
    frame.to_parquet("in.parquet")
    assert pq.read_schema(dedupe()).names == ["puzzle"]
    assert pq.read_schema(keep()).names == ["status"]
    frame[2:].to_parquet("end.parquet")
    assert list(pd.read_parquet(dedupe("end.parquet", "in.parquet")).index) == [2, 3, 0]
    frame.set_axis(pd.RangeIndex(5, 9, name="status")).to_parquet("in.parquet")
    assert [row["status"] for row in rows(command("dedupe", "in.parquet"))] == ["5", "7", "8"]
    assert pd.read_parquet(keep()).index.to_frame().to_dict("list") == {"input_status": [5, 6, 7, 8]}
    # pandas ignores a range that is not as long as the file.
    pq.write_table(pq.read_table("in.parquet").slice(2), "stale.parquet")
    assert pq.read_schema(dedupe("stale.parquet")).names == ["puzzle"]


def test_hugging_faces_labels_survive_and_are_never_mixed():
    import datasets

    def save(name, labels):
        features = datasets.Features(
            puzzle=datasets.Value("string"), status=datasets.ClassLabel(names=labels)
        )
        datasets.Dataset.from_dict({"puzzle": PUZZLES, "status": [1, 0, 0, 1]}, features).to_parquet(name)

    def features(name):
        return datasets.Features.from_arrow_schema(pq.read_schema(name))

    save("in.parquet", ["easy", "hard"])
    assert features(keep())["input_status"].names == ["easy", "hard"]
    assert features(dedupe()) == features("in.parquet")
    save("other.parquet", ["hard", "easy"])
    assert '"status"' in refusal("solve", "in.parquet", "other.parquet", "--keep-columns", "-o", "x.parquet")
    command("dedupe", "in.parquet", "other.parquet", "-o", "copied.parquet", code=3)


BOTH = ("a.parquet", "b.parquet")


def save_both(one, other):
    """Two files of two distinct puzzles, with these values in the column `c`."""
    for name, puzzles, values in zip(
        BOTH, ([UNIQUE, EASY], [TWO_SOLUTIONS, SOLUTION]), (one, other), strict=True
    ):
        if isinstance(values, pl.Series):
            pl.DataFrame({"puzzle": puzzles, "c": values}).write_parquet(name)
        elif isinstance(values, pa.Array):
            pq.write_table(pa.table({"puzzle": puzzles, "c": values}), name)
        else:
            pd.DataFrame({"puzzle": puzzles, "c": values}).to_parquet(name)


def test_plain_categories_are_joined():
    names = [[f"{letter}{number}" for number in range(100)] for letter in "ab"]
    save_both(*(pd.Categorical(own[-2:], own) for own in names))
    for output in keep(*BOTH), dedupe(*BOTH):
        joined = pd.read_parquet(output)["c"]
        assert list(joined) == ["a98", "a99", "b98", "b99"]
        assert list(joined.cat.categories) == names[0] + names[1]
        notes = pq.read_schema(output).pandas_metadata["columns"][-1]
        assert (notes["numpy_type"], notes["metadata"]["num_categories"]) == ("int32", 200)
    groups = [pa.DictionaryArray.from_arrays(pa.array(range(100), pa.int8()), own) for own in names]
    table = pa.table({"puzzle": [UNIQUE] * 200, "c": pa.chunked_array(groups)})
    pq.write_table(table, "in.parquet", row_group_size=100)
    assert pq.read_table(keep())["c"].to_pylist() == names[0] + names[1]


def enum(values, names):
    return pl.Series(list(values), dtype=pl.Enum(list(names)))


def ordered(values, names):
    return pd.Categorical(list(values), list(names), ordered=True)


def pairs(length):
    return pa.array([[1] * length] * 2, pa.list_(pa.int8(), length))


@pytest.mark.parametrize(
    ("one", "other", "texts"),
    [
        (enum("ab", "ab"), enum("ac", "ac"), list("abac")),
        (ordered("eh", "eh"), ordered("mh", "emh"), list("ehmh")),
        (pairs(2), pairs(3), ["[1,1]", "[1,1]", "[1,1,1]", "[1,1,1]"]),
    ],
)
def test_columns_of_other_types_are_kept_as_text_and_not_copied(one, other, texts):
    save_both(one, other)
    assert pq.read_table(keep(*BOTH))["c"].equals(pa.chunked_array([texts]))
    message = refusal("dedupe", *BOTH, "-o", "x.parquet")
    assert all(words in message for words in ("records of b.parquet", 'differ at "c"'))


@pytest.mark.parametrize("make", [enum, ordered])
def test_one_order_of_categories_is_shared(make):
    save_both(make("ca", "cba"), make("bb", "cba"))
    for output in keep(*BOTH), dedupe(*BOTH):
        assert pl.read_parquet(output).schema["c"] == pl.read_parquet("a.parquet").schema["c"]
        assert pl.read_parquet(output)["c"].to_list() == list("cabb")


@pytest.mark.parametrize("output", ["x.parquet", "x.csv"])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        [pd.period_range("2020", periods=2, freq=length) for length in "MD"],
        (pd.period_range("2020", periods=2, freq="M"), [1, 2]),
        [pa.array([5, 5], pa.duration(unit)) for unit in ("s", "ms")],
        [pa.array([[5], []], pa.list_(pa.duration(unit))) for unit in ("s", "ms")],
    ],
)
def test_other_units_are_refused(one, other, output):
    save_both(one, other)
    for job in ["solve", "--keep-columns"], ["dedupe"]:
        message = refusal(*job, *BOTH, "-o", output)
        assert all(word in message for word in ("b.parquet", '"c"', "units"))


@pytest.mark.parametrize("index", [pd.RangeIndex(2, 4), pd.RangeIndex(7, 9, name="id"), pd.Index([9, 3])])
def test_each_row_keeps_its_index_in_any_order_of_inputs(index):
    pd.DataFrame({"puzzle": [UNIQUE, EASY]}).to_parquet("a.parquet")
    pd.DataFrame({"puzzle": [TWO_SOLUTIONS, SOLUTION]}, index=index).to_parquet("b.parquet")
    for inputs, values in (BOTH, [0, 1, *index]), (BOTH[::-1], [*index, 0, 1]):
        command("split", *inputs, "--parts", "all=4", "--seed", 1, "-o", "{}.parquet")
        for output in keep(*inputs), dedupe(*inputs), "all.parquet":
            pd.testing.assert_index_equal(pd.read_parquet(output).index, pd.Index(values, name=index.name))
    assert pq.read_schema(dedupe("a.parquet", "a.parquet")).names == ["puzzle"]
    assert pq.read_schema(dedupe("a.parquet", "--against", "b.parquet")).names == ["puzzle"]


def test_an_unnamed_range_is_kept_only_in_parquet():
    pd.DataFrame({"puzzle": PUZZLES})[3:].to_parquet("in.parquet")
    job = ["solve", "in.parquet", "--columns", "line", "--keep-columns", "--format"]
    assert [command(*job, name) for name in ("csv", "jsonl")] == ["line\n1\n", '{"line":1}\n']
    assert list(pd.read_parquet(keep()).index) == [3]


def test_shuffle_keeps_what_is_beside_a_nested_solution():
    chat = [{"role": "system", "content": "Hi"}, {"role": "assistant", "content": SOLUTION}]
    for holder, rest in [
        ({"meta": [{"solution": SOLUTION, "id": 7}]}, {"meta.id": 7}),
        ({"messages": [chat]}, {"messages.system": "Hi"}),
    ]:
        pq.write_table(pa.table({"puzzle": [UNIQUE], **holder, "other": [{"a": 1}]}), "in.parquet")
        job = ["shuffle", "in.parquet", "--seed", 1, "--columns", "copy", "--keep-columns"]
        command(*job, "-o", "kept.parquet")
        expected = {"copy": 1, **rest, "other": {"a": 1}}
        assert pq.read_table("kept.parquet").to_pylist() == [expected]
        assert json.loads(command(*job, "--format", "jsonl")) == expected


@pytest.mark.parametrize("output", ["x.csv", "x.jsonl", "x.parquet"])
def test_flags_name_nested_columns_whatever_the_output(output):
    boxes = "".join(str(row // 3 * 3 + column // 3 + 1) for row in range(9) for column in range(9))
    meta = {"model": "tiny", "regions": boxes}
    pq.write_table(pa.table({"puzzle": [UNIQUE], "answer": [SOLUTION], "meta": [meta]}), "in.parquet")
    job = [NINEFOLD, "score", "in.parquet", "--by", "meta.model", "--keep-columns", "-o", output]
    job += ["--answer-column", "answer"]
    done = subprocess.run(job, capture_output=True, text=True, check=True)
    assert "tiny" in done.stdout + done.stderr
    command("solve", "in.parquet", "--region-column", "meta.regions", "--keep-columns", "-o", output)


def test_copies_keep_types_that_arrow_lacks_and_a_frame_of_nothing():
    frame = pl.DataFrame({"puzzle": PUZZLES, "c": pl.Series([1, 1, -2, 2**100], dtype=pl.Int128)})
    frame.write_parquet("in.parquet")
    assert pl.read_parquet(dedupe())["c"].to_list() == [1, -2, 2**100]
    pd.DataFrame().to_parquet("in.parquet")
    assert pd.read_parquet(dedupe()).shape == (0, 0)


def test_copies_gain_the_rules_that_flags_give():
    pd.DataFrame({"puzzle": PUZZLES[:1], "n": [5]}, index=pd.Index(["a"], name="id")).to_parquet("in.parquet")
    command("dedupe", "in.parquet", "--by", "exact", "--variant", "x", "-o", "out.parquet")
    assert pd.read_parquet("out.parquet").loc["a"].tolist() == [PUZZLES[0], 5, "x"]
    pl.DataFrame({"puzzle": PUZZLES[:1], "n": pl.Series([1], dtype=pl.Int128)}).write_parquet("in.parquet")
    command("dedupe", "in.parquet", "--by", "exact", "--variant", "x", "-o", "out.parquet")
    assert pl.read_parquet("out.parquet")["variant"].to_list() == ["x"]


def test_permuted_tensors_are_refused():
    grids = np.array([list(map(int, SOLUTION))]).reshape(1, 9, 9)
    tensors = pa.FixedShapeTensorArray.from_numpy_ndarray(grids.transpose(0, 2, 1))
    for columns in {"puzzle": tensors}, {"puzzle": [UNIQUE], "solution": tensors}:
        pq.write_table(pa.table(columns), "in.parquet")
        assert "stored permuted" in refusal("check", "in.parquet")


def test_floats_are_declared_in_an_order_that_every_reader_knows():
    """Polars before 1.44 refuses any other. A footer ends with the order of each column."""
    pq.write_table(pa.table({"puzzle": PUZZLES, "score": [0.5, -0.0, np.nan, None]}), "in.parquet")
    with open(keep(), "rb") as file:
        assert file.read()[:-8].endswith(b"\x2c" + b"\x1c\0\0" * 2 + b"\0")
    assert pl.read_parquet("kept.parquet")["score"][0] == 0.5
