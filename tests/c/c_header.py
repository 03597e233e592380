"""Reads gnomon.h as a binding generator would."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
VULKAN_PART = "#if defined(VK_VERSION_1_3)"


class Variable(NamedTuple):
    type: str  # without const
    name: str
    extents: tuple[int, ...]


class Function(NamedTuple):
    result: str
    parameters: list[Variable]


def variable(declaration: str) -> Variable:
    if callback := re.search(r"\(\*(\w+)\)", declaration):
        return Variable("void*", callback[1], ())
    parts = re.fullmatch(r"(.+?) (\w+)((?:\[\d+\])*)", declaration.replace("const ", "").strip())
    assert parts, f"not a plain field or parameter: {declaration}"
    return Variable(parts[1], parts[2], tuple(map(int, re.findall(r"\d+", parts[3]))))


class CHeader:
    def __init__(self, vulkan: bool) -> None:
        source = (ROOT / "include/gnomon/gnomon.h").read_text()
        self.code = re.sub(r"//.*", "", source if vulkan else source.split(VULKAN_PART)[0])
        flat = " ".join(self.code.split())

        self.structs = {
            name: [variable(field) for field in body.split(";")[:-1]]
            for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", flat)
        }
        self.functions = {
            name: Function(result, [variable(p) for p in parameters.split(",") if p != "void"])
            for result, name, parameters in re.findall(r"GNOMON_API (\S+) (\w+)\((.*?)\);", flat)
        }
        self.enum_types = set(re.findall(r"typedef uint32_t (\w+);", flat))
        self.constants = {
            name: int(value, 0)
            for name, value in re.findall(r"#define (\w+) (0x[0-9A-F]+|\d+)", self.code)
        }
        for body in re.findall(r"enum \{(.*?)\}", flat):
            for position, item in enumerate(body.split(",")):
                name, _, value = item.partition("=")
                self.constants[name.strip()] = int(value, 0) if value else position
