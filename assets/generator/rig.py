"""The skeleton, the stance and the walk.

Parts are modelled in a T-pose. A pose gives bones their turn from it, in degrees about the model's
X, Y and Z; a bone that it leaves out turns with its parent.
"""

import numpy as np

from shapes import Array, rotation

Pose = dict[str, tuple[float, float, float]]

ARM_Y, LEG_X = 0.60, 0.068
GRIP = np.array([-0.395, ARM_Y, 0.018])  # Where the brush passes through the right fist.

# Each bone's parent and place, parents first.
BONES: dict[str, tuple[str | None, tuple[float, float, float]]] = {
    "hips": (None, (0, 0.38, 0)),
    "chest": ("hips", (0, 0.50, 0)),
    "head": ("chest", (0, 0.69, 0)),
    "scarf_base": ("chest", (-0.08, 0.65, -0.08)),
    "scarf": ("scarf_base", (-0.08, 0.65, -0.08)),
    "tail_base": ("hips", (0, 0.37, -0.10)),  # For clips, as springs take over the next bone.
    "tail": ("tail_base", (0, 0.37, -0.10)),
    "tail_tip": ("tail", (0.25, 0.28, -0.27)),
}
for side, sign in (("left", 1), ("right", -1)):
    BONES |= {
        f"{side}_ear": ("head", (sign * 0.15, 1.12, 0)),
        f"{side}_upper_arm": ("chest", (sign * 0.09, ARM_Y, 0)),
        f"{side}_forearm": (f"{side}_upper_arm", (sign * 0.205, ARM_Y, 0)),
        f"{side}_hand": (f"{side}_forearm", (sign * 0.34, ARM_Y, 0)),
        f"{side}_thigh": ("hips", (sign * LEG_X, 0.37, 0)),
        f"{side}_shin": (f"{side}_thigh", (sign * LEG_X, 0.225, 0)),
        f"{side}_foot": (f"{side}_shin", (sign * LEG_X, 0.075, 0)),
    }
KEYED = list(BONES)  # Clips move these. The rest only swing.

# The hair hangs from a ring of bones, at these degrees from the front toward +X.
HAIR = {f"hair_{i}": azimuth for i, azimuth in enumerate((-155, -108, -62, 62, 108, 155))}
for bone, azimuth in HAIR.items():
    x, _, z = rotation(0, azimuth, 0)[:, 2]
    BONES[bone] = ("head", (0.25 * x, 1.0, 0.25 * z))
    BONES[f"{bone}_end"] = (bone, (0.22 * x, 0.68, 0.22 * z))
BONES |= {
    "cowlick": ("head", (0.005, 1.17, 0.06)),
    "cowlick_end": ("cowlick", (-0.04, 1.29, 0.10)),
    "scarf_end": ("scarf", (-0.52, 0.605, -0.12)),
    "tail_end": ("tail_tip", (0.5, 0.53, -0.24)),
}

# She waves, leaning on her brush with one heel out.
STANCE: Pose = {
    "hips": (0, 0, 3),
    "chest": (-2, 0, 2),
    "head": (-2, 0, -7),
    "left_upper_arm": (0, -20, -10),
    "left_forearm": (0, -28, 24),
    "left_hand": (0, -12, 46),
    "right_upper_arm": (0, 15, 42),
    "right_forearm": (0, 32, 10),
    "right_hand": (0, 25, 13),
    "left_thigh": (-12, 18, 17),
    "left_foot": (-24, 28, 10),
    "right_thigh": (0, -8, -1),
    "right_foot": (0, -12, 0),
}


def walk(phase: float) -> Pose:
    """Returns the pose at `phase`, from 0 to 1 over two steps."""

    def wave(lag: float = 0, beats: int = 1) -> float:
        return float(np.cos(2 * np.pi * beats * (phase - lag)))

    pose: Pose = {
        "hips": (2, -6 * wave(), 2 * wave(0.25)),
        "chest": (3, 5 * wave(), -1.5 * wave(0.25)),
        "head": (1.5 * wave(0.12, 2), 0, -3 * wave(0.35)),
        "left_ear": (0, 0, -5 * wave(0.18, 2) - 3 * wave(0.35)),
        "right_ear": (0, 0, 5 * wave(0.18, 2) - 3 * wave(0.35)),
        "scarf_base": (0, -22 + 8 * wave(0.2), 9 * wave(0.2, 2)),
        "tail_base": (6, 28 + 12 * wave(0.15), 0),
        "tail_tip": (6, 28 + 20 * wave(0.3), 6 * wave(0.2, 2)),
        "left_upper_arm": (25, 26 * wave(), -48),
        "left_forearm": (45, -16 + 34 * wave(0.05), -46),
        "left_hand": (105, -16 + 40 * wave(0.1), -40),
        "right_upper_arm": (0, 15 + 12 * wave(), 38),
        "right_forearm": (0, 36 + 10 * wave(0.05), 2),
        "right_hand": (-6 * wave(0.1), 30 + 8 * wave(0.05), 13),
    }
    for leg, lag in (("left", 0.0), ("right", 0.5)):
        thigh = -5 - 27 * wave(lag)
        swing = max(0, wave(lag + 0.68))
        pose[f"{leg}_thigh"] = (thigh - 10 * swing, 0, 0)
        pose[f"{leg}_shin"] = (thigh + 5 + 52 * swing**2, 0, 0)
        heel_strike, toe_off = max(0, wave(lag)), max(0, wave(lag + 0.6))
        pose[f"{leg}_foot"] = (36 * toe_off**2 - 16 * heel_strike**2, 0, 0)
    return pose


def matrices(pose: Pose) -> dict[str, Array]:
    """Returns each bone's matrix in the model, with the lower foot on the ground."""
    world: dict[str, Array] = {}
    for name, (parent, place) in BONES.items():
        matrix = np.eye(4)
        matrix[:3, 3] = np.subtract(place, BONES[parent][1] if parent else 0)
        if parent:
            matrix = world[parent] @ matrix
        if name in pose:
            matrix[:3, :3] = rotation(*pose[name])
        world[name] = matrix
    heel_and_toe = np.array([(0, -0.075, -0.055, 1), (0, -0.075, 0.115, 1)])
    ground = min((heel_and_toe @ world[foot][1]).min() for foot in ("left_foot", "right_foot"))
    for matrix in world.values():
        matrix[1, 3] -= ground
    return world


def local(world: dict[str, Array], name: str) -> tuple[Array, Array]:
    """Returns a bone's translation and quaternion in its parent, for turns under 180 degrees."""
    parent = BONES[name][0]
    m = np.linalg.inv(world[parent]) @ world[name] if parent else world[name]
    turn = np.array([m[2, 1] - m[1, 2], m[0, 2] - m[2, 0], m[1, 0] - m[0, 1], np.trace(m)])
    return m[:3, 3], turn / np.linalg.norm(turn)


def from_t_pose(pose: Pose) -> Array:
    """Returns, for each bone, the matrix that carries its points from the T-pose into `pose`."""
    posed, rest = matrices(pose), matrices({})
    return np.array([posed[name] @ np.linalg.inv(rest[name]) for name in BONES])
