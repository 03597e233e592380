"""The shared libraries under GNOMON_BUILD show the API, and nothing else."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from c_header import ROOT, CHeader

LIBRARIES = {
    path.name.removeprefix("libgnomon_").removesuffix(".so"): path
    for path in Path(os.environ["GNOMON_BUILD"], "src").rglob("libgnomon_*.so")
}
HEADERS = {"core": ["light", "mesh", "planner"], "shaders": ["shaders"], "vulkan": ["vulkan"]}


def exports(part: str) -> set[str]:
    """Qualified names, without parameters."""
    listing = subprocess.check_output(
        ["nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols", LIBRARIES[part]],
        text=True,
    )
    return {re.split(r"[(\[]", line)[0] for line in listing.splitlines()}


def marked(part: str) -> set[str]:
    """The functions and classes that the part's headers mark."""
    code = "".join((ROOT / f"include/gnomon/{name}.h").read_text() for name in HEADERS[part])
    return set(re.findall(r"class GNOMON_API (\w+)", code)) | set(
        re.findall(r"^GNOMON_API [^(;]*?(\w+)\(", code, re.MULTILINE)
    )


class Exports(unittest.TestCase):
    def test_the_c_library_shows_its_header(self) -> None:
        self.assertEqual(exports("c"), set(CHeader(vulkan="vulkan" in LIBRARIES).functions))

    def test_each_cpp_library_shows_what_its_headers_mark(self) -> None:
        for part in LIBRARIES.keys() - {"c"}:
            with self.subTest(part):
                names = {re.sub(rf"^gnomon::({part}::)?", "", name) for name in exports(part)}
                self.assertEqual({name.split("::")[0] for name in names}, marked(part))
                self.assertEqual([name for name in names if name.count("::") > 1], [])


if __name__ == "__main__":
    unittest.main()
