"""Runs `gnomon` on one scene, and reads what it writes."""
from __future__ import annotations

import json
import struct
import subprocess
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

Figures = dict[str, float]


class Failure(Exception):
    """The program did not finish, or gave no figure."""


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    channels: int
    samples: bytes

    def at(self, x: int, y: int) -> bytes:
        start = (y * self.width + x) * self.channels
        return self.samples[start : start + self.channels]

    def channel(self, index: int) -> bytes:
        return self.samples[index :: self.channels]


def paeth(left: int, up: int, corner: int) -> int:
    return min(left, up, corner, key=lambda near: abs(left + up - corner - near))


def read_png(path: Path) -> Picture:
    """Only as the program writes them: 8 bits deep, with one chunk of pixels."""
    data = path.read_bytes()
    width, height = struct.unpack_from(">II", data, 16)
    filtered = zlib.decompress(data[data.index(b"IDAT") + 4 :])
    stride = len(filtered) // height
    channels = stride // width
    samples = bytearray()
    above = bytearray(channels * (width + 1))
    for start in range(0, len(filtered), stride):
        kind = filtered[start]
        row = bytearray(channels) + filtered[start + 1 : start + stride]
        for i in range(channels, len(row)):
            left, up = row[i - channels], above[i]
            guesses = (0, left, up, (left + up) // 2)
            row[i] = (
                row[i] + (guesses[kind] if kind < 4 else paeth(left, up, above[i - channels])) & 255
            )
        samples += row[channels:]
        above = row
    return Picture(width, height, channels, bytes(samples))


@dataclass(frozen=True)
class Shot:
    """A scene, with the flags that every command on it takes."""

    program: tuple[str, ...]
    folder: Path  # for files that may be overwritten
    scene: Path
    flags: str

    def of(self, scene: Path) -> Shot:
        return replace(self, scene=scene)

    def run(self, command: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        line = [*self.program, command, str(self.scene), *self.flags.split(), *map(str, arguments)]
        try:
            done = subprocess.run(line, capture_output=True, text=True, timeout=900, check=False)
        except subprocess.TimeoutExpired as error:
            raise Failure(f"it did not end in {error.timeout} s") from error
        if done.returncode != 0:
            raise Failure(f"status {done.returncode}: {done.stderr.strip()}")
        return done

    def check(self, flags: str = "") -> Figures:
        """What `check` measured, and how many warnings it gave."""
        done = self.run("check", "--json", *flags.split())
        figures = {
            key: value for key, value in json.loads(done.stdout).items() if value is not None
        }
        return figures | {"warnings": done.stderr.count("warning:")}

    def mask(self) -> Picture:
        self.run("render", "--mask", self.folder / "mask.png")
        return read_png(self.folder / "mask.png")

    def picture(self) -> Picture:
        self.run("render", "-o", self.folder / "picture.png")
        return read_png(self.folder / "picture.png")

    def frames(self) -> list[Figures]:
        self.run("render", "--stats", self.folder / "stats.json")
        return list(json.loads((self.folder / "stats.json").read_text())["frames"])
