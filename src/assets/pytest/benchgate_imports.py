"""Makes a side import its own code, whichever copy of the project the environment has installed."""
from __future__ import annotations

import json
import os
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from typing import Any, Sequence

INSTALLED = re.compile(r"/(site|dist)-packages(/|$)")
EXTENSION = re.compile(r"\.(cpython-[^./]+|pypy[^./]+|abi3)\.so$")


def is_inside(path: str, directory: str) -> bool:
    return path == directory or path.startswith(directory + "/")


class OwnCodeFinder:
    """The keys of `survey` are explained where benchgate_prepare makes it."""

    def __init__(self, survey: dict[str, Any], home: str) -> None:
        self.survey = survey
        top, environment = os.path.realpath(home + "/.." * survey["depth"]), os.path.realpath(sys.prefix)
        # The closest of these directories to a path counts.
        self.counterparts = {environment: environment, **survey["counterparts"]}
        self.counterparts.update(dict.fromkeys([top, survey["root"]], survey["root"]))
        self.built_in_place = {os.path.join(top, path) for path in survey["built_in_place"]}
        self.installed = set(survey["installed"])

    def own_path(self, path: str) -> str:
        """This side's counterpart of a path in another checkout. Any other path stays as it is."""
        # Looking at a module of the other checkout would count as using it.
        parent, name = os.path.split(path)
        real = os.path.join(os.path.realpath(parent), name) if name.endswith(".py") else os.path.realpath(path)
        holders = [directory for directory in self.counterparts if is_inside(real, directory)]
        if INSTALLED.search(real) or not holders:
            return path
        closest = max(holders, key=len)
        return self.counterparts[closest] + real[len(closest) :]

    def ask_the_others(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        # The finder of an editable install may stand before Python's, and may rebuild the user's checkout when asked.
        first: list[Any] = [PathFinder] if name.partition(".")[0] in self.survey["packages"] else []
        for finder in first + sys.meta_path:
            spec = finder.find_spec(name, path, None) if finder is not self and hasattr(finder, "find_spec") else None
            if spec:
                return spec
        return None

    def is_foreign_build(self, origin: str) -> bool:
        if origin in self.installed:
            return True
        return bool(EXTENSION.search(origin)) and os.path.realpath(origin) in self.built_in_place

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in self.survey["extensions"]:
            return spec_from_file_location(name, self.survey["extensions"][name])
        spec = self.ask_the_others(name, path)
        if spec and not (spec.has_location and spec.origin):
            return spec
        if spec and spec.origin and not self.is_foreign_build(spec.origin):
            own = self.own_path(spec.origin)
            if own == spec.origin:
                return spec
            if os.path.exists(own):
                return spec_from_file_location(name, own)
        if name in self.survey["generated"]:
            return spec_from_file_location(name, self.survey["generated"][name])
        if spec:
            raise ModuleNotFoundError(f"this side has no module {name}, and {spec.origin} is not its own", name=name)
        return None


def install(survey_path: str, home: str) -> None:
    with open(survey_path) as file:
        finder = OwnCodeFinder(json.load(file), home)
    roots = finder.survey["roots"]
    paths = [finder.own_path(path) for path in sys.path]
    # After the standard library, which a file such as src/queue.py must not hide.
    position = next((i for i, path in enumerate(paths) if INSTALLED.search(path)), len(paths))
    sys.path[:] = [os.getcwd(), *paths[:position], *roots, *paths[position:]]
    sys.meta_path.insert(0, finder)
    # For benchmarks that start another interpreter.
    inherited = [finder.own_path(path) for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    os.environ["PYTHONPATH"] = os.pathsep.join([*inherited, *roots, os.getcwd()])
