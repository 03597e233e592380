"""Coloured and partial shadows, against the rule worked by hand and against ray tracing."""
from __future__ import annotations

from typing import Callable, Sequence

from case import Case, Limits
from gltf import Glb, Json, Vector, glass, plan_view
from program import Figures, Shot

YELLOW = (1.0, 0.8, 0.1)
CYAN = (0.2, 0.6, 1.0)
PIXELS_PER_METRE = 40  # of a plan view at 320x180
EXACT: Limits = {"worst_error": 0.006, "mae": 0.3}  # a mask has steps of 0.004


def luminance(*colours: Vector) -> float:
    """Of white light that has passed through each."""
    weights = [0.2126, 0.7152, 0.0722]
    for colour in colours:
        weights = [weight * passed for weight, passed in zip(weights, colour)]
    return sum(weights)


def expecting(values: dict[float, float]) -> Callable[[Shot], Figures]:
    """Adds the worst error among the visibilities at each x of the middle row."""

    def measure(shot: Shot) -> Figures:
        mask = shot.mask()
        row = {
            x: mask.at(int(mask.width / 2 + x * PIXELS_PER_METRE), mask.height // 2)[0]
            for x in values
        }
        return shot.check() | {"worst_error": max(abs(row[x] / 255 - values[x]) for x in values)}

    return measure


def panes(*stacks: Sequence[Json], seen_from: float = 0.5) -> Glb:
    """Stacks 1 m wide from x = -3, each listed from the lowest pane up, under a sun overhead."""
    glb = plan_view(seen_from)
    glb.sun()
    for left, stack in enumerate(stacks, -3):
        for height, material in enumerate(stack, 1):
            glb.card((left, left + 1), height, (-1.5, 1.5), material)
    return glb


def stacks() -> Glb:
    yellow, cyan, haze = glass(YELLOW), glass(CYAN), glass(CYAN, alpha=0.3, transmission=0)
    solid = glass(CYAN, transmission=0)
    return panes(
        [yellow, cyan], [cyan, yellow], [glass(YELLOW, 0.5, 0.5)], [haze] * 6, [solid, cyan], [cyan]
    )


def shelves() -> Glb:
    """A shelf below, between and above two panes."""
    glb = panes(*[[glass(YELLOW), glass(CYAN)]] * 3, seen_from=4)
    for left, height in ((-3, 0.5), (-2, 1.5), (-1, 2.5)):
        glb.card((left, left + 1), height, (-1, 1))
    return glb


def veils() -> Glb:
    """A slanting sun throws a roof's shadow, and a pane's, on a veil that must not shade itself."""
    glb = plan_view(1.5)
    glb.sun(90, 60)
    glb.card((-3, 3), 1, (-2, 2), glass(YELLOW, alpha=0.7, transmission=0))
    glb.card((-2, -1), 2, (-1, 1))
    glb.card((1, 2), 2, (-1, 1), glass(CYAN))
    return glb


def overlapping() -> Glb:
    glb = plan_view(0.5)
    glb.sun()
    glb.card((-3, 0), 2, (-9, 9), glass(YELLOW))
    glb.card((0, 3), 4, (-9, 9), glass(CYAN))
    glb.card((-2, 2), 3, (1, 1.5))
    return glb


def primaries() -> Glb:
    return panes([glass((1, 0, 0))], [glass((0, 1, 0))], [glass((0, 0, 1))])


def hues(shot: Shot) -> Figures:
    """How far the pane's own channel stands above the others on the floor, at the least."""
    picture = shot.picture()
    leads = []
    for channel, x in enumerate((-2.5, -1.5, -0.5)):
        floor = list(
            picture.at(int(picture.width / 2 + x * PIXELS_PER_METRE), picture.height // 2)[:3]
        )
        leads.append(floor.pop(channel) - max(floor))
    return {"least_lead": min(leads)}


BOTH = luminance(YELLOW, CYAN)

GLASS = [
    Case(
        "stacked_panes",
        stacks,
        measure=expecting(
            {
                -2.5: BOTH,
                -1.5: BOTH,
                -0.5: 0.5 + 0.25 * luminance(YELLOW),
                0.5: 0.7**6,
                1.5: 0,
                2.5: luminance(CYAN),
                3.5: 1,
            }
        ),
        every=EXACT,
    ),
    Case(
        "between_panes",
        shelves,
        measure=expecting({-2.5: BOTH, -1.5: luminance(CYAN), -0.5: 1}),
        every=EXACT,
    ),
    Case(
        "blended_receiver",
        veils,
        every={"blended_pixels": (30000, 40000), "mae": 0.5},
        rays={"blended_mae": 0.5},
        maps={"blended_mae": 1.3},
    ),
    # At x = 0 half of the sun is seen through each pane, and none of it through both.
    Case(
        "soft_panes",
        overlapping,
        "--sun-angle 10",
        measure=expecting(
            {
                -1.5: luminance(YELLOW),
                0: (luminance(YELLOW) + luminance(CYAN)) / 2,
                1.5: luminance(CYAN),
            }
        ),
        every={"worst_error": 0.03, "soft_ratio": 0.2},
    ),
    Case("coloured_light", primaries, measure=hues, every={"least_lead": (50, 255)}),
]
