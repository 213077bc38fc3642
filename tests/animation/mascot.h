/* The mascot, walking in a small picture, and a renderer. */
#ifndef TOON_TESTS_ANIMATION_MASCOT_H
#define TOON_TESTS_ANIMATION_MASCOT_H

#include "support/test.h"

enum {
    SIDE = 24
};

typedef struct fixture {
    toon_scene *scene;
    toon_renderer *renderer;
} fixture;

/* Makes the state a fixture, with up to six more settings. */
int set_up_mascot(void **state, const toon_setting *more, size_t count);
int tear_down(void **state);

#endif
