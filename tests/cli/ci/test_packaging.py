"""The man page and each shell's completion know every command and flag."""
import re
import shutil
import subprocess

import pytest
from support.manual import flags_of, listed_commands
from support.program import PROGRAM, ROOT

BUILT = PROGRAM.parent / "packaging"
BASH = """source "$1"; read -ra COMP_WORDS <<<"$2"; [[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_benchgate benchgate "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}" """
# zsh completes only in its line editor, so a second zsh on a terminal gets the line and a Tab.
ZSH = """zmodload zsh/zpty; zpty inner zsh -f -i
zpty -w inner "source inner.zsh ${(q)1}"; zpty -r inner seen '*ready*'
zpty -w -n inner "$2"$'\\t'; zpty -r inner seen '*finished*'; zpty -d inner; cat offered"""
ZSH_INNER = """fpath=($1 $fpath); autoload compinit; compinit -u -D; : >offered
compadd() {
    local -a found
    if (( ! ${@[(I)-[OAD]]} )); then builtin compadd -O found "$@"; print -rl -- $found >>offered; fi
    builtin compadd "$@"
}
finish() { print finished }; comppostfuncs=(finish); print ready"""
SHELLS = {
    "bash": ["bash", "-c", BASH, "bash", ROOT / "packaging/completion.bash"],
    "zsh": ["zsh", "-f", "-c", ZSH, "zsh", BUILT],
    "fish": ["fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", BUILT / "benchgate.fish"],
}


@pytest.fixture(params=SHELLS)
def offered(request, gate):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not on PATH")
    gate.write("inner.zsh", ZSH_INNER)
    env = {**gate.env, "PATH": f"{PROGRAM.parent}:{gate.env['PATH']}", "LANG": "C.UTF-8"}

    def offered(line):
        words = [*SHELLS[request.param], f"benchgate {line}"]
        done = subprocess.run(words, cwd=gate.directory, env=env, capture_output=True, text=True, timeout=120)
        assert done.stderr == ""
        return {choice.partition("\t")[0] for choice in done.stdout.splitlines() if choice}

    return offered


def test_a_shell_completes_every_command_and_flag(gate, offered):
    commands = listed_commands(gate)
    assert offered("") == {command.split()[0] for command in commands}
    assert offered("history ") == {"add", "import", "report"}
    for command in commands:
        assert offered(f"{command} --") == flags_of(gate, command), command


def test_a_shell_completes_the_names_of_outputs(offered):
    assert offered("compare -o j") == {"json", "junit"}


def test_the_man_page_has_every_command_with_its_flags_and_an_example(gate):
    sections = (BUILT / "benchgate.1").read_text(encoding="utf-8").replace("\\-", "-").split("\n.SH ")
    sections = dict(section.split("\n", 1) for section in sections[1:])
    for command in listed_commands(gate):
        section = sections[command.upper()]
        assert flags_of(gate, command) <= set(re.findall(r"--[\w-]+", section)), command
        assert re.search(rf"Examples?:\n  benchgate {command}", section), command
