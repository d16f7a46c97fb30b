"""A tiny Python project, whose own options turn its benchmarks off."""
import os
import sys

HARNESS = "pytest"
TOOLS = ["python3"]
ODD_NAME = "two  spaces (a+b) [x] $"
ROWS = {
    "steady": "tests/test_speed.py::test_steady",
    "grows": "tests/test_speed.py::test_grows",
    "odd": f"tests/test_speed.py::test_odd[{ODD_NAME}]",
    "spare": "tests/test_speed.py::test_spare",
}
CAN_COUNT = True

LOOP = "def {}(x):\n    for i in range(2000):\n        x = (x * x + i) % 1009\n    return x\n"
GROWS = {
    "plain": "return second(x)",
    "slower": "return audit(second(x))",
    "raises": 'raise ValueError("boom")',
    "crashes": "os.kill(os.getpid(), 9)",
    "does not build": "return missing(x",
}


def files(grows="plain", spare=True):
    def test(name, call, parameters="benchmark"):
        return f"def test_{name}({parameters}):\n    benchmark(m.{call}, 3)\n"

    return {
        ".gitignore": ".venv\n",
        "pyproject.toml": '[project]\nname = "m"\nversion = "1"\n'
        '[tool.pytest.ini_options]\naddopts = "--benchmark-disable"\n',
        "src/m.py": "import os\n"
        + "".join(LOOP.format(name) for name in ["first", "second", "audit"])
        + f"def grows(x):\n    {GROWS[grows]}\n",
        "tests/test_speed.py": "import m\nimport pytest\n"
        + test("steady", "first")
        + test("grows", "grows")
        + f'@pytest.mark.parametrize("label", ["{ODD_NAME}"])\n'
        + test("odd", "first", "benchmark, label")
        + test("spare", "first") * spare,
    }


def install(directory):
    return {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
