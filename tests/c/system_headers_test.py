"""Every public header compiles after Xlib's macros or those of windows.h, and leaves them be."""

import re
import subprocess
import unittest

from c_header import ROOT

HEADERS = sorted((ROOT / "include/gnomon").glob("*.h"))
OURS = "".join(f"#include <gnomon/{path.name}>\n" for path in HEADERS) + "#include <gnomon/gnomon.h>\n"


def compiler_errors(source: str) -> str:
    return subprocess.run(
        ["c++", "-std=c++20", "-fsyntax-only", "-I", ROOT / "include", "-x", "c++", "-"],
        input=source, capture_output=True, text=True,
    ).stderr


def windows_macros(source: str) -> set[str]:
    return set(subprocess.check_output(
        ["clang", "--target=x86_64-w64-mingw32", "-isystem", "/usr/share/mingw-w64/include",
         "-E", "-dM", "-x", "c", "-"], input=source, text=True,
    ).splitlines())


class SystemHeaders(unittest.TestCase):
    def test_xlib(self) -> None:
        before = "#include <X11/Xlib.h>\n#include <X11/Xutil.h>\n"
        after = "static_assert(None == 0);\nStatus status = Success;\n"
        self.assertEqual(compiler_errors(before + OURS + after), "")

    def test_windows(self) -> None:
        """With its real macros. tools/platforms compiles a host with the header itself."""
        text = "".join(path.read_text() for path in HEADERS)
        words = set(re.findall(r"\w+", text)) | {"near"}
        macros = windows_macros("#include <windows.h>") - windows_macros("#include <stdlib.h>")
        used = [line for line in macros if re.split(r"[ (]", line)[1] in words]
        self.assertIn("#define near ", used)
        # The standard library and Vulkan on Windows are proof against them; Linux's are not.
        others = "".join(re.findall(r"^#include <.*>\n", text, re.MULTILINE))
        self.assertEqual(compiler_errors(others + "\n".join(used) + "\n" + OURS), "")


if __name__ == "__main__":
    unittest.main()
