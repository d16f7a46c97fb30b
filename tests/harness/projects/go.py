"""A tiny Go module. Every module in this folder has these names; test_contract.py says what they must be."""
HARNESS = "go"
TOOLS = ["go"]
ODD_NAME = "two  spaces (a+b) [x] $é"
ROWS = {"steady": "All/steady", "grows": "All/grows", "odd": "All/two__spaces_(a+b)_[x]_$é", "spare": "Spare"}
CAN_COUNT = True

LOOP = "//go:noinline\nfunc {}(x int) int {{\n\tfor i := 0; i < {}; i++ {{\n\t\tx = x*x + {}\n\t}}\n\treturn x\n}}\n"
GROWS = {
    "plain": "return second(x)",
    "slower": "return audit(second(x))",
    "raises": 'panic("boom")',
    "crashes": "syscall.Kill(syscall.Getpid(), syscall.SIGKILL)\n\treturn x",
    "does not build": "return missing(x)",
}


def files(grows="plain", spare=True):
    def run(name, call):
        return f'\tb.Run("{name}", func(b *testing.B) {{ for i := 0; i < b.N; i++ {{ sink = {call}(i) }} }})\n'

    return {
        "go.mod": "module example.org/m\n\ngo 1.19\n",
        "m.go": 'package m\n\nimport "syscall"\n\nvar _ = syscall.Getpid\n\n'
        + "".join(LOOP.format(name, 20000, i) for i, name in enumerate(["first", "second", "audit"]))
        + f"func grows(x int) int {{\n\t{GROWS[grows]}\n}}\n",
        "m_test.go": 'package m\n\nimport "testing"\n\nvar sink int\n\nfunc BenchmarkAll(b *testing.B) {\n'
        + run("steady", "first")
        + run("grows", "grows")
        + run(ODD_NAME, "first")
        + "}\n"
        + "func BenchmarkSpare(b *testing.B) { for i := 0; i < b.N; i++ { sink = first(i) } }\n" * spare,
    }


def install(directory):
    """Puts into the user's checkout what git ignores, such as node_modules. Returns variables for benchgate."""
    return {}
