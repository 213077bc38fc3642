/* Seeded numbers that are the same on every platform. */
#ifndef TOON_TESTS_RANDOM_H
#define TOON_TESTS_RANDOM_H

#include <toonrast/maths.h>

/* Start from {seed}. */
typedef struct random_source {
    uint64_t state;
} random_source;

/* 0 to count - 1. */
int random_below(random_source *random, int count);
bool random_one_in(random_source *random, int count);
float random_float(random_source *random, float low, float high);
toon_vec3 random_vec3(random_source *random, float low, float high);

#endif
