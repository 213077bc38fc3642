/* The alphas that a model's surfaces really have, whatever its file calls them. */
#ifndef TOON_MODEL_OPACITY_H
#define TOON_MODEL_OPACITY_H

#include "model/model.h"

/* Sets the `plainest_alpha` of a whole model's materials, from points all over the blended ones. */
toon_status toon_model_find_opacity(toon_model *model, toon_error *err);

#endif
