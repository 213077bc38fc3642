/* The steps of pixel art that belong to a whole run of frames: its palette, and its scale. */
#ifndef TOON_IMAGE_PIXEL_ART_H
#define TOON_IMAGE_PIXEL_ART_H

#include "image/census.h"
#include "image/frames.h"

enum {
    TOON_MOST_SCALE = 64
};

static inline bool toon_has_palette(const toon_pixel_art *art)
{
    return art->colors > 0 || art->palette_count > 0;
}

/* For drawing the frames from which a run's palette is yet to be chosen. */
static inline toon_pixel_art toon_without_palette(toon_pixel_art art)
{
    art.colors = art.palette_count = 0;
    return art;
}

static inline int toon_pixel_scale(const toon_pixel_art *art)
{
    return art->scale > 1 ? art->scale : 1;
}

/* Gives `art` a palette, whose colours it reads from `room`. */
void toon_keep_to_palette(toon_pixel_art *art, const toon_palette *palette, uint32_t *room);

/* The memory that choosing and applying a palette take. */
typedef struct toon_reducer {
    toon_matcher matcher; /* It holds the palette. */
    toon_census census;
} toon_reducer;

/* Chooses the one palette of a run, whichever part of the run is to be written. It reads every
 * frame, or evenly spaced ones if they are many. */
toon_status toon_reducer_init(toon_reducer *reducer, const toon_pixel_art *art,
                              const toon_frames *frames, toon_error *err);

/* Fills a canvas of the image's size, which may be the image, with the palette's colours. */
void toon_reduce(toon_reducer *reducer, const toon_pixel_art *art, const toon_image *image,
                 const toon_canvas *out);

/* Set the first three fields, and zero the rest. */
typedef struct toon_art_filter {
    toon_frames input;
    toon_pixel_art art;
    toon_allocator allocator;
    toon_reducer *reducer;
    toon_canvas reduced, enlarged;
} toon_art_filter;

/* Gives the frames in one palette and enlarged, as far as `art` asks for either. Frames that have a
 * palette keep it. Release the filter when the list is done with, or after a failure. */
toon_status toon_filter_art(toon_art_filter *filter, toon_frames *out, toon_error *err);
void toon_art_filter_release(const toon_art_filter *filter);

#endif
