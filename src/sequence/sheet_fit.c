/* The scale and the pivot that all cells share, and the cameras that follow from them. */
#include "base/error.h"
#include "base/maths.h"
#include "sequence/sheet.h"

#include <math.h>

/* An edge may lie this far inside a border pixel, which is still short of its first sample. */
static const double SLACK = 1.0 / 32;

/* Along a cell's rows, or down its columns. */
typedef struct span {
    double low, high; /* World units from the pivot. */
    double pixels;    /* The cell's. */
    double border;    /* Pixels that the model leaves free at each end. */
} span;

/* The pivot that centres the model, on the nearest corner of a pixel. */
static double pivot_at(span axis, double scale)
{
    return round((axis.pixels - scale * (axis.low + axis.high)) / 2);
}

static bool fits(span axis, double scale)
{
    const double pivot = pivot_at(axis, scale);
    return pivot + scale * axis.low >= axis.border - SLACK &&
           pivot + scale * axis.high <= axis.pixels - axis.border + SLACK;
}

/* One pixel is kept back, since rounding moves the pivot by up to half of one either way. */
static double room_in(span axis)
{
    return axis.pixels - 2 * axis.border - 1;
}

static double largest_scale(span x, span y)
{
    const double units_per_pixel =
        fmax((x.high - x.low) / room_in(x), (y.high - y.low) / room_in(y));
    return units_per_pixel > 1e-30 ? 1 / units_per_pixel : 1;
}

static double pixels_needed(span axis, double scale)
{
    return ceil(scale * (axis.high - axis.low) + axis.pixels - room_in(axis));
}

toon_status toon_sheet_fit(toon_sheet_info *info, toon_sheet_extent extent, toon_error *err)
{
    const toon_box box = toon_box_include(extent.box, (toon_vec3){0, 0, 0});
    const double border = 1.0 + extent.ink;
    const span x = {box.min.x, box.max.x, info->cell_width, border};
    const span y = {-box.max.y, -box.min.y, info->cell_height, border};
    if (room_in(x) <= 0 || room_in(y) <= 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "a cell of %dx%d pixels has no room inside its border and the outline; "
                         "make each side more than %.0f",
                         info->cell_width, info->cell_height, floor(x.pixels - room_in(x)));
    }
    const double largest = largest_scale(x, y);
    const double scale = info->pixels_per_unit != 0 ? info->pixels_per_unit : largest;
    if (!fits(x, scale) || !fits(y, scale)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "%g pixels per unit would crop a cell of %dx%d; use a cell of %.0fx%.0f, "
                         "or at most %.4g pixels per unit",
                         scale, info->cell_width, info->cell_height, pixels_needed(x, scale),
                         pixels_needed(y, scale), largest * 0.9995);
    }
    info->pixels_per_unit = (float)scale;
    info->pivot_x = (int)pivot_at(x, scale);
    info->pivot_y = (int)pivot_at(y, scale);
    info->depth_range = (float)(toon_max(box.max.z, -box.min.z) + border / scale);
    return TOON_OK;
}

/* Far enough from the target for floats to keep the angle, however flat the model is. */
float toon_sheet_distance(const toon_sheet_info *info)
{
    return info->depth_range +
           (float)(info->cell_width + info->cell_height) / info->pixels_per_unit;
}

toon_camera toon_sheet_camera(const toon_sheet_info *info, float yaw, float pitch)
{
    const toon_mat4 turn =
        toon_mat4_compose((toon_vec3){0, 0, 0}, (toon_vec3){-pitch, yaw, 0}, (toon_vec3){1, 1, 1});
    const float x = ((float)info->cell_width / 2 - (float)info->pivot_x) / info->pixels_per_unit;
    const float y = ((float)info->pivot_y - (float)info->cell_height / 2) / info->pixels_per_unit;
    const float distance = toon_sheet_distance(info);
    return (toon_camera){
        .eye = toon_mat4_point(&turn, (toon_vec3){x, y, distance}),
        .target = toon_mat4_point(&turn, (toon_vec3){x, y, 0}),
        .up = toon_mat4_direction(&turn, (toon_vec3){0, 1, 0}),
        .ortho_height = (float)info->cell_height / info->pixels_per_unit,
        .near_plane = (distance - info->depth_range) / 2,
        .far_plane = 2 * distance,
    };
}
