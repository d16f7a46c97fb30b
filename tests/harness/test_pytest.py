"""What is special to pytest-benchmark: the project's options, and an environment that holds the candidate."""
import importlib.util
import json
import shutil
import subprocess
import sys
import sysconfig

import pytest

from harness.projects import pytest as kind
from support.git import git_in
from support.projects import ONCE, Project

pytest.importorskip("pytest_benchmark")

GROWS = kind.ROWS["grows"]
EXTENSION = """#include <Python.h>
static struct PyModuleDef module = {{PyModuleDef_HEAD_INIT, "fast"}};
PyMODINIT_FUNC PyInit_fast(void) {{
    PyObject *made = PyModule_Create(&module);
    PyModule_AddIntConstant(made, "NUMBER", {});
    return made;
}}
"""


@pytest.fixture
def project(gate):
    return Project(gate, kind)


def measured(report):
    assert report.status == 0, report
    return {row["name"] for row in report["benchmarks"] if row["base"]["runs"] == row["candidate"]["runs"] == 1}


def settings(text):
    return {"pyproject.toml": f'[project]\nname = "m"\nversion = "1"\n[tool.pytest.ini_options]\n{text}\n'}


def make_environment(project, *options):
    """Returns its site-packages."""
    directory = project.directory / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", *options, directory], check=True)
    return next(directory.glob("lib/*/site-packages"))


def sharing_environment(project):
    packages = make_environment(project, "--system-site-packages")
    (packages / "tests.pth").write_text(sysconfig.get_path("purelib"))
    return packages


def record_installation(packages, files, source):
    record = packages / "m-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: m\nVersion: 1\n")
    (record / "RECORD").write_text("".join(f"{file},,\n" for file in files))
    (record / "direct_url.json").write_text(json.dumps({"url": source.as_uri(), "dir_info": {}}))


def numbered(root, number):
    """A benchmark that fails unless it gets the package `own` of its own commit."""
    return {
        f"{root}/own/__init__.py": f"NUMBER = {number}\n",
        "tests/test_own.py": f"import own\ndef test_own(benchmark):\n"
        f"    assert benchmark(int, own.NUMBER) == {number}\n",
    }


@pytest.mark.parametrize(
    "options, plugin",
    [
        ("--benchmark-skip -x", "pytest"),
        ("--benchmark-autosave --benchmark-json out.json --junitxml=out.xml --benchmark-compare", "pytest"),
        ("-m 'benchmark and not benchmark' --ignore=tests", "pytest"),
        ("-n 2", "xdist"),
        ("--cov=m --cov-fail-under=100", "pytest_cov"),
    ],
)
def test_the_options_of_the_project_neither_stop_the_measuring_nor_write_files(project, options, plugin):
    pytest.importorskip(plugin)
    project.commit(settings(f'addopts = "{options}"'))
    project.commit(settings(f'addopts = "{options}"'), grows="slower")
    assert measured(project.report(*ONCE)) == set(kind.ROWS.values())
    assert git_in(project.gate, "repo", "status", "--porcelain", "--ignored") == ""


@pytest.mark.parametrize("root", [".", "src", "lib"])
@pytest.mark.parametrize("how", ["plain", "path", "finder"])
def test_each_side_imports_its_own_code_whatever_is_installed(project, root, how):
    project.commit(numbered(root, 1))
    project.commit(numbered(root, 2))
    packages, package = sharing_environment(project), project.directory / root / "own"
    record_installation(packages, ["own/__init__.py"] * (how == "plain"), project.directory)
    if how == "plain":
        shutil.copytree(package, packages / "own")
    elif how == "path":
        (packages / "own.pth").write_text(str(package.parent))
    else:
        (packages / "own.pth").write_text("import editable_finder")
        (packages / "editable_finder.py").write_text(
            "import importlib.util, sys\nclass Finder:\n    def find_spec(name, path, target=None):\n"
            f"        if name == 'own': return importlib.util.spec_from_file_location(name, '{package}/__init__.py')\n"
            "sys.meta_path.insert(0, Finder)\n"
        )
    assert measured(project.report(*ONCE, "--filter", "*own")) == {"tests/test_own.py::test_own"}


