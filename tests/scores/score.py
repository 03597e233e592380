#!/usr/bin/env python3
"""Scores the gnomon program on whatever device it finds. Needs only Python 3.9 and this repository.

faults:    every scene with a known fault, coloured shadows and shaped lights, against limits
accuracy:  the accuracy table, with its geometric means over the scenes; rays have targets

The status is 1 if a limit or a target is missed.
"""
from __future__ import annotations

import argparse
import shlex
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from statistics import geometric_mean
from typing import Callable, Iterator, Union

sys.dont_write_bytecode = True

import accuracy
from case import DATA, Limits
from faults import FAULTS, RAY_FAULTS, REPORTS
from glass import GLASS
from gltf import Glb
from program import Failure, Figures, Shot
from shapes import SHAPES

ROOT = DATA.parent.parent
GROUPS = {
    "ray-faults": RAY_FAULTS,
    "reports": REPORTS,
    "faults": FAULTS,
    "glass": GLASS,
    "shapes": SHAPES,
}


@dataclass(frozen=True)
class Job:
    name: str
    scene: Union[Path, Callable[[], Glb]]
    flags: str
    measure: Callable[[Shot], Figures]
    limits: Limits


def fault_jobs(method: str, quick: bool) -> Iterator[Job]:
    for group, cases in GROUPS.items():
        for case in cases:
            if limits := case.limits(method):
                size = "128x72" if quick and method == "rays" and case.slow_to_trace else case.size
                yield Job(
                    f"{group}/{case.name}",
                    DATA / f"{case.scene}.glb" if isinstance(case.scene, str) else case.scene,
                    f"--size {size} {case.flags}",
                    case.measure,
                    limits,
                )


def accuracy_jobs(shared: Path) -> Iterator[Job]:
    if not (shared / "scenes").is_dir():
        print(f"{shared / 'scenes'} is absent, so the real scenes and the lamps are left out")
    for folder in (DATA / "cases", DATA / "reports", shared / "scenes"):
        for scene in accuracy.scenes_in(folder):
            for name, measure in accuracy.measures_of(scene).items():
                yield Job(
                    f"{name}/{scene.file.stem}",
                    scene.file,
                    f"--time {scene.time}",
                    measure,
                    {},
                )


def misses(value: float, limit: Union[float, tuple[float, float]]) -> bool:
    least, most = limit if isinstance(limit, tuple) else (0, limit)
    return not least <= value <= most


def run_job(program: str, method: str, job: Job) -> tuple[Figures, str, bool]:
    """The figures, a line of text, and whether all is well."""
    with tempfile.TemporaryDirectory(prefix="gnomon-") as name:
        folder = Path(name)
        file = job.scene if isinstance(job.scene, Path) else job.scene().write(folder / "set.glb")
        shot = Shot(tuple(shlex.split(program)), folder, file, f"--maps {method} {job.flags}")
        try:
            figures = job.measure(shot)
            missed = [key for key, limit in job.limits.items() if misses(figures[key], limit)]
        except Failure as error:
            return {}, str(error), False
        except KeyError as key:
            return {}, f"{key} was not measured", False
    words = [
        f"{key} {figures[key]:.4g}" + (f" [LIMIT {job.limits[key]}]" if key in missed else "")
        for key in job.limits or figures
    ]
    return figures, ", ".join(words), not missed


def summarise(method: str, results: dict[str, Figures]) -> int:
    """Prints the accuracy table. Returns how many targets are missed."""
    columns: dict[str, dict[str, float]] = defaultdict(dict)
    for name, figures in results.items():
        for key, value in figures.items():
            columns[key][name.partition("/")[2]] = value
    missed = 0
    print(f"\n{method:26}{'scenes':>7}{'mean':>9}{'worst':>9}")
    for key, target in accuracy.TARGETS.items():
        if not (column := columns[key]):
            continue
        scene, worst = max(column.items(), key=lambda item: item[1])
        mean = geometric_mean(max(value, 1e-4) for value in column.values())
        over = [
            f"[TARGET for the {which}: {most}]"
            for which, value, most in (("mean", mean, target.mean), ("worst", worst, target.worst))
            if method == "rays" and most is not None and value > most
        ]
        missed += len(over)
        shown = f"{mean:.3f}" if target.mean else ""
        print(f"{key:26}{len(column):7}{shown:>9}{worst:9.3f} ", scene, *over)
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", choices=["faults", "accuracy"])
    parser.add_argument(
        "only", nargs="*", help="parts of the names to run, such as glass/ or lantern"
    )
    parser.add_argument(
        "--program",
        default=shlex.quote(str(ROOT / "build/gnomon")),
        help="a command; build/gnomon by default",
    )
    parser.add_argument("--maps", default="rays,atlas,paged,auto", help="%(default)s by default")
    parser.add_argument("--quick", action="store_true", help="trace the slowest faults small")
    parser.add_argument("--jobs", type=int, default=1, help="how many to run at once")
    parser.add_argument(
        "--shared",
        type=Path,
        default=ROOT.parent / "shared",
        help="holds scenes/; ../shared by default",
    )
    options = parser.parse_intermixed_args()

    ran = missed = 0
    for method in options.maps.split(","):
        faults = options.table == "faults"
        jobs = fault_jobs(method, options.quick) if faults else accuracy_jobs(options.shared)
        chosen = [
            job
            for job in jobs
            if any(fnmatch(job.name, f"*{part}*") for part in options.only or [""])
        ]
        results = {}
        with ThreadPoolExecutor(options.jobs) as pool:
            outcomes = pool.map(lambda job: run_job(options.program, method, job), chosen)
            for job, (figures, text, well) in zip(chosen, outcomes):
                print(f"{'ok' if well else 'FAIL':5}{method:6}{job.name:30}{text}", flush=True)
                results[job.name] = figures
                ran += 1
                missed += not well
        if options.table == "accuracy":
            missed += summarise(method, results)
    print(f"{ran} run, {missed} missed")
    return int(missed > 0 or ran == 0)


if __name__ == "__main__":
    sys.exit(main())
