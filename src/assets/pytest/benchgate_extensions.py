"""Compiles a project's extension modules for one side, offline and outside its checkout."""
from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path


def git_files(directory: Path, *arguments: str) -> list[Path]:
    command = ["git", "ls-files", "-z", "--exclude-standard", *arguments]
    listed = subprocess.run(command, cwd=directory, capture_output=True).stdout
    return [directory / os.fsdecode(name) for name in listed.split(b"\0") if name]


def source_files(root: Path) -> list[Path]:
    paths = git_files(root, "--recurse-submodules") + git_files(root, "--others")
    return [path for path in paths if path.is_file()]


def fingerprint(sources: list[Path], flags: list[str]) -> str:
    variables = [os.environ.get(name) for name in ("CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS", "RUSTFLAGS", "PATH")]
    digest = hashlib.sha256(repr([sys.executable, sys.version, flags, variables, sources]).encode())
    for path in sources:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def install_with_pip(project: Path, target: Path, flags: list[str]) -> None:
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", *offline, f"--target={target}"]
    # The copy has no history from which to work out a version.
    environment = {"SETUPTOOLS_SCM_PRETEND_VERSION": "0", **os.environ}
    if subprocess.run([*command, *flags, str(project)], stdout=sys.stderr, env=environment).returncode != 0:
        sys.exit(
            "Each side needs its own build of the project's compiled extensions, and pip could not make one. "
            f"If it lacks a tool, install pip and the project's build requirements for {sys.executable}."
        )


def build_wheel_contents(root: Path, project: Path, work: Path, flags: list[str]) -> Path:
    """Returns a directory with what the project's wheel holds."""
    sources = source_files(root)
    place = work / "built" / hashlib.sha256(os.fsencode(project)).hexdigest()[:12]
    stamp, wanted = place / "fingerprint", fingerprint(sources, flags)
    if not stamp.exists() or stamp.read_text() != wanted:
        shutil.rmtree(place, ignore_errors=True)
        # pip builds inside the tree that it is given.
        for path in sources:
            copy = place / "source" / path.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
        install_with_pip(place / "source" / project.relative_to(root), place / "contents", flags)
        stamp.write_text(wanted)
    return place / "contents"
