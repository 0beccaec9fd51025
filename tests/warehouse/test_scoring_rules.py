"""The scoring rules, with every expected number worked out by hand."""

import random
from collections import defaultdict
from math import comb
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from steelyard.errors import InputError
from tests.support.scorings import COMPLETION, IMPORTED, LATENCY, Scores, trial, trials

JUDGED = {"capability": "c", "source": "judge", "range": [1, 5]}


def test_a_score_is_linear_in_its_range_and_clipped_at_both_ends():
    rows = [trial("a", case, total_s=seconds) for case, seconds in enumerate([1, 4, 50])]
    row = Scores(rows, latency=LATENCY | {"range": [2, 10]}).indicator("a", "latency")
    assert (row["score"], row["raw_mean"]) == approx(((100 + 75 + 0) / 3, 55 / 3))


def test_min_max_takes_its_bounds_from_single_trials_and_records_them():
    rows = [trial("a", 1, total_s=1), trial("a", 1, total_s=3), trial("b", 1, total_s=11)]
    scores = Scores(rows, latency=LATENCY)
    assert [scores.total(agent)["score"] for agent in "ab"] == [90, 0]
    row = scores.indicator("a", "latency")
    assert (row["best"], row["worst"]) == (1, 11)


def test_min_max_gives_100_when_every_sample_is_equal():
    scores = Scores([trial(agent, 1, total_s=2) for agent in "ab"], latency=LATENCY)
    assert [(row["score"], row["rank"]) for row in scores.tables["leaderboard"]] == [(100, 1)] * 2


def test_with_one_agent_min_max_shows_the_raw_value_and_is_left_out():
    rows = [trial("a", 1, True, total_s=1), trial("a", 2, False, total_s=3)]
    scores = Scores(rows, completion=COMPLETION, latency=LATENCY)
    row = scores.indicator("a", "latency")
    assert (row["raw_mean"], row["score"], row["ci_low"], row["counted"]) == (2, None, None, False)
    assert row["raw_ci_high"] == approx(2 + 12.706205)
    assert scores.total("a")["score"] == 50


def test_repeats_average_within_a_case_and_then_cases_weigh_equally():
    rows = [*(trial("a", 1, True) for _ in range(9)), trial("a", 1, False), trial("a", 2, False)]
    row = Scores(rows).indicator("a")
    assert (row["score"], row["n"]) == (45, 2)


def test_indicators_are_weighted_in_a_capability_and_capabilities_in_the_total():
    scores = Scores(
        [trial("a", 1, x=100, y=20, z=50)],
        capabilities={"c": {"weight": 2}, "d": {}},
        x=IMPORTED | {"weight": 3},
        y=IMPORTED,
        z=IMPORTED | {"capability": "d"},
    )
    assert scores.capability("a", "c")["score"] == 80
    assert scores.total("a")["score"] == 70
    assert scores.indicator("a", "x")["weight"] == approx(0.5)


def test_a_lost_trial_is_missing_with_a_reason_and_lowers_n_and_coverage():
    scores = Scores([*trials("a", 1, 1, 1), trial("a", 3, status="infra_error")])
    total = scores.total("a")
    assert (total["score"], total["n"], total["coverage"]) == (100, 3, 0.75)
    (missing,) = [row for row in scores.tables["measurements"] if row["value"] is None]
    assert missing["missing_reason"] == "infra_error: it broke"


def test_an_expression_cannot_turn_a_lost_trial_into_a_zero():
    rows = [*trials("a", 1), trial("a", 1, status="infra_error")]
    assert (
        Scores(rows, x=COMPLETION | {"sql": "coalesce(passed, false)"}).total("a")["score"] == 100
    )


def test_an_indicator_that_one_agent_lacks_is_shown_but_counted_for_nobody():
    rows = [trial("a", 1, True, x=0), trial("b", 1, True)]
    scores = Scores(rows, completion=COMPLETION, x=IMPORTED)
    assert [scores.total(agent)["score"] for agent in "ab"] == [100, 100]
    assert [scores.total(agent)["coverage"] for agent in "ab"] == [1, 0.5]
    assert (scores.indicator("a", "x")["score"], scores.indicator("a", "x")["note"]) == (
        0,
        "not measured for b",
    )
    assert (scores.indicator("b", "x")["score"], scores.indicator("b", "x")["n"]) == (None, 0)


def test_a_capability_with_nothing_measured_is_null_and_gives_up_its_weight():
    scores = Scores(
        trials("a", 1, 0),
        capabilities={"c": {}, "d": {"weight": 9}},
        completion=COMPLETION,
        x=IMPORTED | {"capability": "d"},
    )
    assert scores.capability("a", "d")["score"] is None
    assert (scores.total("a")["score"], scores.total("a")["coverage"]) == (50, 0.1)


@pytest.mark.parametrize(("lost", "rank"), [(2, 1), (3, None)])
def test_an_agent_is_unranked_only_beyond_half_its_trials_lost(lost, rank):
    rows = [
        trial("a", n, True) if n >= lost else trial("a", n, status="infra_error") for n in range(4)
    ]
    assert Scores(rows).total("a")["rank"] == rank


