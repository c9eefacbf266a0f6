"""Messages name Python's keywords, and not the command's flags."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest

import ninefold
from support import EASY, EMPTY, ROOT, SOLUTION, UNIQUE, digits

WORDING = (ROOT / "python" / "src" / "wording.rs").read_text(encoding="utf-8")
FLAG = re.compile(r"--[a-z]")

# These write flags for a shell or for a file, and Python cannot cause the other messages.
SHELL_FILES = re.compile(r"/(render|audit|tests)/|/(tests|stated_rules)\.rs")
SHELL_MESSAGES = re.compile("--format|--all cannot be timed")


def test_each_flag_in_a_message_of_a_job_has_a_phrase():
    phrases = re.findall(r'^    \("(.*?)",', WORDING, re.MULTILINE)
    # A message may be put together from pieces, so each flag is looked up with one word beside it.
    known, missing, seen = "\n".join(phrases), [], 0
    for path in (ROOT / "crates").glob("*/src/**/*.rs"):
        if SHELL_FILES.search(path.as_posix()):
            continue
        code = re.sub(
            r"(?m)^\s*//.*", "", path.read_text(encoding="utf-8").split("#[cfg(test)]\nmod tests {")[0]
        )
        for text in re.findall(r'"([^"\n]*--[a-z][^"\n]*)', code):
            if not SHELL_MESSAGES.search(text):
                uses = re.findall(r"(?:[a-z]+ )?--[a-z-]+", text)
                seen += len(uses)
                missing += [(path.name, use) for use in uses if use not in known]
    assert seen > 40
    assert missing == []


def test_each_keyword_that_a_phrase_names_with_a_function_is_one_of_its_own():
    calls = re.findall(r"\b(read|duplicates)\((\w+=[^)]*)\)", WORDING)
    assert len(calls) > 10
    for name, arguments in calls:
        own = {*inspect.signature(getattr(ninefold, name)).parameters, *ninefold.Rules.__optional_keys__}
        assert set(re.findall(r"(\w+)=", arguments)) <= own


def refusal(function, *args, **keywords) -> str:
    with pytest.raises((ValueError, OSError)) as caught:
        function(*args, **keywords)
    return str(caught.value)


@pytest.mark.parametrize(
    ("function", "text", "advice"),
    [
        (ninefold.solve_many, f"a,b\n{UNIQUE},{EASY}\n", "choose one with read(puzzle_column=...)"),
        (ninefold.read, f"id,solution\n1,{SOLUTION}\n", 'read(puzzle_column="solution") takes them'),
        (ninefold.read, "nothing\n", "see read(layout=..., size=...)"),
        (ninefold.read, f"{UNIQUE}\n".encode("utf-16le").decode(), "read(encoding='utf-16le')"),
        (ninefold.score_many, f"puzzle,a,b\n{UNIQUE},{SOLUTION},{SOLUTION}\n", "with answer_column="),
        (ninefold.solve_many, f"# Windoku\n{UNIQUE}\n", "pass variant='windoku', or variant='classic' if"),
        (ninefold.shuffle_many, f"# Killer Sudoku\n{UNIQUE}\n", "; pass variant='classic' if"),
        (ninefold.rate_many, f"# Windoku\n{UNIQUE}\n", "Sudoku; use read(variant='classic') if"),
        (ninefold.audit, f"# Jigsaw Sudoku\n{UNIQUE}\n", "Sudoku; use read(variant='classic') if"),
    ],
)
def test_an_error_names_a_keyword_that_exists(tmp_path, function, text, advice):
    path = tmp_path / "in.txt"
    path.write_text(text)
    message = refusal(function, path)
    assert advice in message
    assert not FLAG.search(message)


def test_the_advice_works(tmp_path):
    path = tmp_path / "in.npy"
    np.save(path, np.array([digits(UNIQUE)]) + 1)
    assert refusal(ninefold.solve_many, path).endswith("use read(offset=1)")
    assert ninefold.solve_many(ninefold.read(path, offset=1)["puzzle"])["solution"] == [SOLUTION]


def test_details_and_notes_name_keywords():
    mixed = [UNIQUE, UNIQUE, "." * 256]
    assert ninefold.solve_many(mixed)["detail"][2].endswith("; see size=")
    rated = ninefold.rate_many(mixed, columns="detail")["detail"][2]
    for message in (rated, refusal(ninefold.rate, mixed[2]), refusal(ninefold.hint, UNIQUE, "nothing")):
        assert not re.search(r"--|-p\b| size=(?!\.)", message)
    assert "(pass solutions=," in ninefold.check_many([UNIQUE]).notes[-1]


def test_the_note_on_an_array_of_a_variant_has_no_flags(tmp_path):
    path = tmp_path / "in.npy"
    np.save(path, np.array([digits(EMPTY)]))
    parts = ninefold.split(path, {"all": "rest"}, by="exact", variant="x", output=tmp_path / "{}.npy")
    assert parts.notes[-1] == "An array cannot carry the rules: give them to read() as keywords"


def test_the_users_own_text_stays_as_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, phrase = Path("--size --puzzle-column.csv"), "x; see --size"
    path.write_text(f"puzzle,detail,{phrase}\n{UNIQUE},{phrase},{phrase}\n")
    assert [column[0] for column in ninefold.read(path).values()].count(phrase) == 2
    assert refusal(ninefold.read, path, puzzle_column="--layout") == (
        f'{path}: puzzle_column: there is no column "--layout"; '
        f'the columns are "puzzle", "detail", "{phrase}"'
    )
