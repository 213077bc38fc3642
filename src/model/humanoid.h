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
    TOON_BONE_JAW,
    TOON_BONE_LEFT_EYE,
    TOON_BONE_LEFT_SHOULDER,
    TOON_BONE_LEFT_UPPER_LEG,
    TOON_BONE_LEFT_LOWER_LEG,
    TOON_BONE_LEFT_FOOT,
    TOON_BONE_LEFT_TOES,
    TOON_BONE_LEFT_FINGERS, /* Three bones each, from the thumb to the little one. */
    TOON_BONE_RIGHT_EYE = TOON_BONE_LEFT_FINGERS + 15,
    TOON_BONE_COUNT = 55,
};

/* What follows from where a model's bones lie. In body space it stands along +Y and faces +Z. */
typedef struct toon_body {
    bool guessed;     /* Its file names no bones, and need not rest in a T-pose. */
    bool whole;       /* It has hips, a head, arms and legs. */
    toon_quat facing; /* From body space to model space. */
    float leg_length; /* From hip to ankle. */
    float ground;     /* The height in body space that it stands at. */
} toon_body;

/* Returns a left bone, or its twin if `right`. One in the middle is its own twin. */
size_t toon_bone_on(size_t left, bool right);

/* Returns the bone that carries this one, or TOON_NO_INDEX for the hips. */
size_t toon_bone_parent(size_t bone);

const char *toon_bone_name(size_t bone);

/* Returns TOON_NO_INDEX for an unknown name. */
size_t toon_bone_named(const char *name);

#endif
