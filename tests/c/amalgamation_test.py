"""The two files of tools/amalgamate are all that a C host or a C++ host needs."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from c_header import ROOT

WARNINGS = "-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -Werror".split()


class Amalgamation(unittest.TestCase):
    def test_builds_without_exceptions_and_runs(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)

            def run(*command: object) -> str:
                return subprocess.check_output(list(map(str, command)), cwd=folder, text=True)

            run(sys.executable, ROOT / "tools/amalgamate", "gnomon")
            self.assertEqual({p.name for p in (folder / "gnomon").iterdir()}, {"gnomon.h", "gnomon.cpp"})
            cxx = ["c++", "-std=c++20", "-fno-exceptions", "-fno-rtti", *WARNINGS]
            run(*cxx, "-c", "gnomon/gnomon.cpp")

            run("cc", "-std=c99", *WARNINGS, "-I.", ROOT / "tests/c/host.c", "gnomon.o", "-lstdc++", "-lm")
            self.assertRegex(run("./a.out"), r"rays \w+\natlas \w+")

            (folder / "host.cpp").write_text(
                '#include "gnomon/gnomon.h"\n'
                "int main() {\n"
                "    auto made = gnomon::Planner::create({gnomon::kOpenGlConventions});\n"
                "    auto text = gnomon::shaders::receiver_library(gnomon::shaders::Language::Hlsl);\n"
                "    return made && text && made.value->add_light({}) ? 0 : 1;\n"
                "}\n"
            )
            run(*cxx, "host.cpp", "gnomon.o")
            run("./a.out")


if __name__ == "__main__":
    unittest.main()
