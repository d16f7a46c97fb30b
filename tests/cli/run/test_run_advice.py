"""What the report of a session tells its reader to do next."""
import re
import shlex

from support.git import git

SUITE = "[benchmark a]\ncommand = cat result\nread = -\n"


def commit(gate, slow, config=SUITE):
    gate.write("result", f"steady,100.000,ms\nit's slow,{slow}.000,ms\n")
    gate.write("benchgate.ini", config)
    git(gate, "init", "-b", "main")
    git(gate, "add", "result", "benchgate.ini")
    git(gate, "commit", "-m", "Change")


def test_a_red_row_gives_a_command_that_reproduces_it_alone(gate):
    commit(gate, 100)
    commit(gate, 200)
    report = gate.report("run")
    assert "reproduce" not in report.row("steady")
    _, *words = shlex.split(report.row("it's slow")["reproduce"])
    assert gate.report(*words).verdicts() == {"it's slow": "regression"}


def test_the_user_of_run_is_not_told_to_use_run(gate):
    commit(gate, 100)
    commit(gate, 101)
    for runs in 1, 3:
        notes = " ".join(gate.report("run", "--max-runs", runs)["notes"])
        assert "--max-runs" in notes and not re.search("use benchgate run|[Rr]un each side", notes)


def test_a_comment_in_the_list_of_an_older_base_does_not_stop_the_run(gate):
    commit(gate, 100, "[gate]\nfail-on = failed ; regression ; as agreed\n" + SUITE)
    commit(gate, 200, "[gate]\nfail-on = none\n" + SUITE)
    assert [gate.report("run", *flags).status for flags in ([], ["--rules-from-base"])] == [1, 1]
