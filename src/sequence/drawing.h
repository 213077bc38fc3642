/* Drawing a run of frames. A small frame has too few tiles to share out, so when frames are asked
 * for in order, each thread draws a whole one. The bytes are the same either way. */
#ifndef TOON_SEQUENCE_DRAWING_H
#define TOON_SEQUENCE_DRAWING_H

#include <toonrast/scene.h>

/* Poses frame `index`, begins it and adds its draws. It may be called on any thread, but on one at
 * a time and in the frames' order, so a pose may carry on from the one before. */
typedef toon_status toon_submit_fn(void *user, int index, toon_renderer *renderer,
                                   const toon_target *target, toon_error *err);

typedef struct toon_drawing_desc {
    const toon_scene *scene; /* Gives the size. */
    toon_renderer *renderer;
    toon_submit_fn *submit;
    void *user;
    int first, end; /* The frames that are expected. */
    bool depth, normals;
    toon_cancel cancel;
    toon_allocator allocator;
} toon_drawing_desc;

typedef struct toon_drawing toon_drawing;

/* On failure *out is NULL. */
toon_status toon_drawing_create(const toon_drawing_desc *desc, toon_drawing **out, toon_error *err);
void toon_drawing_destroy(toon_drawing *drawing);

/* Gives any frame, with its stride set. The buffers last until the next call. */
toon_status toon_drawing_get(toon_drawing *drawing, int index, toon_target *out, toon_error *err);

#endif
