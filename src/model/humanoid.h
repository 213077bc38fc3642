/* The humanoid skeleton of VRM 1.0. */
#ifndef TOON_MODEL_HUMANOID_H
#define TOON_MODEL_HUMANOID_H

#include <toonrast/model.h>

/* The bones that code refers to come first; the rest are known by name alone. */
enum {
    TOON_BONE_HIPS,
    TOON_BONE_SPINE,
    TOON_BONE_CHEST,
    TOON_BONE_UPPER_CHEST,
    TOON_BONE_NECK,
    TOON_BONE_HEAD,
    TOON_BONE_LEFT_UPPER_ARM,
    TOON_BONE_LEFT_LOWER_ARM,
    TOON_BONE_LEFT_HAND,
    TOON_BONE_RIGHT_UPPER_ARM,
    TOON_BONE_RIGHT_LOWER_ARM,
    TOON_BONE_RIGHT_HAND,
    TOON_BONE_COUNT = 55,
};

const char *toon_bone_name(size_t bone);

/* Returns TOON_NO_INDEX for an unknown name. */
size_t toon_bone_named(const char *name);

#endif
