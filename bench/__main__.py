"""Times toonrast beside Mesa's llvmpipe, checks that their pictures agree, and prints a table.

The two take turns, on the same frames and the same number of threads. A figure is the best round's
median frame. The scenes and both sides' last frames are left in bench/ beside the program.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

import gles
from meshes import Mesh
from peer import Peer
from scenes import SCENES, Json, write_assets

# A pixel differs past this many levels of 255, and so many percent of the covered ones may.
LEVELS, PERCENT = 16, 0.5


class Result(NamedTuple):
    peer_ms: float
    our_ms: float
    percent_different: float
    backend: str


def percent_different(scene: Json, theirs: Path, ours: Path) -> float:
    expected = np.array(Image.open(theirs), float)  # Already premultiplied.
    actual = np.array(Image.open(ours).convert("RGBA").convert("RGBa"), float)
    covered = np.abs(expected - np.multiply(scene["background"], 255)).max(axis=2) > 1
    different = np.abs(expected - actual).max(axis=2) > LEVELS
    return float(100 * different.sum() / covered.sum())


def race(name: str, models: dict[str, Mesh], folder: Path, options: argparse.Namespace) -> Result:
    scene, path = SCENES[name], folder / f"{name}.json"
    path.write_text(json.dumps(scene))
    theirs, ours = folder / f"{name}-llvmpipe.png", folder / f"{name}-toonrast.png"
    command = [options.program, "bench", path, "-o", ours, "--frames", str(options.frames)]
    command += ["--threads", str(options.threads), "--backend", options.backend]

    peer = Peer(scene, models, folder)
    peer_times, reports = [], []
    for _ in range(options.rounds):
        peer_times.append(peer.median_ms(options.frames))
        reports.append(json.loads(subprocess.check_output(command)))
    Image.fromarray(peer.pixels).save(theirs, compress_level=1)
    our_ms = min(report["median_ms"] for report in reports)
    different = percent_different(scene, theirs, ours)
    return Result(min(peer_times), our_ms, different, reports[0]["backend"])


def table_row(name: str, models: dict[str, Mesh], result: Result) -> str:
    scene = SCENES[name]
    triangles = sum(len(models[thing["model"]].triangles) for thing in scene["objects"])
    return (
        f"| {name} | {scene['extras']['stress']} | {triangles:,} | {result.peer_ms:.1f} "
        f"| {result.our_ms:.2f} | {result.peer_ms / result.our_ms:.1f}x "
        f"| {result.percent_different:.2f}% |"
    )


def cpu_name() -> str:
    found = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return found[1] if found else os.uname().machine


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("scenes", nargs="*", help=f"default: {' '.join(SCENES)}")
    parser.add_argument("--program", type=Path, default="build/toonrast", help="the one to time")
    parser.add_argument("--backend", default="auto", help="toonrast's; default: its fastest")
    cores = len(os.sched_getaffinity(0))
    parser.add_argument("--threads", type=positive, default=cores, help="default: one per core")
    parser.add_argument("--frames", type=positive, default=8, help="in a round; default: 8")
    parser.add_argument("--rounds", type=positive, default=3, help="default: 3")
    options = parser.parse_args()
    for name in set(options.scenes) - set(SCENES):
        parser.error(f"there is no scene {name}; the scenes are: {' '.join(SCENES)}")
    return options


def main() -> None:
    options = parse_options()
    folder = options.program.parent / "bench"
    folder.mkdir(exist_ok=True)
    models = write_assets(folder)
    driver = gles.start(options.threads)

    print("| Scene | Stresses | Triangles | llvmpipe, ms | toonrast, ms | Ratio | Pixels off |")
    print("|---|---|--:|--:|--:|--:|--:|")
    results = {}
    for name in options.scenes or SCENES:
        results[name] = result = race(name, models, folder, options)
        print(table_row(name, models, result), flush=True)
    mean = statistics.geometric_mean(each.peer_ms / each.our_ms for each in results.values())
    print(f"\nGeometric mean: {mean:.1f}x. Threads: {options.threads}. CPU: {cpu_name()}.")
    print(f"toonrast's back end: {result.backend}. Peer: {driver}.")

    if wrong := [name for name, each in results.items() if not each.percent_different <= PERCENT]:
        sys.exit(f"The pictures disagree in {', '.join(wrong)}; see them in {folder}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:  # The program has said why.
        sys.exit(failure.returncode)
