/** Sprite sheets: clips seen from several directions. docs/sprite-sheets.md is the guide. */
#ifndef TOONRAST_SHEET_H
#define TOONRAST_SHEET_H

#include <toonrast/animation.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Zero-initialise, then set what you need; NULL stands for all the defaults. */
typedef struct toon_sheet_desc {
    const char *const *clips; /**< Names, or indices as text; "all" is every clip, unless one has
                                   that name. Default: whatever the scene plays. */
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

    const char *const *once_clips; /**< Clips that do not loop, whatever `once` says. Any that are
                                        not among `clips` follow them. Default: none. */
    size_t once_clip_count;        /**< Default: 0. */
    const char *prefix;            /**< Text that starts every tag. Default: none. */
    bool fix_pivot;       /**< Put the pivot where the next two say. Default: centre the model. */
    int pivot_x, pivot_y; /**< Pixels from a cell's top left corner. */
    bool tile;    /**< Make floor tiles, which meet with no seam: the scene's square footprint
                       becomes a diamond that spans the cell, or fills it if that is square. This
                       sets the pitch, scale and pivot, and 1 is the default for `directions`. */
    bool pack;    /**< Trim the cells and pack them, unturned. Equal ones share their pixels. */
    int max_size; /**< Pixels on a page's side, up to TOON_MAX_SIZE, past which there are more
                       pages. Default: there is one page. */
    bool godot;   /**< Saving also writes OUT.tres, a Godot 4 SpriteFrames resource. */
    bool strips;  /**< Saving also writes each tag's N whole cells as OUT_TAG_stripN.png. */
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

/** A sheet in the making, for several scenes of one size. One thread uses it at a time. After a
 *  failure, only destroy it. */
typedef struct toon_atlas toon_atlas;

/** Creates an empty atlas. `desc` may be NULL; its texts must last until toon_atlas_finish(). On
 *  failure *out is NULL. */
toon_status toon_atlas_create(const toon_sheet_desc *desc, toon_atlas **out, toon_error *err);

/** Draws a scene's cells as toon_sheet_create() does, after which the scene may be destroyed. Its
 *  tags start with `name`. It has its own scale and pivot, unless the desc gives them. A clip that
 *  it lacks is passed over, and need only be in one of the scenes. */
toon_status toon_atlas_add(toon_atlas *atlas, toon_scene *scene, toon_renderer *renderer,
                           const char *name, toon_error *err);

/** Lays out all the cells as one sheet. The atlas can then only be destroyed. On failure *out is
 *  NULL. */
toon_status toon_atlas_finish(toon_atlas *atlas, toon_sheet **out, toon_error *err);

/** Releases an atlas, but not the sheet that it gave. NULL is ignored. */
void toon_atlas_destroy(toon_atlas *atlas);

/** A sheet's images. They have one layout and the same alpha. */
typedef enum toon_sheet_layer {
    TOON_SHEET_COLOR,   /**< The picture. */
    TOON_SHEET_NORMALS, /**< n / 2 + 1/2, with red to the right, green up and blue to the viewer. */
    TOON_SHEET_DEPTH,   /**< Grey: white is `depth_range` nearer than the pivot, black as far. */
} toon_sheet_layer;

/** Returns a layer of a page, which lasts as long as the sheet. Its pixels are NULL if it was not
 *  drawn, or past the last page. */
toon_image toon_sheet_page(const toon_sheet *sheet, int page, toon_sheet_layer layer);

/** Returns a layer of page 0. */
toon_image toon_sheet_image(const toon_sheet *sheet, toon_sheet_layer layer);

/** One place in a sheet. */
typedef struct toon_sheet_cell {
    int x, y;             /**< The top left corner of its pixels on their page. */
    const char *clip;     /**< Its name; failing that, as it was asked for, or "default". */
    int direction;        /**< From 0. */
    int frame;            /**< From 0, within the clip. */
    int page;             /**< From 0. */
    int width, height;    /**< Of its pixels: the cell's size, unless it was trimmed. */
    int left, top;        /**< Where they lie in the whole cell. */
    const char *tag;      /**< The name of its clip and direction, such as "walk_2". */
    const char *scene;    /**< The name that toon_atlas_add() was given, or NULL. */
    bool once;            /**< Its clip does not loop. */
    int pivot_x, pivot_y; /**< These four are as in toon_sheet_info, for its own scene. */
    float pixels_per_unit, depth_range;
} toon_sheet_cell;

/** What the first scene's cells share, and the cells, which last as long as the sheet. */
typedef struct toon_sheet_info {
    const toon_sheet_cell *cells; /**< By scene, then clip, then direction, then frame. */
    int cell_count;               /**< At least 1. */
    int cell_width, cell_height;  /**< Pixels. */
    int pivot_x, pivot_y;         /**< Pixels from a cell's top left corner. */
    double fps;                   /**< Cells per second. */
    float pixels_per_unit;        /**< The scale. */
    float depth_range;            /**< World units; see TOON_SHEET_DEPTH. */
    int page_count;               /**< At least 1. */
} toon_sheet_info;

/** Returns a sheet's layout. */
toon_sheet_info toon_sheet_describe(const toon_sheet *sheet);

/** Given "OUT.png", writes that, OUT.json in the form that Aseprite writes and Phaser and PixiJS
 *  read, and OUT-normal.png and OUT-depth.png if they were drawn. Page 1 is OUT-1.png with
 *  OUT-1.json, and so on. `png` may be NULL. It goes through a toon_saver, so the extension must be
 *  a format's, and all files appear or none. */
toon_status toon_sheet_save(const toon_sheet *sheet, const char *path, const toon_png_desc *png,
                            toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
