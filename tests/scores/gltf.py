"""Just enough of glTF to make a set of flat cards, or to change the JSON of a file."""
from __future__ import annotations

import json
import math
import struct
from pathlib import Path
from typing import Any, Optional, Sequence

Json = dict[str, Any]
Vector = Sequence[float]

LIGHTS = "KHR_lights_punctual"
DOWN = (-math.sqrt(0.5), 0.0, 0.0, math.sqrt(0.5))  # turns -Z, the way a light shines, to -Y


def facing(bearing: float, elevation: float) -> Vector:
    """The rotation of a light or a camera that looks in from there, as --sun-direction has it."""
    turn, tilt = math.radians(bearing) / 2, math.radians(-elevation) / 2
    return (
        math.cos(turn) * math.sin(tilt),
        math.sin(turn) * math.cos(tilt),
        -math.sin(turn) * math.sin(tilt),
        math.cos(turn) * math.cos(tilt),
    )


class Glb:
    def __init__(self, root: Json, binary: bytes) -> None:
        self.root = root
        self.binary = binary

    @staticmethod
    def read(path: Path) -> Glb:
        data = path.read_bytes()
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        return Glb(json.loads(data[20:end]), data[end + 8 :])

    def write(self, path: Path) -> Path:
        self.root["buffers"] = [{"byteLength": len(self.binary)}]
        chunks = b""
        for kind, content in ((b"JSON", json.dumps(self.root).encode()), (b"BIN\0", self.binary)):
            content += b" " * (-len(content) % 4)
            chunks += struct.pack("<I", len(content)) + kind + content
        path.write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks)
        return path

    def add(self, key: str, item: Json) -> int:
        self.root.setdefault(key, []).append(item)
        return len(self.root[key]) - 1

    def node(self, **fields: Any) -> int:
        index = self.add("nodes", fields)
        self.root["scenes"][0]["nodes"].append(index)
        return index

    def light(self, light: Json, position: Vector = (0, 0, 0), rotation: Vector = DOWN) -> None:
        lights = self.root.setdefault("extensions", {}).setdefault(LIGHTS, {"lights": []})["lights"]
        extension = {LIGHTS: {"light": len(lights)}}
        self.node(translation=position, rotation=rotation, extensions=extension)
        lights.append(light)

    def sun(self, bearing: float = 0.0, elevation: float = 90.0) -> None:
        self.light({"type": "directional", "intensity": 3}, rotation=facing(bearing, elevation))

    def view(self, data: bytes) -> int:
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)}
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view)

    def accessor(self, rows: Sequence[Vector]) -> int:
        width = len(rows[0])
        view = self.view(b"".join(struct.pack(f"<{width}f", *row) for row in rows))
        kind = f"VEC{width}" if width > 1 else "SCALAR"
        return self.add(
            "accessors",
            {"bufferView": view, "componentType": 5126, "count": len(rows), "type": kind},
        )

    def card(
        self, x: Vector, y: float, z: Vector, material: Optional[Json] = None, **node: Any
    ) -> int:
        """A level rectangle over the ranges `x` and `z`, which faces up. Returns its node."""
        corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
        attributes = {
            "POSITION": self.accessor([(x[u], y, z[v]) for u, v in corners]),
            "TEXCOORD_0": self.accessor(corners),
        }
        look = self.add("materials", material or {"pbrMetallicRoughness": {"metallicFactor": 0}})
        strip = {"mode": 5, "attributes": attributes, "material": look}
        return self.node(mesh=self.add("meshes", {"primitives": [strip]}), **node)


def plan_view(height: float, depth: float = 4.5) -> Glb:
    """A floor, seen straight from `height` with +X to the right and `depth` metres top to bottom."""
    glb = Glb({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}, b"")
    lens = {"xmag": depth / 2, "ymag": depth / 2, "znear": 0.01, "zfar": height + 1}
    camera = glb.add("cameras", {"type": "orthographic", "orthographic": lens})
    glb.node(camera=camera, translation=(0, height, 0), rotation=DOWN)
    glb.card((-20, 20), 0, (-20, 20))
    return glb


def glass(colour: Vector, alpha: float = 1.0, transmission: float = 1.0) -> Json:
    return {
        "pbrMetallicRoughness": {"baseColorFactor": [*colour, alpha], "metallicFactor": 0},
        "alphaMode": "BLEND" if alpha < 1 else "OPAQUE",
        "extensions": {"KHR_materials_transmission": {"transmissionFactor": transmission}},
    }
