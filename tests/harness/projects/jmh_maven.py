"""A tiny Maven reactor: a library, and a module with its JMH benchmarks."""
from . import _jmh

HARNESS = "jmh"
TOOLS = ["mvn", "javac"]
ODD_NAME = _jmh.ODD_NAME
ROWS = _jmh.ROWS
CAN_COUNT = False

PLUGINS = {"maven-compiler-plugin": "3.10.1", "maven-resources-plugin": "3.3.0"}


def coordinates(group, artifact, version):
    return f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>"


def parent_pom(*modules):
    plugins = "".join(f"<plugin>{coordinates('org.apache.maven.plugins', *each)}</plugin>" for each in PLUGINS.items())
    return f"""<project><modelVersion>4.0.0</modelVersion>{coordinates("example", "parent", 1)}
  <packaging>pom</packaging>
  <modules>{"".join(f"<module>{name}</module>" for name in modules)}</modules>
  <properties>
    <maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <build><plugins>{plugins}</plugins></build>
</project>
"""


def module_pom(name, *dependencies, rest=""):
    return f"""<project><modelVersion>4.0.0</modelVersion><parent>{coordinates("example", "parent", 1)}</parent>
  <artifactId>{name}</artifactId>
  <dependencies>{"".join(f"<dependency>{coordinates(*each)}</dependency>" for each in dependencies)}</dependencies>
  {rest}
</project>
"""


def benchmarks_pom():
    return module_pom(
        "bench",
        ("example", "lib", 1),
        ("org.openjdk.jmh", "jmh-generator-annprocess", _jmh.VERSION),
        rest="<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>"
        "<annotationProcessors><name>org.openjdk.jmh.generators.BenchmarkProcessor</name></annotationProcessors>"
        "</configuration></plugin></plugins></build>",
    )


def files(grows="plain", spare=True):
    return {
        ".gitignore": "target\n",
        ".mvn/maven.config": f"--offline\n-Dmaven.repo.local={_jmh.REPOSITORY}\n",
        "pom.xml": parent_pom("lib", "bench"),
        "lib/pom.xml": module_pom("lib"),
        "bench/pom.xml": benchmarks_pom(),
        **_jmh.sources("lib/src/main/java", "bench/src/main/java", grows, spare),
    }


def install(directory):
    _jmh.need(*(f"org/apache/maven/plugins/{name}/{version}" for name, version in PLUGINS.items()))
    return {}
