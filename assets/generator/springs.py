"""What swings: her hair, her tail and her scarf, as glTF's VRMC_springBone."""

from typing import Any, NamedTuple

import rig


class Spring(NamedTuple):
    bones: tuple[str, ...]  # The last only marks the tip.
    stiffness: float
    drag: float


SPRINGS = [
    *(Spring((bone, f"{bone}_end"), 0.4, 0.06) for bone in rig.HAIR),
    Spring(("cowlick", "cowlick_end"), 0.6, 0.1),
    Spring(("tail", "tail_tip", "tail_end"), 0.9, 0.16),
    Spring(("scarf", "scarf_end"), 1.3, 0.2),
]
# A ball that keeps her hair out of her head: its centre above the bone, and its radius.
SKULL = {"offset": [0, 0.235, -0.012], "radius": 0.295}


def extension() -> dict[str, Any]:
    """Nothing has weight, so that she looks the same when it has all settled."""
    node = list(rig.BONES).index

    def spring(each: Spring) -> dict[str, Any]:
        joints = [{"node": node(bone), "stiffness": each.stiffness, "dragForce": each.drag}
                  for bone in each.bones]
        collides = {"colliderGroups": [0]} if each.bones[0] in rig.HAIR else {}
        return {"name": each.bones[0], "joints": joints} | collides

    return {
        "specVersion": "1.0",
        "colliders": [{"node": node("head"), "shape": {"sphere": SKULL}}],
        "colliderGroups": [{"colliders": [0]}],
        "springs": [spring(each) for each in SPRINGS],
    }
