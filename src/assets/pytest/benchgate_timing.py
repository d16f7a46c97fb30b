"""Decides how often pytest-benchmark calls a function. The timed loop stays its own.

It would work out a number of rounds from one early call. A deadline keeps the sides of a duet in step."""
from __future__ import annotations

from time import monotonic
from typing import Any, Callable

from benchgate_sampler import sampling
from pytest_benchmark.fixture import BenchmarkFixture

# Long enough to hide the clock's cost, and so short that few samples are interrupted.
SHORTEST_SAMPLE = 50e-6
MOST_CALLS_IN_A_SAMPLE = 1 << 16
# One cold call would say little about how long a fast row takes.
REHEARSAL_SECONDS = 0.005

Timer = Callable[[range], float]


def calls_in_a_sample(time_calls: Timer, first: float, shortest: float) -> int:
    """The first call may have been cold, and any one timing may have been interrupted."""
    calls = 1
    while first < 1000 * shortest and calls < MOST_CALLS_IN_A_SAMPLE:
        if time_calls(range(calls)) >= shortest and time_calls(range(calls)) >= shortest:
            break
        calls *= 2
    return calls


def warm_up(fixture: Any, time_calls: Timer) -> None:
    """As the project asks for it. On PyPy that is the default."""
    deadline = monotonic() + fixture._max_time
    for _ in range(fixture._warmup or 0):
        if monotonic() >= deadline:
            break
        time_calls(range(1))


def take_samples(fixture: Any, time_calls: Timer, calls: int, deadline: float) -> None:
    statistics = fixture._make_stats(calls)
    statistics.update(time_calls(range(calls)))
    while monotonic() < deadline:
        statistics.update(time_calls(range(calls)))


def install(request: dict[str, Any]) -> None:
    purpose, seconds, iterations = request["purpose"], request["seconds"], request["iterations"]
    if purpose == "rehearse":
        seconds = REHEARSAL_SECONDS
    run_pedantically = BenchmarkFixture._raw_pedantic

    def run(fixture: Any, function: Callable[..., object], /, *args: object, **kwargs: object) -> object:
        time_calls = fixture._make_runner(function, args, kwargs)
        first, result = time_calls(None)
        if purpose == "list" or (purpose == "rehearse" and first > seconds):
            fixture._make_stats(1).update(first)
            return result
        if iterations:
            with sampling(request):
                fixture._make_stats(iterations).update(time_calls(range(iterations)))
            return result
        if purpose != "rehearse":
            warm_up(fixture, time_calls)
        deadline = monotonic() + seconds
        calls = calls_in_a_sample(time_calls, first, max(SHORTEST_SAMPLE, fixture._min_time))
        with sampling(request):
            take_samples(fixture, time_calls, calls, deadline)
        return result

    def run_pedantic(fixture: Any, target: Callable[..., object], **options: Any) -> object:
        """Its author has chosen the rounds, so a timed run keeps them."""
        if iterations:
            options.update(rounds=iterations, iterations=1)
        deadline = monotonic() + seconds
        with sampling(request):
            result = run_pedantically(fixture, target, **options)
            while purpose == "profile" and monotonic() < deadline:
                run_pedantically(fixture, target, **options)
        return result

    BenchmarkFixture._raw = run
    BenchmarkFixture._raw_pedantic = run_pedantic
