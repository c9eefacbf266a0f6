"""Hints and traces."""

import pytest

import ninefold

X_WING = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79."


def test_a_hint_gives_the_next_digit_and_its_steps():
    hint = ninefold.hint(X_WING, X_WING)
    place = hint["placement"]
    assert hint["wrong"] == []
    assert hint["steps"][-1]["placements"] == [place]
    assert ninefold.solve(X_WING).solution[9 * place["row"] + place["column"] - 10] == str(place["digit"])
    assert hint == ninefold.hint(X_WING) == ninefold.explain(X_WING, progress=[0] * 81, hint=True)


def test_a_wrong_entry_is_named_and_not_built_on():
    hint = ninefold.hint(X_WING, "4" + X_WING[1:], lang="es")
    assert (hint["wrong"], hint["steps"]) == ([{"row": 1, "column": 1, "digit": 4}], [])
    assert "r1c1 está mal" in hint["ending"]["text"]


def test_a_last_mark_is_offered_as_the_next_digit():
    hint = ninefold.hint(X_WING, marks="........9" + "123456789" * 80)
    assert hint["placement"] == {"row": 1, "column": 1, "digit": 9}


def test_a_bad_board_is_a_value_error():
    with pytest.raises(ValueError, match="80 cells"):
        ninefold.hint(X_WING, X_WING[1:])


def test_a_limit_puts_search_in_place_of_harder_steps():
    assert ninefold.explain(X_WING, up_to=3, scale="classic")["steps"][0]["technique"] == "search"


def test_traces_have_the_steps_of_the_explanation():
    techniques = [step["technique"] for step in ninefold.explain(X_WING)["steps"]]
    whole = ninefold.trace_many([X_WING, "." * 81])
    assert (whole["steps"], whole["trace"][1]) == ([len(techniques), None], None)
    assert whole["trace"][0].startswith("xw39-4/51-4 dhp39=5 b16=5 ")
    by_step = ninefold.trace_many([X_WING], per="step")
    assert (by_step["technique"], by_step["move"]) == (techniques, whole["trace"][0].split())
