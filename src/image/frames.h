/* Lists of frames, which is what a still, an animation and a sheet's cells all are. A frame is made
 * when it is asked for, so a list of any length takes the memory of one.
 *
 * A filter is a list that asks another for its frames and changes them. It may ask for any of the
 * `count`, more than once, as one that needs a first pass over the whole run would. */
#ifndef TOON_IMAGE_FRAMES_H
#define TOON_IMAGE_FRAMES_H

#include <toonrast/texture.h>

typedef struct toon_frames {
    int width, height;
    int count;      /* In the whole run. */
    int first, end; /* The part of it that is to be written. */
    double fps;     /* 0 for a still. */
    /* Gives a frame, with its stride set. The pixels last until the next call. */
    toon_status (*get)(void *source, int index, toon_image *out, toon_error *err);
    void *source;
    const struct toon_palette *palette; /* If not NULL, it holds every frame's colours. */
} toon_frames;

/* Returns a still. `image` must outlast it. */
toon_frames toon_frames_of_image(toon_image *image);

/* Copies an image to `corner`, in pixels whose rows are `stride` bytes apart. */
void toon_copy_image(const toon_image *image, uint8_t *corner, size_t stride);

#endif
