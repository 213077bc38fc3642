/** Sprite sheets: clips seen from several directions. docs/sprite-sheets.md is the guide. */
#ifndef TOONRAST_SHEET_H
#define TOONRAST_SHEET_H

#include <toonrast/animation.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Zero-initialise, then set what you need; NULL stands for all the defaults. */
typedef struct toon_sheet_desc {
    const char *const *clips; /**< Names, or indices as text. Default: whatever the scene plays. */
    size_t clip_count;        /**< Default: 0. */
    double fps;               /**< Cells per second, 0.001 to 1000. Default: 12. */
    bool once;                /**< The clips do not loop, so each gets a cell for its last pose. */
    int directions;           /**< Evenly spaced views, 1 to 360. Default: 8. */
    float yaw;                /**< Degrees that the first is turned about +Y, from +Z toward +X, as
                                   the others are from it. Default: 0, the front. */
    float pitch;              /**< Degrees that the eye is raised, -90 to 90. Default: 0. */
    float pixels_per_unit;    /**< The scale; one that would crop a cell is TOON_ERROR_ARGUMENT.
                                   Default: from the camera's `ortho_height`, or else the largest
                                   that fits. */
    int padding;              /**< Empty pixels between cells, 0 to TOON_MAX_SIZE. Default: 0. */
    int columns;              /**< Pack this many cells in each row. Default: a row for each clip
                                   and direction, if that fits in TOON_MAX_SIZE. */
    bool normals;             /**< Draw TOON_SHEET_NORMALS too. */
    bool depth;               /**< Draw TOON_SHEET_DEPTH too. */
    toon_progress progress;   /**< Counts cells. Default: none. */
    toon_cancel cancel;       /**< Default: none. */
    toon_allocator allocator; /**< Default: malloc(). */
} toon_sheet_desc;

/** Finished cells, and where each lies. It never changes, and needs neither scene nor renderer. */
typedef struct toon_sheet toon_sheet;

/** Draws a sheet whose cells have the scene's size; `desc` may be NULL.
 *
 *  The view is orthographic, on a clear background, and the lights turn with it. All cells share
 *  one scale and one pivot, the scene's origin, which lies on a pixel's corner. Their border pixels
 *  are empty. The scene is left at the start of what it played. On failure *out is NULL. */
toon_status toon_sheet_create(toon_scene *scene, toon_renderer *renderer,
                              const toon_sheet_desc *desc, toon_sheet **out, toon_error *err);

/** Releases a sheet. NULL is ignored. */
void toon_sheet_destroy(toon_sheet *sheet);

/** A sheet's images. They have one layout and the same alpha. */
typedef enum toon_sheet_layer {
    TOON_SHEET_COLOR,   /**< The picture. */
    TOON_SHEET_NORMALS, /**< n / 2 + 1/2, with red to the right, green up and blue to the viewer. */
    TOON_SHEET_DEPTH,   /**< Grey: white is `depth_range` nearer than the pivot, black as far. */
} toon_sheet_layer;

/** Returns a layer, which lasts as long as the sheet. Its pixels are NULL if it was not drawn. */
toon_image toon_sheet_image(const toon_sheet *sheet, toon_sheet_layer layer);

/** One place in a sheet. */
typedef struct toon_sheet_cell {
    int x, y;         /**< Its top left corner in the images. */
    const char *clip; /**< Its name; failing that, as it was asked for, or "default". */
    int direction;    /**< From 0. */
    int frame;        /**< From 0, within the clip. */
} toon_sheet_cell;

/** What the cells share, and the cells, which last as long as the sheet. */
typedef struct toon_sheet_info {
    const toon_sheet_cell *cells; /**< In order of clip, then direction, then frame. */
    int cell_count;               /**< At least 1. */
    int cell_width, cell_height;  /**< Pixels. */
    int pivot_x, pivot_y;         /**< Pixels from a cell's top left corner. */
    double fps;                   /**< Cells per second. */
    float pixels_per_unit;        /**< The scale. */
    float depth_range;            /**< World units; see TOON_SHEET_DEPTH. */
} toon_sheet_info;

/** Returns a sheet's layout. */
toon_sheet_info toon_sheet_describe(const toon_sheet *sheet);

/** Given "OUT.png", writes that, OUT.json in the form that Aseprite writes and Phaser and PixiJS
 *  read, and OUT-normal.png and OUT-depth.png if they were drawn. `png` may be NULL. It goes
 *  through a toon_saver, so the extension must be a format's, and all files appear or none. */
toon_status toon_sheet_save(const toon_sheet *sheet, const char *path, const toon_png_desc *png,
                            toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
