#include "model/humanoid.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/transform.h"
#include "pose/pose.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#define FINGER(name) name "Proximal", name "Intermediate", name "Distal"
#define REST_OF_SIDE(side)                                                                         \
    side "Eye", side "Shoulder", side "UpperLeg", side "LowerLeg", side "Foot", side "Toes",       \
        side "ThumbMetacarpal", side "ThumbProximal", side "ThumbDistal", FINGER(side "Index"),    \
        FINGER(side "Middle"), FINGER(side "Ring"), FINGER(side "Little")

static const char *const names[] = {
    [TOON_BONE_HIPS] = "hips",
    [TOON_BONE_SPINE] = "spine",
    [TOON_BONE_CHEST] = "chest",
    [TOON_BONE_UPPER_CHEST] = "upperChest",
    [TOON_BONE_NECK] = "neck",
    [TOON_BONE_HEAD] = "head",
    [TOON_BONE_LEFT_UPPER_ARM] = "leftUpperArm",
    [TOON_BONE_LEFT_LOWER_ARM] = "leftLowerArm",
    [TOON_BONE_LEFT_HAND] = "leftHand",
    [TOON_BONE_RIGHT_UPPER_ARM] = "rightUpperArm",
    [TOON_BONE_RIGHT_LOWER_ARM] = "rightLowerArm",
    [TOON_BONE_RIGHT_HAND] = "rightHand",
    "jaw",
    REST_OF_SIDE("left"),
    REST_OF_SIDE("right"),
};
static_assert(TOON_COUNT_OF(names) == TOON_BONE_COUNT, "every bone has a name");

const char *toon_bone_name(size_t bone)
{
    return names[bone];
}

size_t toon_bone_named(const char *name)
{
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        if (strcmp(names[bone], name) == 0) {
            return bone;
        }
    }
    return TOON_NO_INDEX;
}

static void relax_arm(toon_pose *pose, size_t upper, size_t lower)
{
    /* Clear of most bodies and skirts, with a slight bend at the elbow. */
    const float droop_degrees = 68;
    const float elbow_degrees = 14;
    if (upper == TOON_NO_INDEX || lower == TOON_NO_INDEX) {
        return;
    }
    const toon_node *nodes = pose->model->nodes;
    const toon_vec3 along = toon_vec3_sub(toon_mat4_origin(&nodes[lower].rest_matrix),
                                          toon_mat4_origin(&nodes[upper].rest_matrix));
    const float at_rest = (float)(atan2((double)-along.y, fabs((double)along.x)) * 180 / TOON_PI);
    const float drop = toon_max(droop_degrees - at_rest, 0);
    toon_pose_turn_node(pose, upper, (toon_vec3){0, 0, along.x > 0 ? -drop : drop});
    toon_pose_turn_node(pose, lower, (toon_vec3){-elbow_degrees, 0, 0});
}

void toon_relax_arms(toon_pose *pose)
{
    const size_t *bones = pose->model->bones;
    relax_arm(pose, bones[TOON_BONE_LEFT_UPPER_ARM], bones[TOON_BONE_LEFT_LOWER_ARM]);
    relax_arm(pose, bones[TOON_BONE_RIGHT_UPPER_ARM], bones[TOON_BONE_RIGHT_LOWER_ARM]);
}