def test_the_base_gets_the_version_file_that_installing_wrote(project):
    files = {**numbered("src", 1), ".gitignore": "_version.py\n", "src/own/_version.py": "NUMBER = 1\n"}
    project.commit({**files, "src/own/__init__.py": "from ._version import NUMBER\n"})
    project.commit({".gitignore": "_version.py\n"}, grows="slower")
    assert measured(project.report(*ONCE, "--filter", "*own")) == {"tests/test_own.py::test_own"}


def commit_extension(project, number, code=EXTENSION):
    setup = (
        'from setuptools import *\nsetup(package_dir={"": "src"}, ext_modules=[Extension("own.fast", ["fast.c"])])\n'
    )
    built = f"src/own/fast{sysconfig.get_config_var('EXT_SUFFIX')}"
    files = {"setup.py": setup, "fast.c": code.format(number), ".gitignore": "*.so\n", built: "of some other commit"}
    project.commit({**numbered("src", number), **files, "src/own/__init__.py": "from .fast import NUMBER\n"})


def test_each_side_compiles_its_own_extension(project):
    if not all(map(importlib.util.find_spec, ("pip", "setuptools", "wheel"))):
        pytest.skip("needs pip, setuptools and wheel")
    commit_extension(project, 1)
    commit_extension(project, 2)
    assert measured(project.report(*ONCE, "--filter", "*own")) == {"tests/test_own.py::test_own"}
    assert project.changes() == ""


def test_an_extension_that_cannot_be_compiled_is_an_error(project):
    commit_extension(project, 1, code="not C {}")
    commit_extension(project, 2, code="not C {}")
    done = project.run("run", *ONCE)
    assert done.returncode != 0 and "its own build of the project's compiled extensions" in done.stdout + done.stderr


def test_an_environment_without_the_harness_is_named(project):
    project.commit()
    project.commit(grows="slower")
    make_environment(project)
    done = project.run("run", *ONCE)
    assert done.returncode == 2 and ".venv/bin/python lacks pytest-benchmark" in done.stderr


def test_rows_are_the_tests_that_measure_wherever_they_are(project):
    files = {
        "perf/conftest.py": "import pytest\n@pytest.fixture\ndef timed(benchmark):\n    return benchmark\n",
        "perf/speed.py": "import pytest\n"
        "def test_wrapped(timed):\n    timed(sum, [1])\n"
        "def test_pedantic(benchmark):\n    benchmark.pedantic(list.pop, setup=lambda: (([1],), {}), rounds=3)\n"
        "def test_skipped(benchmark):\n    pytest.skip()\n"
        "def test_plain():\n    assert False\n",
        "tests/test_unrelated.py": "import absent\n",
    }
    project.commit(files)
    project.commit(grows="slower")
    report = project.report(*ONCE)
    rows = {*kind.ROWS.values(), "perf/speed.py::test_wrapped", "perf/speed.py::test_pedantic"}
    assert measured(report) == set(report.verdicts()) == rows


def test_a_failed_row_says_what_it_raised(project):
    project.commit()
    project.commit(grows="raises")
    assert "ValueError: boom" in " ".join(project.report(*ONCE).row(GROWS)["notes"])


def test_each_timed_run_has_a_heap_of_its_own(project, tmp_path):
    log = tmp_path / "blocks"
    test = f"import sys\ndef test_heap(benchmark):\n    print(sys.getallocatedblocks(), file=open('{log}', 'a'))\n"
    project.commit({"tests/test_heap.py": test + "    benchmark(sum, [1])\n"})
    project.commit(grows="slower")
    project.report("--min-runs", 5, "--max-runs", 5, "--no-skip", "--filter", "*heap")
    timed = [int(line) for line in log.read_text().split()][-10::2]
    assert len({count // 100 for count in timed}) > 1


def test_a_row_that_raises_is_reported_although_the_budget_has_no_room_for_the_others(project):
    project.commit()
    project.commit(grows="raises")
    report = project.report("--budget", "40s", "--min-runs", 1000)
    assert (report.status, report.row(GROWS)["verdict"]) == (1, "failed")
    assert "were not measured" in " ".join(report["notes"])
