"""Data flows one way: no folder of src/ includes one that stands later in docs/architecture.md."""
import re

from support.program import ROOT

ORDER = re.findall(r"^\| `src/(\w+)/` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)


def included_folders(path):
    return set(re.findall(r'^#include "(\w+)/', path.read_text(), re.MULTILINE))


def test_the_layout_lists_every_folder():
    assert sorted(ORDER) == sorted(path.name for path in (ROOT / "src").iterdir() if path.is_dir())


def test_no_folder_includes_a_later_one():
    backwards = [
        f"{path.relative_to(ROOT)} includes {later}/"
        for index, folder in enumerate(ORDER)
        for path in (ROOT / "src" / folder).rglob("*.[ch]")
        for later in included_folders(path) - set(ORDER[: index + 1])
    ]
    assert backwards == []


def test_plugins_include_only_the_first_folder():
    used = set().union(*map(included_folders, (ROOT / "plugins").rglob("*.[ch]")))
    assert used & set(ORDER) == {"base"}
