"""The first step of a build: finds out which other copies of the project a side must not import."""
from __future__ import annotations

import json
import re
import shutil
import sys
from importlib import metadata
from pathlib import Path
from typing import Any, Iterator
from urllib.parse import unquote, urlparse

from benchgate_extensions import build_wheel_contents, git_files
from benchgate_imports import EXTENSION, INSTALLED

# Tools such as setuptools-scm write these at installation, so a fresh checkout lacks them.
VERSION_FILES = ("_version.py", "__version__.py", "version.py")
FIXTURE_METHODS = ("_raw", "_raw_pedantic", "_make_runner", "_make_stats")


def checkout_roots(home: Path) -> tuple[Path, Path]:
    """The top of the user's checkout, and of this side's."""
    for theirs, ours in zip([home, *home.parents], [Path.cwd(), *Path.cwd().parents]):
        if (theirs / ".git").exists():
            return theirs, ours
    return home, Path.cwd()


def normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def project_names(directory: Path) -> Iterator[str]:
    patterns = {
        "pyproject.toml": r"""^\[(?:project|tool\.poetry)\](?:(?!^\[).)*?^name\s*=\s*["']([\w.-]+)""",
        "setup.cfg": r"^name\s*=\s*([\w.-]+)",
        "setup.py": r"""\bsetup\(.*?\bname\s*=\s*["']([\w.-]+)""",
    }
    for file, pattern in patterns.items():
        text = (directory / file).read_text(errors="replace") if (directory / file).is_file() else ""
        yield from map(normalised, re.findall(pattern, text, re.MULTILINE | re.DOTALL)[:1])


def installed_from(distribution: metadata.Distribution) -> Path | None:
    origin = json.loads(distribution.read_text("direct_url.json") or "{}")
    return Path(unquote(urlparse(origin["url"]).path)).resolve() if "dir_info" in origin else None


def module_name(relative: Path) -> str:
    return ".".join([*relative.parts[:-1], relative.name.partition(".")[0]]).replace(".__init__", "")


class Survey:
    def __init__(self, home: Path, work: Path) -> None:
        self.home, self.work = home, work
        self.home_root, self.root = checkout_roots(home)
        self.environment = Path(sys.prefix).resolve()
        # Directories beside the checkouts that hold code, each with where this side has it.
        self.counterparts = {work: work}
        self.roots = [Path.cwd() / "src"] if Path("src").is_dir() and not Path("src/__init__.py").exists() else []
        self.packages: set[str] = set()  # the top-level names of the project's installed copies
        self.installed: list[Path] = []  # their modules
        self.built_in_place: list[Path] = []  # extensions in the user's checkout, which may be of any commit
        self.to_compile: set[Path] = set()
        self.extensions: dict[str, Path] = {}  # modules that were compiled for this side
        self.generated: dict[str, Path] = {}  # modules to use only if the checkout lacks them

    def is_of_the_project(self, path: Path) -> bool:
        in_environment = self.environment != self.home_root and self.environment in path.parents
        return self.home_root in [path, *path.parents] and not in_environment and not INSTALLED.search(str(path))

    def add_installed_copies(self) -> None:
        names = {*project_names(self.home), *project_names(Path.cwd())}
        for distribution in metadata.distributions():
            source = installed_from(distribution)
            if source and self.is_of_the_project(source):
                self.add_copy(distribution, self.root / source.relative_to(self.home_root))
            elif normalised(distribution.metadata["Name"] or "") in names:
                self.add_copy(distribution, Path.cwd())
                if source and source not in (self.home_root, self.root):
                    self.counterparts.setdefault(source, Path.cwd())

    def add_copy(self, distribution: metadata.Distribution, project: Path) -> None:
        packages = set((distribution.read_text("top_level.txt") or "").split())
        for file in distribution.files or []:
            path, name = Path(str(distribution.locate_file(file))), module_name(Path(file))
            is_module = path.suffix in (".py", ".so") and name.partition(".")[0].isidentifier()
            if not is_module or "editable" in name or not INSTALLED.search(str(path)):
                continue
            packages.add(name.partition(".")[0])
            self.installed.append(path)
            if EXTENSION.search(path.name) and project.is_dir():
                self.to_compile.add(project)
            if path.name in VERSION_FILES and path.exists():
                self.borrow(name, path)
        self.packages |= packages
        for package in sorted(packages) if project.is_dir() else []:
            self.add_root(project, package)

    def add_root(self, project: Path, package: str) -> None:
        for pattern in (f"{package}/__init__.py", f"{package}.py", f"src/{package}/*"):
            found = git_files(project, "--cached", "--others", "--", f":(glob)**/{pattern}")
            if found:
                root = min(found, key=lambda path: len(path.parts)).parents["/" in pattern]
                self.roots += [root] * (root not in self.roots and not (root / "__init__.py").exists())
                return

    def borrow(self, name: str, version_file: Path) -> None:
        self.generated[name] = Path(shutil.copyfile(version_file, self.work / "borrowed" / f"{name}.py"))

    def add_ignored_files(self) -> None:
        for path in git_files(self.home, "--others", "--ignored", "--", "*.so", "*version*.py"):
            if not self.is_of_the_project(path):
                continue
            if EXTENSION.search(path.name):
                self.built_in_place.append(path)
                self.to_compile.add(Path.cwd())
            elif path.name in VERSION_FILES:
                root = next(parent for parent in path.parents if not (parent / "__init__.py").exists())
                self.borrow(module_name(path.relative_to(root)), path)

    def compile(self, flags: list[str]) -> None:
        for project in sorted(self.to_compile):
            built = build_wheel_contents(self.root, project, self.work, flags)
            for path in [*built.rglob("*.py"), *built.rglob("*.so")]:
                modules = self.extensions if path.suffix == ".so" else self.generated
                modules[module_name(path.relative_to(built))] = path

    def save(self) -> None:
        """It names no path in the user's checkout, or the sides' files would differ, and no row could be skipped."""
        document = {key: getattr(self, key) for key in ("roots", "installed", "extensions", "generated")}
        document["packages"] = sorted(self.packages)
        document["root"], document["depth"] = self.root, len(self.home.parts) - len(self.home_root.parts)
        document["built_in_place"] = [path.relative_to(self.home_root) for path in self.built_in_place]
        document["counterparts"] = {str(theirs): ours for theirs, ours in self.counterparts.items()}
        (self.work / "imports.json").write_text(json.dumps(document, default=str))


def forget_bytecode(directory: Path) -> None:
    """Python trusts bytecode whose source has the same size and second, as that of another commit can."""
    for path in Path(f"{sys.pycache_prefix}{directory}").rglob("*.pyc"):
        if not INSTALLED.search(str(path)):
            path.unlink()


def unusable_harness() -> str | None:
    import pytest_benchmark.fixture

    if all(hasattr(pytest_benchmark.fixture.BenchmarkFixture, name) for name in FIXTURE_METHODS):
        return None
    return f"pytest-benchmark {pytest_benchmark.__version__} is not understood; install a version from 3.2 to 5"


def prepare(request: dict[str, Any], work: str) -> int:
    objection = unusable_harness()
    if objection:
        print("toolchain:", objection)
        return 0
    survey = Survey(Path(request["home"]).resolve(), Path(work).resolve())
    (survey.work / "borrowed").mkdir(exist_ok=True)
    survey.add_installed_copies()
    survey.add_ignored_files()
    survey.compile(request["build_flags"])
    survey.save()
    for directory in (survey.root, survey.work / "borrowed", survey.work / "built"):
        forget_bytecode(directory)
    return 0
