"""What the Maven and the Gradle project share: their Java, and the repository that they take JMH from."""
import os
import pwd
from pathlib import Path

import pytest

VERSION = "1.37"
# Both tools run offline, and Debian has no JMH. The JVM takes its home from the account, not from HOME.
REPOSITORY = Path(os.environ.get("JMH_REPOSITORY") or Path(pwd.getpwuid(os.getuid()).pw_dir, ".m2/repository"))
ODD_NAME = "two  spaces, (a+b) [x] $é"
ROWS = {
    "steady": "bench.Speed.steady",
    "grows": "bench.Speed.grows",
    "odd": f"bench.Speed.odd/text={ODD_NAME}",
    "spare": "bench.Spare.spare",
}

LOOP = "    public static int {}(int x) {{ for (int i = 0; i < 20000; i++) x = x * x + {}; return x; }}\n"
GROWS = {
    "plain": "return second(x);",
    "slower": "return audit(second(x));",
    "raises": 'throw new IllegalStateException("boom");',
    "crashes": "Runtime.getRuntime().halt(134); return x;",
    "does not build": "return missing(x);",
}


def benchmark_class(name, body):
    return (
        "package bench;\n\nimport org.openjdk.jmh.annotations.*;\n\n"
        f"@State(Scope.Thread)\n@BenchmarkMode(Mode.AverageTime)\npublic class {name} {{\n    int x = 3;\n{body}}}\n"
    )


def sources(library, benchmarks, grows, spare):
    """The two are the directories for the code that is measured, and for its benchmarks."""
    return {
        f"{library}/lib/Work.java": "package lib;\n\npublic class Work {\n"
        + "".join(LOOP.format(name, 2 * i + 1) for i, name in enumerate(["first", "second", "audit"]))
        + f"    public static int grows(int x) {{ {GROWS[grows]} }}\n}}\n",
        f"{benchmarks}/bench/Speed.java": benchmark_class(
            "Speed",
            f'    @State(Scope.Thread) public static class Odd {{ @Param("{ODD_NAME}") String text; }}\n'
            "    @Benchmark public int steady() { return lib.Work.first(x); }\n"
            "    @Benchmark public int grows() { return lib.Work.grows(x); }\n"
            "    @Benchmark public int odd(Odd odd) { return lib.Work.first(odd.text.length()); }\n",
        ),
        f"{benchmarks}/bench/Spare.java": benchmark_class(
            "Spare", "    @Benchmark public int spare() { return lib.Work.first(x); }\n" * spare
        ),
    }


def need(*artifacts):
    for artifact in (f"org/openjdk/jmh/jmh-generator-annprocess/{VERSION}", *artifacts):
        if not (REPOSITORY / artifact).is_dir():
            pytest.skip(f"needs {artifact} in the Maven repository that JMH_REPOSITORY names")
