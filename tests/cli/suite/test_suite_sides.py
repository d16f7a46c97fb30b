"""Where each side runs, and with which variables."""
import pytest
from support.git import branch, commit, git_in
from support.running import lines, run_suite, section, write_suite

SHOW = 'echo "$SIDE $(cat %s)" >>$HOME/log'


def seen(gate, file, where="repo", *options):
    report = run_suite(gate, "--base-ref", "main", "--command", SHOW % file, *options, cwd=gate.directory / where)
    assert report.status == 0
    return set(lines(gate))


def test_base_ref_is_the_merge_base_and_the_tree_stays_as_it_was(gate):
    def state():
        views = ("status --porcelain", "worktree list", "for-each-ref", "stash list", "config --local -l", "reflog")
        return [git_in(gate, "repo", *view.split()) for view in views]

    branch(gate)
    gate.write("repo/version", "edited")
    gate.write("repo/staged", "")
    git_in(gate, "repo", "add", "staged")
    before = state()
    assert seen(gate, "version", "repo", "--save", "../out") == {"base fork", "candidate edited"}
    assert state() == before and git_in(gate, "repo", "rev-parse", "HEAD^") in gate.read("out/metadata.json")


def test_base_ref_keeps_the_subdirectory(gate):
    branch(gate)
    assert seen(gate, "version", "repo/deep") == {"base deep fork", "candidate deep topic"}


@pytest.mark.parametrize("still_there", [True, False])
def test_base_ref_has_its_own_commit_of_a_submodule(gate, still_there):
    gate.write(".gitconfig", '[protocol "file"]\nallow = always\n')
    commit(gate, "library", "old")
    commit(gate, "repo", "first")
    git_in(gate, "repo", "submodule", "add", gate.directory / "library", "lib")
    commit(gate, "repo", "fork")
    git_in(gate, "repo", "checkout", "-b", "topic")
    if not still_there:
        git_in(gate, "repo", "rm", "lib")
        gate.write("repo/lib/version", "new")
    else:
        commit(gate, "repo/lib", "new")
    commit(gate, "repo", "topic")
    assert seen(gate, "lib/version") == {"base old", "candidate new"}
    assert git_in(gate, "repo", "status", "--porcelain") == ""


def test_a_base_that_is_not_there_is_explained(gate):
    def complaint(where, ref):
        return gate.refusal("run", "--base-ref", ref, "--command", "true", cwd=gate.directory / where)

    branch(gate)
    git_in(gate, ".", "clone", "--depth=1", "--no-single-branch", f"file://{gate.directory}/repo", "shallow")
    assert "fetch-depth: 0" in complaint("shallow", "origin/main")
    assert "no such commit here; check the name" in complaint("repo", "mian")
    git_in(gate, "shallow", "fetch", "--unshallow", "origin", "+refs/heads/*:refs/remotes/origin/*")
    assert run_suite(gate, "--base-ref", "origin/main", "--command", "true", cwd=gate.directory / "shallow").status == 0


def test_the_candidates_suite_rules_another_checkout(gate):
    gate.write("old tree/benchgate.ini", "not a suite")
    write_suite(gate, sides="", command='echo "$SIDE $ROOT $(pwd -P)" >>$HOME/log')
    run_suite(gate, "--base-dir", "old tree")
    old, new = gate.directory / "old tree", gate.directory
    assert set(lines(gate)) == {f"base {old} {old}", f"candidate {new} {new}"}


def test_sides_and_env_set_variables(gate):
    sides = section("side base", CC="old", CFLAGS="$CFLAGS -O1") + section("side candidate", MixedCase="1")
    command = 'echo "$SIDE|$CC|$CFLAGS|$MixedCase|$A|$B|$C" >>log'
    write_suite(gate, sides=sides, env='A=1 2; B="x;y" C=$SIDE', command=command)
    run_suite(gate, env={"CFLAGS": "-g"})
    assert set(lines(gate)) == {"base|old|-g -O1||1 2|x;y|base", "candidate|cc|-g|1|1 2|x;y|candidate"}


def test_isolate_gives_a_fresh_directory_and_a_bare_environment(gate):
    command = 'echo "[$(ls -A)] [$OUTER] [$OWN]" >>$ROOT/log; mkdir -p left/over; touch $HOME/x; chmod -R a-w left'
    write_suite(gate, isolate="true", env="OWN=1", prepare="touch ready", command=command)
    assert run_suite(gate, env={"OUTER": "1"}).status == 0
    assert lines(gate) == ["[ready] [] [1]"] * 4


def with_a_relative_submodule(gate):
    """In `job`, a fresh clone, the candidate has moved the submodule on."""
    gate.write(".gitconfig", '[protocol "file"]\nallow = always\n')
    commit(gate, "library", "old")
    commit(gate, "repo", "first")
    git_in(gate, "repo", "submodule", "add", "../library", "lib")
    commit(gate, "repo", "fork")
    commit(gate, "library", "new")
    git_in(gate, "repo/lib", "pull")
    commit(gate, "repo", "topic")
    git_in(gate, ".", "clone", "--origin", "upstream", f"file://{gate.directory}/repo", "job")


def base_sees(gate):
    command = 'echo $SIDE $(cat lib/version) >>"$HOME/log"'
    run_suite(gate, "--base-ref", "HEAD~", "--command", command, cwd=gate.directory / "job")
    return {line for line in gate.read("log").splitlines() if line.startswith("base")}


def test_a_submodule_that_the_job_left_out_is_not_fetched(gate):
    with_a_relative_submodule(gate)
    (gate.directory / "library").rename(gate.directory / "unreachable")
    assert base_sees(gate) == {"base"}


@pytest.mark.parametrize("state", ["shallow", "removed"])
def test_a_relative_submodule_url_is_resolved(gate, state):
    with_a_relative_submodule(gate)
    if state == "shallow":
        git_in(gate, "job", "submodule", "update", "--init", "--depth=1")
    else:
        git_in(gate, "job", "rm", "lib")
    config = gate.read("job/.git/config")
    assert base_sees(gate) == {"base old"} and gate.read("job/.git/config") == config
