"""The project of gbench_cmake.py, built with Meson."""
from .gbench_cmake import CAN_COUNT, GROWS, HARNESS, ODD_NAME, ROWS, install, sources  # noqa: F401

TOOLS = ["meson", "ninja", "pkg-config", "g++"]

BUILD_FILES = {
    "meson.build": "project('m', 'cpp')\nown = static_library('own', 'm.cc')\n"
    "if get_option('benchmarks').enabled()\n  subdir('bench')\nendif\n",
    "meson_options.txt": "option('benchmarks', type: 'feature', value: 'disabled')\n",
}


def files(grows="plain", spare=True):
    return {
        **sources(grows, spare),
        **BUILD_FILES,
        "bench/meson.build": "executable('speed', 'speed.cc', link_with: own, dependencies: dependency('benchmark'))\n",
    }
