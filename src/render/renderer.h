/* What the layers above may ask a renderer, beyond the public API. */
#ifndef TOON_RENDER_RENDERER_H
#define TOON_RENDER_RENDERER_H

#include "base/pool.h"

/* The frame that was begun and has not ended, or NULL. */
const toon_frame *toon_renderer_frame(const toon_renderer *renderer);

/* Adds a draw as a flat shape, in one colour over the background and behind all else, however often
 * it overlaps itself. It keeps the holes of its material, and is in no buffer but the pixels. */
toon_status toon_renderer_draw_behind(toon_renderer *renderer, const toon_draw *draw,
                                      toon_rgba color, toon_error *err);

/* Its threads, which are free between frames. */
toon_pool *toon_renderer_pool(const toon_renderer *renderer);

/* Creates a renderer like `model`, but with no thread of its own. */
toon_status toon_renderer_create_solo(const toon_renderer *model, toon_renderer **out,
                                      toon_error *err);

#endif
