/* Dials: what a clip can change besides a node's place and its morph weights. */
#ifndef TOON_MODEL_DIAL_H
#define TOON_MODEL_DIAL_H

#include <stddef.h>

enum {
    TOON_DIAL_VALUES = 5
};

typedef enum toon_dial_type {
    TOON_DIAL_NONE,
    TOON_DIAL_VISIBLE, /* Of a node, which shows above 0. Those below are a material's. */
    TOON_DIAL_NUMBER,
    TOON_DIAL_RGB,  /* Linear red, green and blue. */
    TOON_DIAL_RGBA, /* The same, and alpha. */
    TOON_DIAL_GLOW, /* The same, and a strength that multiplies them. */
    TOON_DIAL_MAP,  /* Scale and offset with v pointing down, and a rotation in radians. */
} toon_dial_type;

typedef struct toon_dial {
    toon_dial_type type;
    size_t target; /* The node or the material. */
    size_t field;  /* An offset into toon_material. */
    float rest[TOON_DIAL_VALUES];
} toon_dial;

#endif
