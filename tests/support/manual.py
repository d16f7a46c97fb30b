"""The manual's pages, their code blocks, and a shell in which to follow them."""
import re
import subprocess

from support.inputs import timings
from support.program import PROGRAM, ROOT

PAGES = ["README.md", "CHANGELOG.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.S | re.M)

# A regression counts as success, because noise decides some verdicts. A few rounds prove that a command works.
FOLLOW = """set -e
benchgate() {
    case $* in
    bisect* | run*--fail-on*) "$BENCHGATE" "$@" --min-runs 3 --max-runs 3 || [ $? = 1 ] ;;
    run*) "$BENCHGATE" "$@" --min-runs 3 --max-runs 3 --fail-on failed ;;
    *) "$BENCHGATE" "$@" || [ $? = 1 ] ;;
    esac
}
"""


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, *languages):
    return [body for language, body in BLOCK.findall(text_of(page)) if language in languages]


def commands(page):
    """The page's lines that call benchgate, in shell blocks and as the `args` of the action."""
    code = "".join(blocks(page, "sh", "console", "yaml")).replace("\\\n", " ")
    found = re.findall(r"^ *(?:\$ )?(?:ci/)?((?:\w+=\S+ )*benchgate .*)|^ *args: (.*)", code, re.M)
    return [line or f"benchgate {args}" for line, args in found]


def follow(gate, script):
    """Runs shell commands from the manual, and returns what they printed."""
    person = {
        f"GIT_{role}_{key}": value
        for role in ("AUTHOR", "COMMITTER")
        for key, value in (("NAME", "test"), ("EMAIL", "test@localhost"))
    }
    env = {**gate.env, **person, "BENCHGATE": str(PROGRAM)}
    done = subprocess.run(
        ["bash", "-c", FOLLOW + script], cwd=gate.directory, env=env, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, (script, done.stderr)
    return done.stdout


def calibrate(gate):
    """Writes jobs/ and benchgate-noise.json, which several pages name."""
    jobs = [gate.write(f"jobs/{seed}", timings({"Parse/small": 100, "Checksum": 200}, seed=seed)) for seed in range(8)]
    gate.run("calibrate", *jobs, "--save", "benchgate-noise.json")


def listed_commands(gate):
    names = re.findall(r"^  ([a-z]+(?: [a-z]+)?)  +\S", gate.run("--help").stdout, re.M)
    assert {"compare", "history add"} < set(names)
    return names


def flags_of(gate, command):
    return set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", gate.run(*command.split(), "--help").stdout, re.M))
