/* What a scene may have done to a model as it is read, whatever its format. */
#ifndef TOON_FORMATS_FIXES_H
#define TOON_FORMATS_FIXES_H

#include "io/loader.h"

typedef struct toon_fixes {
    bool z_up;    /* Stand it upright. */
    bool winding; /* Mend faces that look the wrong way, with a warning. */
} toon_fixes;

toon_status toon_fix_model(toon_loader *loader, const char *path, toon_fixes fixes,
                           toon_model *model, toon_error *err);

#endif
