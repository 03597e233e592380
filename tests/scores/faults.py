"""The scenes of tests/data that each show a fault which shadows are known to have."""
from __future__ import annotations

import json
import math
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any

from case import DATA, Case, Limits
from gltf import Glb, facing, plan_view
from program import Figures, Shot


def with_mask(shot: Shot) -> Figures:
    """Adds counts over all of the mask, judged or not."""
    mask = shot.mask().samples
    return shot.check() | {
        "lit_pixels": sum(value >= 128 for value in mask),
        "dark_pixels": sum(value < 128 for value in mask),
        "darkest": min(mask),
    }


def with_pane_removed(shot: Shot) -> Figures:
    """Adds how many pixels change much when the glass is taken away."""
    glb = Glb.read(shot.scene)
    for material in glb.root["materials"]:
        if material.pop("extensions", None):
            material.update(alphaMode="MASK", alphaCutoff=2)
    glazed = shot.picture().channel(1)
    bare = shot.of(glb.write(shot.folder / "bare.glb")).picture().channel(1)
    return shot.check() | {"pane_pixels": sum(abs(a - b) > 32 for a, b in zip(glazed, bare))}


def beside_opaque_wall(shot: Shot) -> Figures:
    blended = shot.picture().samples
    opaque = shot.of(DATA / "faults/opaque_wall.glb").picture().samples
    return {"mean_difference": fmean(abs(a - b) for a, b in zip(blended, opaque))}


