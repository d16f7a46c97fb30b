"""The project of catch2_cmake.py, built with Meson."""
from .catch2_cmake import CAN_COUNT, GROWS, HARNESS, ODD_NAME, ROWS, install, sources  # noqa: F401
from .gbench_meson import BUILD_FILES, TOOLS  # noqa: F401

BENCH_BUILD_FILE = """catch2 = dependency('catch2')
main = static_library('main', 'main.cc', dependencies: catch2, override_options: ['optimization=0'])
executable('speed', 'speed.cc', link_with: [own, main], dependencies: catch2)
"""


def files(grows="plain", spare=True):
    return {**sources(grows, spare), **BUILD_FILES, "bench/meson.build": BENCH_BUILD_FILE}
