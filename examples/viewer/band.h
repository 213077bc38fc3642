/* The banding strategy that is being tried, and the strip on which its edges are dragged. */
#ifndef VIEWER_BAND_H
#define VIEWER_BAND_H

#include <SDL.h>
#include <toonrast/toonrast.h>

typedef struct band {
    bool chosen; /* Until it is, each material keeps its own banding. */
    toon_banding_type type;
    float edges[2]; /* Light values, rising. A step has only the first. */
    int held;       /* The edge under the pointer. */
    toon_texture *ramp;
} band;

/* Starts from the banding of the scene's first material. */
void band_read(band *b, toon_scene *scene);

/* Gives every material the chosen strategy. */
toon_status band_apply(band *b, toon_scene *scene, toon_error *err);

/* Takes hold of the edge nearest to the light value `h`, and moves the one held. */
void band_grab(band *b, float h);
void band_drag(band *b, float h);

void band_describe(const band *b, char *text, size_t size);

/* Paints the tone of each light value, from 0 on the left to 1, and a handle on each edge. */
void band_paint(const band *b, SDL_Surface *surface, SDL_Rect strip);

#endif
