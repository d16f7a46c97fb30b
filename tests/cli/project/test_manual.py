"""The manual's links, flags, settings and shown reports stay true."""
import re
import shlex
import subprocess

import pytest
from support.manual import BLOCK, PAGES, blocks, calibrate, commands, flags_of, follow, listed_commands, text_of
from support.program import ROOT

EXAMPLE = [ROOT / "examples/results/before.txt", ROOT / "examples/results/after.txt"]


def prose(page):
    return BLOCK.sub("", text_of(page))


def anchors(page):
    """As GitHub makes them from the headings."""
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        yield ((ROOT / page).parent / path).resolve() if path else ROOT / page, anchor


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or anchor and anchor not in anchors(path)
    ] == []


def test_the_readme_lists_every_page():
    assert {ROOT / page for page in PAGES[1:]} - {path for path, _ in links("README.md")} == set()


def test_every_flag_belongs_to_its_command(gate):
    flags = {command: flags_of(gate, command) for command in listed_commands(gate)}
    for page in PAGES:
        quoted = re.findall(rf"`((?:benchgate )?(?:{'|'.join(flags)}) -[^`]*)`", prose(page))
        for line in commands(page) + quoted:
            words = shlex.split(line.partition("benchgate ")[2] or line, comments=True)
            known = flags.get(words[0]) or flags.get(" ".join(words[:2]))
            assert known, f"{page}: {line}"
            assert {word.partition("=")[0] for word in words if re.match(r"--\w", word)} <= known, f"{page}: {line}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "ini")])
def test_every_ini_block_loads(gate, page):
    calibrate(gate)
    for block in blocks(page, "ini"):
        gate.write("benchgate.ini", block + "\n[benchmark any]\ncommand = true\n")
        done = gate.run("run", "--list", "--filter", "any")
        assert (done.returncode, done.stdout) == (0, "any\n"), (block, done.stderr)


def test_the_page_on_reading_shows_the_real_report(gate):
    (gate.directory / "examples").symlink_to(ROOT / "examples")
    assert follow(gate, commands("docs/reading.md")[0]) == blocks("docs/reading.md", "text")[0]


def test_the_results_in_the_manual_are_valid(gate):
    assert gate.inspect(gate.write("own.json", blocks("docs/files.md", "json")[0])).row("parse")["runs"] == 2


def test_the_plugin_in_the_manual_builds_and_runs(gate):
    gate.write("headline.c", blocks("docs/plugins.md", "c")[0])
    build = ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", "headline.c", "-o", "headline.so"]
    subprocess.run(build, cwd=gate.directory, check=True)
    assert gate.run("compare", *EXAMPLE, "--plugin-dir", ".", "-o", "headline").stdout.startswith("3 regressions")
