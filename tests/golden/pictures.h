/* The scenes of the golden images: one still life, with one feature changed in each. */
#ifndef TOON_TESTS_GOLDEN_PICTURES_H
#define TOON_TESTS_GOLDEN_PICTURES_H

#include "support/stage.h"

typedef struct picture {
    const char *name; /* Its image is images/NAME.png. */
    void (*change)(stage *s);
} picture;

extern const picture pictures[];
extern const size_t picture_count;

/* Returns a new stage. */
stage *picture_stage(const picture *which);

#endif