def test_an_unranked_agent_takes_no_indicator_away_from_the_others():
    rows = [trial("a", 1, True, x=0), trial("dead", 1, status="infra_error")]
    scores = Scores(rows, completion=COMPLETION, x=IMPORTED)
    assert scores.total("a")["score"] == 50
    assert [scores.total("dead")[key] for key in ("score", "rank", "tier")] == [None] * 3


def test_an_agent_that_skipped_cases_has_less_coverage():
    scores = Scores([*trials("a", 1, 1, 1, 1), *trials("b", 1)])
    assert [scores.total(agent)["coverage"] for agent in "ab"] == [1, 0.25]


@pytest.mark.parametrize("status", ["agent_error", "timeout"])
def test_a_failed_trial_has_no_latency(status):
    rows = [trial("a", 1, total_s=4), trial("a", 2, status=status, total_s=0.01)]
    row = Scores(rows, latency=LATENCY).indicator("a", "latency")
    assert (row["raw_mean"], row["n"]) == (4, 1)


@pytest.mark.parametrize(("failures", "score"), [("worst", 50), ("exclude", 100)])
def test_a_failed_trial_takes_a_judged_indicators_worst_value_unless_excluded(failures, score):
    rows = [trial("a", 1, x=5), trial("a", 2, status="timeout")]
    assert Scores(rows, x=JUDGED | {"failures": failures}).total("a")["score"] == score


def test_failures_alone_do_not_make_a_judged_score_of_zero():
    rows = [trial("a", 1), trial("a", 2, status="timeout"), trial("b", 1, x=5)]
    assert Scores(rows, x=JUDGED).indicator("a", "x")["score"] is None


def test_a_total_exactly_on_a_cut_is_in_the_higher_tier():
    values = {"a": (79.9, 80.3, 79.8), "b": (70.1, 69.8, 70.1), "c": (70, 70, 69.99)}
    rows = [trial(agent, 1, x=x, y=y, z=z) for agent, (x, y, z) in values.items()]
    scores = Scores(rows, x=IMPORTED, y=IMPORTED, z=IMPORTED)
    assert [scores.total(agent)["tier"] for agent in "abc"] == [1, 2, 3]


def test_division_by_zero_is_missing():
    scores = Scores([trial("a", 1, total_s=0)], x=COMPLETION | {"sql": "1 / total_s"})
    (row,) = scores.tables["measurements"]
    assert (row["value"], row["missing_reason"]) == (None, "the expression is not a finite number")


def test_a_select_can_stand_for_an_expression():
    query = "-- Longer ids are better.\nselect trial_id, length(case_id) / 4 as value from results;"
    assert Scores([trial("a", "abc")], x=COMPLETION | {"sql": query}).total("a")["score"] == 75


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("pased", "pased"),
        ("agent", "Could not convert"),
        ("select trial_id, 1 as value from results, range(2)", "several rows"),
        ("select trial_id, 1 as value from results); drop table results; select (1", "several st"),
        (f"(select count(*) from read_text('{__file__}'))", "Permission"),
    ],
)
def test_bad_sql_is_an_error_that_names_the_indicator(sql, said):
    with pytest.raises(InputError, match=rf"(?s)indicators\.x\.sql.*{said}"):
        Scores(trials("a", 1), x=COMPLETION | {"sql": sql})


def test_pass_rates_match_the_combinatorial_formulas():
    passes = [0, 1, 2, 4]
    rows = [trial("a", case, n < c) for case, c in enumerate(passes) for n in range(4)]
    rates = Scores(rows).tables["pass_rates"]
    assert [row["k"] for row in rates] == [1, 2, 3, 4]
    for row in rates:
        k = row["k"]
        assert row["pass_hat_k"] == approx(fmean(comb(c, k) / comb(4, k) for c in passes))
        assert row["pass_at_k"] == approx(fmean(1 - comb(4 - c, k) / comb(4, k) for c in passes))


outcomes = st.tuples(st.sampled_from("abc"), st.integers(0, 4), st.none() | st.floats(-20, 120))


@settings(max_examples=15)
@given(st.lists(outcomes, min_size=1, max_size=30), st.integers(0, 99))
def test_scores_match_a_plain_computation_in_any_order(samples, seed):
    by_case = defaultdict(lambda: defaultdict(list))
    for agent, case, value in samples:
        if value is not None:
            by_case[agent][case].append(min(100, max(0, value)))
    random.Random(seed).shuffle(samples)
    scores = Scores([trial(agent, case, x=value) for agent, case, value in samples], x=IMPORTED)
    for row in scores.tables["indicator_scores"]:
        cases = by_case[row["agent"]]
        assert row["n"] == len(cases)
        if cases:
            assert row["score"] == approx(fmean(map(fmean, cases.values())), abs=1e-8)
            assert 0 <= row["ci_low"] <= row["score"] <= row["ci_high"] <= 100
        else:
            assert (row["score"], row["ci_low"], row["ci_high"]) == (None, None, None)
