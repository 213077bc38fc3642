#include "model/humanoid.h"

#include "base/memory.h"

#include <assert.h>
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

size_t toon_bone_on(size_t left, bool right)
{
    if (right && left >= TOON_BONE_LEFT_EYE) {
        return left + (TOON_BONE_RIGHT_EYE - TOON_BONE_LEFT_EYE);
    }
    return right && left >= TOON_BONE_LEFT_UPPER_ARM && left <= TOON_BONE_LEFT_HAND ? left + 3
                                                                                    : left;
}

size_t toon_bone_parent(size_t bone)
{
    const bool right = bone >= TOON_BONE_RIGHT_EYE || bone == TOON_BONE_RIGHT_UPPER_ARM;
    const size_t left =
        bone >= TOON_BONE_RIGHT_EYE ? bone - (TOON_BONE_RIGHT_EYE - TOON_BONE_LEFT_EYE) : bone;
    switch (left) {
    case TOON_BONE_HIPS:
        return TOON_NO_INDEX;
    case TOON_BONE_LEFT_UPPER_ARM:
    case TOON_BONE_RIGHT_UPPER_ARM:
        return toon_bone_on(TOON_BONE_LEFT_SHOULDER, right);
    case TOON_BONE_JAW:
    case TOON_BONE_LEFT_EYE:
        return TOON_BONE_HEAD;
    case TOON_BONE_LEFT_SHOULDER:
        return TOON_BONE_UPPER_CHEST;
    case TOON_BONE_LEFT_UPPER_LEG:
        return TOON_BONE_HIPS;
    default:
        return left >= TOON_BONE_LEFT_FINGERS && (left - TOON_BONE_LEFT_FINGERS) % 3 == 0
                   ? toon_bone_on(TOON_BONE_LEFT_HAND, right)
                   : bone - 1;
    }
}
