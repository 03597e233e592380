"""A scene, what is measured on it, and the limits."""
from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Union

from gltf import Glb
from program import Figures, Shot

DATA = Path(__file__).resolve().parent.parent / "data"

# The most that each figure may be, or its least and its most.
Limits = dict[str, Union[float, tuple[float, float]]]


@dataclass(frozen=True)
class Case:
    name: str
    scene: Union[str, Callable[[], Glb]]  # a file of tests/data, or what makes one
    flags: str = ""
    size: str = "320x180"
    measure: Callable[[Shot], Figures] = Shot.check
    every: Limits = field(default_factory=dict)  # in any method
    rays: Limits = field(default_factory=dict)
    maps: Limits = field(default_factory=dict)  # in the atlas or pages
    slow_to_trace: bool = False  # rays take minutes on a CPU driver

    def limits(self, method: str) -> Limits:
        """Empty, if the case is not for that method. `auto` may take maps."""
        return self.every | (self.rays if method == "rays" else self.maps)
