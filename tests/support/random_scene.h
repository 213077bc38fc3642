/* Scenes in which any feature may meet any other. */
#ifndef TOON_TESTS_RANDOM_SCENE_H
#define TOON_TESTS_RANDOM_SCENE_H

#include "support/stage.h"

/* Returns a new stage, the same for a seed on every platform. */
stage *random_scene(uint32_t seed);

/* Draws it onto known pixels, and returns a hash of those and of the other buffers. */
uint64_t scene_fingerprint(stage *s);

#endif
