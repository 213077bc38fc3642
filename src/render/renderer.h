/* What the layers above may ask a renderer, beyond the public API. */
#ifndef TOON_RENDER_RENDERER_H
#define TOON_RENDER_RENDERER_H

#include <toonrast/renderer.h>

/* The frame that was begun and has not ended, or NULL. */
const toon_frame *toon_renderer_frame(const toon_renderer *renderer);

#endif
