/* Small files that between them use every feature. The fuzzers' seeds are the same files. */
#ifndef TOON_TESTS_GLTF_SAMPLES_H
#define TOON_TESTS_GLTF_SAMPLES_H

#include "gltf/shorthand.h"

typedef enum sample {
    SAMPLE_GLTF,
    SAMPLE_VRM0,
    SAMPLE_VRM1,
    SAMPLE_VRMA,
    SAMPLE_COUNT,
} sample;

document sample_make(sample which);

#endif
