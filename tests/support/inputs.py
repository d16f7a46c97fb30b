"""Made-up results with seeded noise."""
import random


def noisy_runs(value, runs=8, samples=5, noise=0.01, seed=0):
    """Runs around `value`, which differ by `noise`; the samples of one run differ by half of it."""
    rng = random.Random(f"{seed} {value}")
    centres = [value * rng.lognormvariate(0, noise) for _ in range(runs)]
    return [[centre * rng.lognormvariate(0, noise / 2) for _ in range(samples)] for centre in centres]


def benchmark(name, runs, unit="ns", **fields):
    return {"name": name, "unit": unit, "runs": runs, **fields}


def results(*benchmarks, **fields):
    """A file in benchgate's own format."""
    return {"schema": "benchgate.results/1", "benchmarks": list(benchmarks), **fields}


def timings(values, seed=0, **how):
    """Results with one noisy benchmark for each name and time, in ns, of `values`."""
    return results(*(benchmark(name, noisy_runs(ns, seed=(seed, name), **how)) for name, ns in values.items()))
