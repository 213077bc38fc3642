/* A sprite sheet, and the steps that make one. */
#ifndef TOON_SEQUENCE_SHEET_H
#define TOON_SEQUENCE_SHEET_H

#include "base/arena.h"

#include <toonrast/sheet.h>

enum {
    TOON_SHEET_LAYERS = TOON_SHEET_DEPTH + 1
};

struct toon_sheet {
    toon_arena arena; /* Holds the cells and their names. */
    toon_sheet_info info;
    int width, height;
    uint8_t *layers[TOON_SHEET_LAYERS]; /* NULL unless drawn. */
};

/* sheet_layout.c: places the sheet's cells, and sets its size. */
toon_status toon_sheet_lay_out(toon_sheet *sheet, toon_sheet_cell *cells,
                               const toon_sheet_desc *desc, toon_error *err);

/* What the cells must show, in view space about the origin. */
typedef struct toon_sheet_extent {
    toon_box box;
    float ink; /* Pixels that outlines and lines add on every side. */
} toon_sheet_extent;

/* sheet_fit.c: given the cell's size in `info`, and its scale or 0, fills in the scale, the pivot
 * and the depth range. */
toon_status toon_sheet_fit(toon_sheet_info *info, toon_sheet_extent extent, toon_error *err);

/* Returns the camera that looks from `yaw` and `pitch`. The pivot is level with its target. */
toon_camera toon_sheet_camera(const toon_sheet_info *info, float yaw, float pitch);

/* Returns the distance from that camera to the pivot, along the view. */
float toon_sheet_distance(const toon_sheet_info *info);

/* sheet_layers.c: makes a cell of the normal or the depth layer in `pixels`, from the buffers that
 * were drawn with its colours. */
toon_image toon_sheet_derive(const toon_sheet_info *info, toon_sheet_layer layer,
                             const toon_target *drawn, uint8_t *pixels);

/* Creates the colour layer and those that `desc` asks for, all empty. */
toon_status toon_sheet_create_layers(toon_sheet *sheet, const toon_sheet_desc *desc,
                                     toon_error *err);

#endif
