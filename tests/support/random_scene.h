/* Scenes in which any feature may meet any other. */
#ifndef TOON_TESTS_RANDOM_SCENE_H
#define TOON_TESTS_RANDOM_SCENE_H

#include "support/random.h"
#include "support/stage.h"

/* Returns a new stage, the same for a seed on every platform. */
stage *random_scene(uint32_t seed);

/* A scene for the kernels' shortcuts: large triangles, patchy textures and one plain light. */
stage *random_plain_scene(uint32_t seed);

enum {
    PATCHY_MAX_SIDE = 256
};

/* Flat, but for a few boxes and stray texels. */
toon_map random_patchy_map(stage *s, random_source *random, int width, int height, toon_mips mips);

/* Draws it onto known pixels, and returns a hash of those and of the other buffers. */
uint64_t scene_fingerprint(stage *s);

#endif
