/* A frame that is pixel art. It is drawn as any other, but larger and into buffers of its own, and
 * the image filters make the caller's pixels from those. */
#ifndef TOON_RENDER_SPRITE_H
#define TOON_RENDER_SPRITE_H

#include "image/pixel_art.h"
#include "image/shrink.h"
#include "render/workers.h"

/* What stands for `behind` in the drawing, so faint that it is no part of the figure. */
#define TOON_SPRITE_BEHIND 0x01000000U

typedef struct toon_sprite_stage {
    int detail;         /* How many times larger the drawing is; 0 if the frame is not pixel art. */
    toon_target wanted; /* The caller's. */
    toon_pixel_art art;
    bool cuts; /* Holdouts are drawn, and cut out of the finished pixels. */
    toon_camera camera;
    uint32_t background, ink; /* 0 for none. */
    uint32_t behind;          /* What is drawn behind all else, over the background; the same. */
    toon_canvas drawing;
    float *depth;
    toon_vec3 *normals;
    uint32_t *ids;
    toon_sprite sprite;
    toon_reducer *reducer;
} toon_sprite_stage;

/* If the frame is pixel art, changes it and its target into those of the drawing. */
toon_status toon_sprite_begin(toon_sprite_stage *stage, const toon_allocator *allocator,
                              toon_frame *frame, toon_target *target, toon_error *err);

/* For a frame with holdouts. A pixel and its outline depend on what lies beside them, so all is
 * drawn, and `target` is given the buffers that tell which pixels to clear afterwards. */
toon_status toon_sprite_hold_out(toon_sprite_stage *stage, const toon_allocator *allocator,
                                 toon_target *target, toon_error *err);

/* Fills the caller's depth, normals and ids, and gives the colours for its pixels. */
toon_status toon_sprite_end(toon_sprite_stage *stage, toon_workers *workers, const uint32_t **out,
                            toon_error *err);

void toon_sprite_release(const toon_sprite_stage *stage, const toon_allocator *allocator);

#endif
