"""Checks who may include whom, as the table in docs/architecture.md gives it."""

import pathlib
import re
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]

BENEATH_METHODS = {"base", "world", "receiver"}
# Beside its own headers and the public ones.
MAY_INCLUDE = {
    "base": set(),
    "world": {"base"},
    "receiver": {"base", "world"},
    "atlas": BENEATH_METHODS,
    "rays": BENEATH_METHODS,
    "planner": BENEATH_METHODS | {"atlas", "rays"},
    "vulkan": BENEATH_METHODS | {"planner/back_end.h", "planner/choice.h", "rays/store.h"},
    "shaders": set(),
    "c": set(),
}


def sources(folder):
    return [path for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp", ".c")]


def private_headers(path):
    """The headers under src that a file includes, as paths from src."""
    for name in re.findall(r'^\s*#\s*include\s*["<]([^">]+)[">]', path.read_text(), re.MULTILINE):
        top = ROOT / path.relative_to(ROOT).parts[0]
        for place in (path.parent / name, top / name, ROOT / "src" / name):
            if place.is_file():
                if place.resolve().is_relative_to(ROOT / "src"):
                    yield place.resolve().relative_to(ROOT / "src")
                break


class Layers(unittest.TestCase):
    def test_every_folder_has_a_rule(self):
        folders = {path.name for path in (ROOT / "src").iterdir() if path.is_dir()}
        self.assertEqual(folders, set(MAY_INCLUDE))

    def test_each_folder_includes_only_what_it_may(self):
        seen = 0
        for folder, allowed in MAY_INCLUDE.items():
            for path in sources(f"src/{folder}"):
                for header in private_headers(path):
                    seen += 1
                    with self.subTest(f"{path.relative_to(ROOT)} includes {header}"):
                        self.assertTrue({header.parts[0], header.as_posix()} & (allowed | {folder}))
        self.assertGreater(seen, 200)

    def test_hosts_and_public_headers_see_no_insides(self):
        for path in sources("app") + sources("examples") + sources("include"):
            self.assertEqual(list(private_headers(path)), [], path)

    def test_the_world_names_no_method(self):
        for path in sources("src/world") + sources("src/base"):
            # Validation checks that an enum is in range, and nothing more.
            text = path.read_text().replace("up_to(light.method, Method::Rays)", "")
            self.assertNotRegex(text, r"Method::(Atlas|Pages|Rays)", path)


if __name__ == "__main__":
    unittest.main()
