/* Mending faces that look the wrong way. Once a face and its normals agree, drawing both of its
 * sides gives the right light and leaves no hole, whichever side its author meant. */
#ifndef TOON_MODEL_WINDING_H
#define TOON_MODEL_WINDING_H

#include "model/model.h"

/* What was wrong with a material's faces. Of several, the later counts. */
typedef enum toon_winding_fault {
    TOON_WINDING_RIGHT,
    TOON_WINDING_MIXED,
    TOON_WINDING_INSIDE_OUT,
    TOON_WINDING_AGAINST_NORMALS,
} toon_winding_fault;

/* Changes the meshes and materials of a model that has no pose yet. `faults` has a zero for each
 * material, and gets what was mended. MToon is left as its author made it, and so are shells that
 * are inside out on purpose. */
toon_status toon_model_mend_winding(toon_model *model, toon_winding_fault *faults, toon_error *err);

#endif
