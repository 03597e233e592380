"""The accuracy table: each measure on each scene, and its geometric mean over them."""
from __future__ import annotations

import csv
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Optional

from gltf import LIGHTS, Glb
from program import Figures, Shot

SOFT = {
    "street": "--sun-angle 2",
    "soft_overlap": "--sun-angle 2",
    "thin_contact": "--sun-angle 3",
    "fighter": "--light-radius 0.2",
}


@dataclass(frozen=True)
class Scene:
    file: Path
    time: str
    sunlit: bool
    peer_wrong: Optional[float]  # the best of other engines', with bias tuned for the scene


@dataclass(frozen=True)
class Target:
    """What rays must reach."""

    mean: Optional[float] = None
    worst: Optional[float] = None


TARGETS = {
    "wrong_over_peer": Target(mean=0.1),
    "wrong_interior": Target(worst=0.01),
    "coverage": Target(0.25, 0.5),
    "flicker_drifting": Target(0.5, 0.8),
    "flicker_turning": Target(0.5, 0.8),
    "soft_ratio": Target(0.08, 0.2),
    "lamp_wrong_over_shadowed": Target(worst=0.1),
    "lamps_degraded": Target(worst=0),
}


def rows_of(table: Path) -> list[dict[str, str]]:
    return (
        list(csv.DictReader(table.read_text().splitlines(), delimiter="\t"))
        if table.exists()
        else []
    )


def scenes_in(folder: Path) -> list[Scene]:
    peers = {row["name"]: float(row["peer_wrong_tuned"]) for row in rows_of(folder / "targets.tsv")}
    return [
        Scene(
            folder / f"{row['name']}.glb",
            row["time"],
            row["light"] == "directional",
            peers.get(row["name"]),
        )
        for row in rows_of(folder / "cases.tsv")
    ]


def hard(peer_wrong: float, shot: Shot) -> Figures:
    figures = shot.check("--size 1280x720 --filter hard")
    # A perfect picture counts as one wrong pixel, or it would make the mean zero.
    wrong = max(figures["wrong"], 100 / figures["judged"])
    return {"wrong_over_peer": wrong / peer_wrong, "wrong_interior": figures["wrong_interior"]}


def ratio(name: str, key: str, flags: str, shot: Shot) -> Figures:
    return {name: shot.check(f"--size 640x360 {flags}")[key]}


def lamps(shot: Shot) -> Figures:
    """256 lamps, eight abreast, in rows along the way that the camera looks. Scores the nearest."""
    glb = Glb.read(shot.scene)
    for node in glb.root["nodes"]:
        node.get("extensions", {}).pop(LIGHTS, None)
    camera = next(node for node in glb.root["nodes"] if "camera" in node)
    eye, (x, y, z, w) = camera["translation"], camera["rotation"]
    right_x, right_z = 1 - 2 * (y * y + z * z), 2 * (x * z - y * w)
    for row in range(32):
        for aside in (1.25, -1.25, 3.75, -3.75, 6.25, -6.25, 8.75, -8.75):
            ahead = 7 + 4 * row
            place = (
                eye[0] + aside * right_x + ahead * right_z,
                eye[1] + 1.5,
                eye[2] + aside * right_z - ahead * right_x,
            )
            glb.light({"type": "point", "intensity": 20, "range": 14}, place)
    lit = shot.of(glb.write(shot.folder / "lamps.glb"))
    nearest = [lit.check(f"--light {light}") for light in (0, 1)]
    return {
        "lamp_wrong_over_shadowed": max(
            figures["wrong"] / figures["shadowed"] for figures in nearest
        ),
        "lamps_degraded": lit.frames()[0]["lights_degraded"],
    }


def measures_of(scene: Scene) -> dict[str, Callable[[Shot], Figures]]:
    measures: dict[str, Callable[[Shot], Figures]] = {}
    name = scene.file.stem
    if scene.peer_wrong is not None:
        measures["hard"] = partial(hard, scene.peer_wrong)
        measures["coverage"] = partial(ratio, "coverage", "coverage", "")
        measures["drifting"] = partial(
            ratio, "flicker_drifting", "flicker", "--flicker --drift 0.3"
        )
        if scene.sunlit:
            measures["turning"] = partial(
                ratio, "flicker_turning", "flicker", "--flicker --sun-turn 1"
            )
    if name in SOFT:
        measures["soft"] = partial(ratio, "soft_ratio", "soft_ratio", SOFT[name])
    if name == "street":
        measures["lamps"] = lamps
    return measures
