"""Rows that are alike share what is known of their noise between jobs."""
from support.inputs import benchmark, results
from support.jobs import job_runs, write_jobs

ALIKE = {f"r{i}": 0.012 for i in range(30)}


def test_six_jobs_of_alike_rows_hold_a_tight_threshold_and_a_noisy_row_keeps_its_own(gate):
    report = gate.report("calibrate", *write_jobs(gate, {**ALIKE, "wild": 0.1}, count=6))
    # By luck, the six jobs of r25 differ by 2.8%, which alike rows do once in a thousand, so it keeps its own noise.
    assert [name for name in ALIKE if report.row(name)["holds"] > 0.1] == ["r25"]
    assert report.row("wild")["job_noise"] > 0.05


def test_fresh_jobs_pass_the_calibrated_gate_and_a_slowdown_fails_it(gate):
    gate.run("calibrate", *write_jobs(gate, ALIKE, count=6), "--save", "noise.json")

    def status(seed, slower):
        def job(side, ratio):
            return results(
                *(
                    benchmark(name, job_runs(100 * (ratio if name == "r0" else 1), (name, side, seed), noise))
                    for name, noise in ALIKE.items()
                )
            )

        return gate.run(
            "compare", *gate.pair(job("base", 1), job("candidate", slower)), "--noise", "noise.json"
        ).returncode

    assert sum(status(seed, 1) for seed in range(40)) <= 1
    assert sum(status(seed, 1.12) for seed in range(10)) >= 9
