/* Choosing a back end. */
#ifndef TOON_RENDER_BACKEND_H
#define TOON_RENDER_BACKEND_H

#include "render/kernels.h"

#include <toonrast/renderer.h>

/* Replaces TOON_BACKEND_AUTO with the fastest that is available. */
toon_status toon_backend_select(toon_backend *backend, toon_kernels *out, toon_error *err);

#endif