def below_horizon(shot: Shot) -> Figures:
    """Adds how many pixels in the lower two thirds are brighter than dusk allows."""
    red = shot.picture().channel(0)
    return shot.check() | {"bright_pixels": sum(value > 135 for value in red[len(red) // 3 :])}


def stripes(shot: Shot) -> Figures:
    """Dimmed pixels in the nearer half that are over three from any shadow, and so on no edge."""
    mask = shot.mask()
    rows = [mask.samples[y * mask.width : (y + 1) * mask.width] for y in range(mask.height)]
    return {
        "striped_pixels": sum(
            min(min(row[max(x - 3, 0) : x + 4]) for row in rows[y - 3 : y + 4]) >= 128
            for y in range(mask.height // 2, mask.height)
            for x, value in enumerate(rows[y])
            if 128 <= value < 230
        )
    }


def beside_auto(shot: Shot) -> Figures:
    """How many pixels of a still's mask change when the program chooses the method itself."""
    chosen = replace(shot, flags=shot.flags.replace("--maps rays", "--maps auto"))
    return {"changed": sum(a != b for a, b in zip(shot.mask().samples, chosen.mask().samples))}


def with_memory(shot: Shot) -> Figures:
    return {"memory_mib": max(frame["memory_bytes"] for frame in shot.frames()) / 2**20}


def unless_warned(shot: Shot) -> Figures:
    """A budget that the user set may cost a light its shadow, but not silently."""
    figures = with_warning("budget", shot)
    return {"silent_false_lit": 0 if figures["warned"] else figures["false_lit"]}


def with_warning(words: str, shot: Shot) -> Figures:
    done = shot.run("check", "--json")
    return dict(json.loads(done.stdout), warned=done.stderr.count(words))


def nine_suns() -> Glb:
    glb = plan_view(0.5)
    glb.card((-1, 1), 1, (-1, 1))
    for sun in range(9):
        glb.sun(40 * sun, 50)
    return glb


def untextured_cut_outs() -> Glb:
    """Of three roofs, only the first has the alpha to stay."""
    glb = plan_view(0.5)
    glb.sun()
    for left, alpha, cutoff in ((-3, 1, 0.5), (-1, 0.4, 0.5), (1, 1, 2)):
        colour = {"baseColorFactor": [1, 1, 1, alpha]}
        material = {"pbrMetallicRoughness": colour, "alphaMode": "MASK", "alphaCutoff": cutoff}
        glb.card((left, left + 1), 1, (-1, 1), material)
    return glb


def unlit_lid() -> Glb:
    """It hides the sun from all that is seen, but encloses nothing."""
    glb = plan_view(0.5)
    glb.sun()
    glb.card((-5, 5), 1, (-3, 3), {"extensions": {"KHR_materials_unlit": {}}}, name="roof")
    glb.root["meshes"][-1]["name"] = "lid"
    return glb


def vanishing_roof() -> Glb:
    """Of three roofs, one is always hidden, and one is hidden at 1 s."""
    glb = plan_view(0.5)
    glb.sun()
    glb.card((-3, -2), 1, (-1, 1))
    glb.card((-1, 1), 1, (-1, 1), extensions={"KHR_node_visibility": {"visible": False}})
    pointer = f"/nodes/{glb.card((1.5, 3.5), 1, (-1, 1))}/extensions/KHR_node_visibility/visible"
    shown = {"bufferView": glb.view(b"\1\0"), "componentType": 5121, "count": 2, "type": "SCALAR"}
    keys = {"input": glb.accessor([(0,), (1,)]), "output": glb.add("accessors", shown)}
    target = {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}}
    glb.add("animations", {"samplers": [keys], "channels": [{"sampler": 0, "target": target}]})
    return glb


def sealed_room() -> Glb:
    """Six sheets that only meet at their edges, seen from inside with the sun outside."""
    glb = Glb({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}, b"")
    lens = {"yfov": 1.3, "znear": 0.05}
    camera = glb.add("cameras", {"type": "perspective", "perspective": lens})
    glb.node(camera=camera, translation=(0.7, 0.3, 1.5), rotation=facing(31, -7))
    for x, z, w in ((0, 0, 1), (1, 0, 0), (1, 0, 1), (-1, 0, 1), (0, 1, 1), (0, -1, 1)):
        glb.card((-2, 2), -2, (-2, 2), rotation=[v / math.hypot(x, z, w) for v in (x, 0, z, w)])
    glb.sun(300, 40)
    return glb


def ray_fault(
    name: str, flags: str = "", rays: Limits = {}, every: Limits = {}, **rest: Any
) -> Case:
    every = {"wrong_interior": 0.05} | every
    return Case(
        name,
        f"ray-faults/{name}",
        f"--filter hard {flags}",
        "480x270",
        every=every,
        rays=rays,
        **rest,
    )


def in_folder(folder: str, name: str, flags: str = "", **rest: Any) -> Case:
    return Case(name, f"{folder}/{name.partition('.')[0]}", flags, **rest)


report = partial(in_folder, "reports")
fault = partial(in_folder, "faults")

RAY_FAULTS = [
    ray_fault("giant_slope"),
    ray_fault("seamed_roof", measure=with_mask, every={"lit_pixels": 0, "shadowed": (100, 100)}),
    ray_fault("coarse_moons", every={"terminator_false_dark": 1}),
    ray_fault("flattened_props"),
    ray_fault("flush_lamp"),
    ray_fault("slanting_wires", slow_to_trace=True),
    ray_fault("stacked_frames", slow_to_trace=True),
    ray_fault("shuffled_shards", "--time 0.5", slow_to_trace=True),
    ray_fault("nested_sails", slow_to_trace=True),
]

# `shadowed` is the truth's own figure. It holds the rule for the material to what people expect.
REPORTS = [
    report(
        "blend_export",
        "--filter hard",
        every={"wrong_interior": 0.05, "shadowed": (6.1, 6.3), "blended_mae": 5},
    ),
    report(
        "glazed_room",
        measure=with_pane_removed,
        every={"wrong_interior": 0.05, "shadowed": (80, 81), "pane_pixels": 0},
    ),
    report(
        "bent_normals",
        # These are the antialiased edges of other leaves' shadows. Black grass would score 86.
        every={"wrong_interior": 0.05},
        rays={"terminator_false_dark": 1.2, "terminator_false_lit": 1},
        maps={"terminator_false_dark": 2.4, "terminator_false_lit": 3.3},
    ),
    report("cobbled_dusk", "--sun-direction 100,-8", every={"back_lit_solid_mae": 0.01}),
    report("sky_dome", every={"wrong_interior": 0.05, "shadowed": (3.4, 3.6), "warnings": 0}),
    Case(
        "unlit_lid",
        unlit_lid,
        measure=partial(with_warning, "mesh 'lid' of node 3 'roof' hides light 0"),
        rays={"warned": (1, 1), "shadowed": (100, 100), "wrong": 0},
    ),
    report("lantern.small", "--light-radius 0.008", rays={"mae": 1}, maps={"mae": 0.8}),
    # A map sees the bars from the flame's centre alone. Its blobs are gone, but a weave remains.
    report("lantern.large", "--light-radius 0.03", rays={"mae": 1}, maps={"mae": 4.1}),
    report("soft_overlap", "--sun-angle 2", rays={"soft_ratio": 0.2}),
    report("head_torch", measure=with_mask, rays={"dark_pixels": 0}),
    report("creeping_sun", "--time 0.5 --flicker", rays={"flicker": 0.8, "coverage": 0.5}),
]

FAULTS = [
    fault("falling_leaves", size="640x360", every={"false_lit": 0.1}, slow_to_trace=True),
    fault("falling_leaves.memory", "--frames 3", measure=with_memory, maps={"memory_mib": 224}),
    fault("wide_ground", every={"false_dark": 0.05, "wrong_interior": 0.01}),
    fault("wide_cage", every={"false_lit": 0.2, "wrong_interior": 0.01}),
    fault("sliding_wall", "--frames 2", every={"wrong": 0.9}),
    # A disc of 238 is right.
    fault("high_crate", "--sun-angle 5", measure=with_mask, every={"darkest": (234, 242)}),
    fault("near_edge", size="640x360", every={"false_dark": 0, "silhouette_false_dark": 0}),
    fault("near_edge.auto", measure=beside_auto, rays={"changed": 0}),
    fault(
        "wall_after_sunset",
        size="640x360",
        measure=below_horizon,
        every={"bright_pixels": 0, "back_lit_solid_mae": 0.01},
    ),
    fault(
        "wall_after_sunset.hard",
        "--filter hard",
        size="640x360",
        measure=below_horizon,
        rays={"bright_pixels": 0},
    ),
    fault("rolling_ground", size="640x360", measure=stripes, every={"striped_pixels": 50}),
    fault("bare_ground", size="64x1", measure=with_mask, every={"darkest": (255, 255)}),
    fault(
        "hundred_lamps",
        "--light 55 --memory-budget 2",
        measure=unless_warned,
        maps={"silent_false_lit": 1},
    ),
    fault("blend_wall", measure=beside_opaque_wall, every={"mean_difference": 1}),
    Case(
        "sealed_room",
        sealed_room,
        "--sun-angle 0.5",
        "1280x720",
        measure=with_mask,
        rays={"lit_pixels": 0},
        maps={"lit_pixels": 6},  # where three walls meet
    ),
    Case("nine_suns", nine_suns, "--light 8", rays={"wrong_interior": 0, "shadowed": (11, 11.3)}),
    Case(
        "untextured_cut_outs",
        untextured_cut_outs,
        every={"wrong_interior": 0, "shadowed": (5.5, 5.6)},
    ),
    Case(
        "vanishing_roof",
        vanishing_roof,
        "--frames 2 --step 1",
        every={"wrong_interior": 0, "shadowed": (5.5, 5.6)},
    ),
]
