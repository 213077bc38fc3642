"""Times toonrast beside Mesa's llvmpipe, checks that their pictures agree, and prints Markdown.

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
from scenes import DEFAULT_LOOK, PLAIN_LOOK, SCENES, Json, write_assets

# A pixel differs past this many levels of 255, and so many percent of the covered ones may.
LEVELS, PERCENT = 16, 0.5
# A hull and contours draw different inner lines. Each of these limits lies above what that costs,
# and below what a missing outline or shadow does.
PERCENT_WITH_CONTOURS = {"cel-portrait": 5, "cel-stage": 3.5, "cel-sprite": 24}


class Result(NamedTuple):
    peer_ms: float
    our_ms: float
    percent_different: float
    backend: str

    @property
    def ratio(self) -> float:
        return self.peer_ms / self.our_ms


def percent_different(scene: Json, theirs: Path, ours: Path) -> float:
    expected = np.array(Image.open(theirs), np.int16)  # Already premultiplied.
    actual = np.array(Image.open(ours).convert("RGBA").convert("RGBa"), np.int16)
    background = np.multiply(scene["background"], 255).round().astype(np.int16)
    covered = np.abs(expected - background).max(axis=2) > 1
    different = np.abs(expected - actual).max(axis=2) > LEVELS
    return float(100 * different.sum() / covered.sum())


def agrees(name: str, result: Result) -> bool:
    return result.percent_different <= PERCENT_WITH_CONTOURS.get(name, PERCENT)


def with_style_spelled_out(scene: Json, path: Path, program: Path) -> Json:
    """Asks toonrast what the style sets, so that the peer follows when it is retuned."""
    if "style" not in scene:
        return scene
    saved_path = path.with_suffix(".saved.json")
    command = [str(program), "render", str(path), "-o", "-", "--save-scene", str(saved_path)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    saved = json.loads(saved_path.read_text())
    objects = [
        thing | {"material": styled["material"] | thing["material"]}
        for thing, styled in zip(scene["objects"], saved["objects"])
    ]
    return scene | {"samples": saved["samples"], "lights": saved["lights"], "objects": objects}


def race(name: str, models: dict[str, Mesh], folder: Path, options: argparse.Namespace) -> Result:
    scene, path = SCENES[name], folder / f"{name}.json"
    path.write_text(json.dumps(scene))
    theirs, ours = folder / f"{name}-llvmpipe.png", folder / f"{name}-toonrast.png"
    command = [options.program, "bench", path, "-o", ours, "--frames", str(options.frames)]
    command += ["--threads", str(options.threads), "--backend", options.backend]

    peer = Peer(with_style_spelled_out(scene, path, options.program), models, folder)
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
        f"| {result.our_ms:.2f} | {result.ratio:.1f}x "
        f"| {result.percent_different:.2f}% |"
    )


def race_table(title: str, names: list[str], models: dict[str, Mesh], folder: Path,
               options: argparse.Namespace) -> dict[str, Result]:  # fmt: skip
    print(f"| {title} | Stresses | Triangles | llvmpipe, ms | toonrast, ms | Ratio | Pixels off |")
    print("|---|---|--:|--:|--:|--:|--:|")
    results = {}
    for name in names:
        results[name] = race(name, models, folder, options)
        print(table_row(name, models, results[name]), flush=True)
    mean = statistics.geometric_mean(each.ratio for each in results.values())
    worst = min(results, key=lambda name: results[name].ratio)
    print(f"| Geometric mean | | | | | **{mean:.1f}x** | |")
    print(f"| Worst case | {worst} | | | | **{results[worst].ratio:.1f}x** | |\n")
    return results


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

    results: dict[str, Result] = {}
    for title, scenes in (("Default look", DEFAULT_LOOK), ("Plain look", PLAIN_LOOK)):
        if names := [name for name in scenes if name in (options.scenes or SCENES)]:
            results |= race_table(title, names, models, folder, options)
    backend = next(iter(results.values())).backend
    print(f"CPU: {cpu_name()}. Threads: {options.threads}. toonrast's back end: {backend}.")
    print(f"Peer: {driver}.")

    if wrong := [name for name, each in results.items() if not agrees(name, each)]:
        sys.exit(f"The pictures disagree in {', '.join(wrong)}; see them in {folder}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:  # The program has said why.
        sys.exit(failure.returncode)
