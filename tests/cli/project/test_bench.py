"""The benchmark behind the manual's accuracy figures must keep working as the program changes."""
from random import Random

import accuracy


def test_a_replayed_session_that_never_settles_ends_with_its_recording(tmp_path):
    rng = Random(0)
    runs = [{"Noisy": [1000 * rng.lognormvariate(0, 1)]} for _ in range(accuracy.MOST_LIVE_RUNS)]
    (live,) = [scenario for scenario in accuracy.scenarios(None) if scenario.order == "live"]
    (row,) = accuracy.judge(live, runs, runs, tmp_path)["benchmarks"]
    assert (row["verdict"], row["base"]["runs"]) == ("inconclusive", accuracy.MOST_LIVE_ROUNDS)
