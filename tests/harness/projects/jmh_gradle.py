"""A tiny Gradle build: a library, and a project with its JMH benchmarks."""
from . import _jmh

HARNESS = "jmh"
TOOLS = ["gradle", "javac"]
ODD_NAME = _jmh.ODD_NAME
ROWS = _jmh.ROWS
CAN_COUNT = False

BUILD = f"""subprojects {{
    apply plugin: 'java'
    repositories {{ maven {{ url = uri('{_jmh.REPOSITORY}') }} }}
    tasks.withType(JavaCompile) {{ options.encoding = 'UTF-8' }}
}}
project(':bench') {{
    def processors = configurations.maybeCreate('annotationProcessor')
    compileJava.options.annotationProcessorPath = processors
    dependencies {{
        implementation project(':lib'), 'org.openjdk.jmh:jmh-core:{_jmh.VERSION}'
        annotationProcessor 'org.openjdk.jmh:jmh-generator-annprocess:{_jmh.VERSION}'
    }}
}}
"""


def files(grows="plain", spare=True):
    return {
        ".gitignore": "build\n.gradle\n",
        "settings.gradle": "gradle.startParameter.offline = true\nrootProject.name = 'm'\ninclude 'lib', 'bench'\n",
        "build.gradle": BUILD,
        **_jmh.sources("lib/src/main/java", "bench/src/main/java", grows, spare),
    }


def install(directory):
    _jmh.need()
    return {"GRADLE_USER_HOME": f"{directory}/.gradle/home"}
