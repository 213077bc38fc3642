/* The alphas that a model's surfaces really have, whatever its file calls them. */
#ifndef TOON_MODEL_OPACITY_H
#define TOON_MODEL_OPACITY_H

#include "model/model.h"

/* How many of the points that were tried had each kind of alpha. */
typedef struct toon_opacity {
    size_t solid, clear;
    size_t edge;        /* Between the two, at the soft edge of a cutout. */
    size_t translucent; /* Between the two elsewhere, or not known for good. */
} toon_opacity;

/* Adds points all over one of the model's parts, in its own material. */
void toon_opacity_add(toon_opacity *opacity, const toon_model *model, const toon_part *part);

/* The simplest mode that draws those points as blending would. */
toon_alpha toon_opacity_mode(const toon_opacity *opacity);

#endif
