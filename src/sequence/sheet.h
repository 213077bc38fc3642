/* A sprite sheet, and the steps that make one. Each scene's clips are planned, measured and drawn
 * into trimmed sprites; then all the sprites are laid out on pages. */
#ifndef TOON_SEQUENCE_SHEET_H
#define TOON_SEQUENCE_SHEET_H

#include "base/arena.h"
#include "image/palette.h"
#include "image/trim.h"

#include <toonrast/sheet.h>

enum {
    TOON_SHEET_LAYERS = TOON_SHEET_DEPTH + 1,
    TOON_MAX_DIRECTIONS = 360,
};

typedef struct toon_page {
    int width, height;
    uint8_t *layers[TOON_SHEET_LAYERS]; /* NULL unless drawn. */
} toon_page;

struct toon_sheet {
    toon_sheet_desc desc; /* With the defaults filled in. Its texts last only while it is made. */
    toon_arena arena;     /* Holds the names and the pages. */
    toon_sheet_info info; /* Without what toon_sheet_describe() takes from the cells. */
    toon_sheet_cell *cells;
    toon_page *pages;
    bool has_palette;
    toon_palette palette; /* Of the colour layer. */
};

/* The part of a cell that is not empty. */
typedef struct toon_trimmed {
    toon_area area;
    uint8_t *layers[TOON_SHEET_LAYERS]; /* Packed. */
} toon_trimmed;

static inline toon_image toon_trimmed_image(const toon_trimmed *sprite, size_t layer)
{
    const toon_area area = sprite->area;
    return (toon_image){sprite->layers[layer], area.width, area.height, 4 * (size_t)area.width};
}

struct toon_atlas {
    toon_sheet *sheet;
    toon_trimmed *sprites; /* One for each cell. */
    toon_arena arena;      /* Holds their pixels, the flags below, and this struct. */
    bool *found;           /* For each of the clips, then the once_clips: a scene had it. */
    toon_pixel_art art;    /* The first scene's, */
    uint32_t colors[TOON_MAX_COLORS]; /* with its palette here. */
};

typedef struct toon_sheet_clip {
    const char *request; /* NULL for whatever the scene plays. */
    const char *name;
    bool once;
    double seconds;
    int steps; /* That the seconds are cut into. */
    int frame_count;
    int first_cell;
} toon_sheet_clip;

/* What one scene's cells share, before any scale. */
typedef struct toon_sheet_view {
    int width, height;
    float yaw, pitch;
    toon_vec3 origin; /* The point of the world that is at the pivot. */
    int pivot_x, pivot_y;
    float pixels_per_unit, depth_range;
    toon_box shadow_bounds;
    float tile_side; /* World units from a tile to its neighbours. */
} toon_sheet_view;

/* One scene on its way into an atlas. */
typedef struct toon_sheet_job {
    toon_atlas *atlas;
    const toon_sheet_desc *desc;
    toon_scene *scene;
    const char *name; /* The scene's, or NULL. */
    toon_arena scratch;
    toon_playback *playbacks; /* The objects', as they were found. */
    toon_sheet_clip *clips;
    size_t clip_count;
    toon_sheet_view view;
} toon_sheet_job;

/* ---- sheet_clips.c ---- */

/* Lists the job's clips, and adds their cells to the sheet. */
toon_status toon_sheet_plan(toon_sheet_job *job, toon_error *err);

/* Poses a frame of a clip. They come in order, from 0. */
toon_status toon_sheet_pose(const toon_sheet_job *job, const toon_sheet_clip *clip, int frame,
                            toon_error *err);

/* Leaves the scene at the start of what it played, and releases the job. */
void toon_sheet_end_job(toon_sheet_job *job);

/* Fails if a clip that was asked for was in none of the scenes. */
toon_status toon_sheet_check_found(const toon_atlas *atlas, toon_error *err);

/* ---- sheet_fit.c ---- */

/* Measures every pose from every side, and fills in the view. */
toon_status toon_sheet_fit(toon_sheet_job *job, toon_error *err);

/* Returns the degrees that a direction is turned from the first. */
float toon_sheet_turn(const toon_sheet_desc *desc, int direction);

/* Returns the camera that looks from `yaw`. The pivot is level with its target. */
toon_camera toon_sheet_camera(const toon_sheet_view *view, float yaw);

/* Returns the distance from that camera to the pivot, along the view. */
float toon_sheet_distance(const toon_sheet_view *view);

/* ---- sheet_tile.c ---- */

/* Fills in the view, so that the scene's footprint spans the cell. */
toon_status toon_tile_fit(toon_sheet_job *job, toon_error *err);

/* Adds the scene and its eight neighbours to a frame. */
toon_status toon_tile_draw(const toon_sheet_job *job, toon_renderer *renderer, toon_error *err);

/* Clears the pixels that belong to the neighbours. */
void toon_tile_cut(const toon_target *drawn);

/* ---- sheet_draw.c ---- */

/* Fills in the sprites of the job's cells. */
toon_status toon_sheet_draw(toon_sheet_job *job, toon_renderer *renderer, toon_error *err);

/* ---- sheet_layers.c ---- */

bool toon_sheet_has_layer(const toon_sheet_desc *desc, size_t layer);

/* Fills pixels with what a layer holds where nothing is drawn. */
void toon_sheet_clear(uint8_t *pixels, size_t count, size_t layer);

/* Keeps what is not empty of a drawn cell, and its normals and depths if the sheet has them. */
toon_status toon_sheet_keep(const toon_sheet_job *job, const toon_target *drawn, toon_trimmed *out,
                            toon_error *err);

/* ---- sheet_art.c ---- */

/* Brings the sprites to the atlas's palette and scale. */
toon_status toon_sheet_filter(toon_atlas *atlas, toon_error *err);

/* ---- sheet_layout.c ---- */

/* Gives each whole cell its place. It needs no sprites. */
toon_status toon_sheet_lay_out_grid(toon_sheet *sheet, toon_error *err);

/* Places the cells, in a grid or packed, and fills the pages. */
toon_status toon_sheet_make_pages(toon_atlas *atlas, toon_error *err);

#endif
