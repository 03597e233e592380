"""Rectangles, discs and tubes, against ray tracing and against closed forms."""
from __future__ import annotations

import math
from functools import partial
from statistics import fmean
from typing import Callable

from case import Case, Limits
from gltf import DOWN, Glb, Json, Vector, facing, plan_view
from program import Figures, Shot

LIGHT_HEIGHT = 2.0  # the roof is half-way up, so its edge at x = 0 hides all of the light below -x
PIXELS_PER_METRE = 40


def lamp(glb: Glb, shape: Json, position: Vector, rotation: Vector = DOWN) -> Glb:
    glb.light({"type": "point", "intensity": 10, "extras": {"shape": shape}}, position, rotation)
    return glb


def half_roof(kind: str, width: float, height: float) -> Glb:
    glb = plan_view(0.5)
    glb.card((-20, 0), LIGHT_HEIGHT / 2, (-20, 20))
    return lamp(glb, {"type": kind, "width": width, "height": height}, (0, LIGHT_HEIGHT, 0))


def slats(kind: str, width: float, height: float) -> Glb:
    """Overlapping penumbrae, under a light that is askew."""
    glb = plan_view(0.5)
    for i in range(4):
        glb.card((i - 2, i - 1.7), 0.7, (-1.2, 0.8))
        glb.card((-1.5, 1), 1.3, (0.5 * i - 1, 0.5 * i - 0.85))
    return lamp(
        glb, {"type": kind, "width": width, "height": height}, (0.3, 3, 0.2), facing(30, 75)
    )


def sunken_panel() -> Glb:
    """An upright panel, a third of which is under the floor."""
    glb = plan_view(0.5)
    glb.card((-1, 0.5), 0.7, (-0.5, 1.5))
    return lamp(glb, {"type": "rect", "width": 2, "height": 3}, (0, 0.5, 3), facing(0, 0))


def rectangle_angle(left: float, right: float, depth: float) -> float:
    """The solid angle of a level rectangle overhead, which is centred in z."""

    def corner(x: float) -> float:
        return math.atan(x * depth / 2 / (LIGHT_HEIGHT * math.hypot(x, depth / 2, LIGHT_HEIGHT)))

    return 2 * (corner(right) - corner(left))


def line_angle(left: float, right: float, thickness: float) -> float:
    """A thin tube's solid angle, up to an angle a from its nearest point, goes as sin a."""
    sines = [x / math.hypot(x, LIGHT_HEIGHT) for x in (left, right)]
    return thickness / LIGHT_HEIGHT * (sines[1] - sines[0])


def across_edge(
    angle: Callable[[float, float, float], float], width: float, height: float, shot: Shot
) -> Figures:
    """Adds the error along the middle row over a hard shadow's, and the penumbra's width in metres."""
    mask = shot.mask()
    errors, hard_errors, penumbra = [], [], 0
    for column in range(mask.width):
        x = (column + 0.5 - mask.width / 2) / PIXELS_PER_METRE
        edge = min(max(-x, -width / 2), width / 2)
        exact = angle(edge - x, width / 2 - x, height) / angle(
            -width / 2 - x, width / 2 - x, height
        )
        value = mask.at(column, mask.height // 2)[0] / 255
        errors.append(abs(value - exact))
        hard_errors.append(abs((x > 0) - exact))
        penumbra += 0 < value < 1
    ratio = fmean(errors) / fmean(hard_errors)
    return shot.check() | {"closed_form_ratio": ratio, "penumbra": penumbra / PIXELS_PER_METRE}


def edge_case(name: str, kind: str, width: float, height: float) -> Case:
    measure = partial(across_edge, line_angle if kind == "tube" else rectangle_angle, width, height)
    limits: Limits = {
        "soft_ratio": 0.2,
        "closed_form_ratio": 0.2,
        "penumbra": (0.9 * width, width + 0.05),
    }
    return Case(name, partial(half_roof, kind, width, height), measure=measure, rays=limits)


SHAPES = [
    edge_case("strip_lengthwise", "rect", 2, 0.1),
    edge_case("strip_crosswise", "rect", 0.1, 2),
    edge_case("tube_lengthwise", "tube", 3, 0.02),
    Case("rect_over_slats", partial(slats, "rect", 1.2, 0.5), rays={"soft_ratio": 0.2}),
    # Maps take the nearest sphere, which a disc is most like.
    Case(
        "disc_over_slats",
        partial(slats, "disc", 0.8, 0.8),
        rays={"soft_ratio": 0.2},
        maps={"soft_ratio": 0.6},
    ),
    Case("tube_over_slats", partial(slats, "tube", 1.5, 0.2), rays={"soft_ratio": 0.2}),
    Case("sunken_panel", sunken_panel, rays={"soft_ratio": 0.2}),
]
