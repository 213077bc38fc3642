/* A plane through the eye with slope s touches the model where x + s * z is greatest, in view space
 * about the pivot. Those maxima, for the four sides, are all that a tight fit needs. */
#include "scene/framing.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "render/check.h"
#include "scene/seen.h"
#include "scene/specks.h"

#include <math.h>

/* The steepest slope is that of the margin's inner edge. Flatter ones centre the axis that has room
 * to spare, and slope 0 serves an orthographic camera. */
enum {
    SLOPES = 3
};

/* Across the picture, or up it. */
typedef struct framing_axis {
    double room; /* Pixels from the picture's centre to its margin. */
    double slopes[SLOPES];
    double high[SLOPES], low[SLOPES]; /* The greatest x + s * z and -x + s * z. */
} framing_axis;

struct toon_framing {
    toon_framing_desc desc;
    framing_axis axes[2];
    double nearest, farthest; /* The greatest and least z. */
    float ink;                /* Pixels of the widest outline. */
    toon_box bounds;
    toon_seen seen;
    toon_bulk bulk;
};

typedef struct view_basis {
    toon_vec3 right, up, back;
} view_basis;

static view_basis basis_at(const toon_framing_desc *desc, float turn)
{
    const double yaw = (double)desc->yaw + turn;
    const float sin_yaw = toon_sin_degrees(yaw);
    const float cos_yaw = toon_cos_degrees(yaw);
    const float sin_pitch = toon_sin_degrees(desc->pitch);
    const float cos_pitch = toon_cos_degrees(desc->pitch);
    return (view_basis){
        .right = {cos_yaw, 0, -sin_yaw},
        .up = {-sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch},
        .back = {sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch},
    };
}

static bool within(float value, float low, float high)
{
    return value >= low && value <= high;
}

static toon_status check_desc(const toon_framing_desc *desc, toon_error *err)
{
    const char *fault = NULL;
    if (desc->width < 1 || desc->width > TOON_MAX_SIZE || desc->height < 1 ||
        desc->height > TOON_MAX_SIZE) {
        fault = "width and height must be 1 to 16384";
    } else if (!isfinite(desc->yaw)) {
        fault = "yaw must be finite";
    } else if (!within(desc->pitch, -90, 90)) {
        fault = "pitch must be -90 to 90 degrees";
    } else if (!(desc->fov_y >= 0 && desc->fov_y < 180)) {
        fault = "fov_y must be above 0 and below 180 degrees";
    } else if ((unsigned)desc->crop > TOON_CROP_FACE) {
        fault = "crop must be one of toon_crop";
    } else if (!within(desc->margin, 0, TOON_MAX_SIZE) ||
               !within(desc->line_width, 0, TOON_MAX_SIZE)) {
        fault = "margin and line_width must be 0 to 16384 pixels";
    } else if (!isfinite(desc->pivot.x) || !isfinite(desc->pivot.y) || !isfinite(desc->pivot.z)) {
        fault = "pivot must be finite";
    }
    return fault ? toon_fail(err, TOON_ERROR_ARGUMENT, "%s", fault) : TOON_OK;
}

/* In a picture too small for its margin and ink, the model still gets a quarter of the room. */
static double room_left(double room, double taken)
{
    return fmax(room - taken, room / 4);
}

static framing_axis empty_axis(const toon_framing_desc *desc, int pixels)
{
    const double tangent =
        (double)toon_sin_degrees(desc->fov_y / 2.0) / toon_cos_degrees(desc->fov_y / 2.0);
    framing_axis axis = {.room = room_left(pixels / 2.0, (double)desc->margin + desc->line_width)};
    for (int i = 0; i < SLOPES; i++) {
        axis.slopes[i] = tangent * axis.room / (desc->height / 2.0) * i / (SLOPES - 1);
        axis.high[i] = axis.low[i] = -INFINITY;
    }
    return axis;
}

toon_status toon_framing_create(const toon_framing_desc *desc, toon_framing **out, toon_error *err)
{
    *out = NULL;
    TOON_TRY(check_desc(desc, err));
    toon_framing_desc filled = *desc;
    if (filled.fov_y == 0) {
        filled.fov_y = 30;
    }
    if (filled.margin == 0) {
        filled.margin = toon_max(1, 0.04f * (float)toon_min_int(desc->width, desc->height));
    }

    toon_framing *framing = toon_alloc(&desc->allocator, 1, sizeof *framing);
    if (!framing) {
        return toon_fail_memory(err);
    }
    *framing = (toon_framing){
        .desc = filled,
        .axes = {empty_axis(&filled, desc->width), empty_axis(&filled, desc->height)},
        .nearest = -INFINITY,
        .farthest = INFINITY,
        .bounds = toon_box_empty(),
        .seen = {.allocator = desc->allocator},
    };
    *out = framing;
    return TOON_OK;
}

void toon_framing_destroy(toon_framing *framing)
{
    if (framing) {
        toon_seen_release(&framing->seen);
        toon_free(&framing->desc.allocator, framing);
    }
}

const toon_framing_desc *toon_framing_settings(const toon_framing *framing)
{
    return &framing->desc;
}

/* Unlike fmax(), this is one instruction. */
static double greater(double kept, double value)
{
    return value > kept ? value : kept;
}

static double along(toon_vec3 offset, toon_vec3 axis)
{
    return (double)offset.x * axis.x + (double)offset.y * axis.y + (double)offset.z * axis.z;
}

/* Each point stands for a cube of half side `reach`, which holds its outline. */
static void add_seen_from(toon_framing *framing, view_basis basis, const toon_vec3 *points,
                          size_t count, double reach)
{
    for (size_t i = 0; i < count; i++) {
        const toon_vec3 offset = toon_vec3_sub(points[i], framing->desc.pivot);
        const double sides[2] = {along(offset, basis.right), along(offset, basis.up)};
        const double z = along(offset, basis.back) + reach;
        framing->nearest = greater(framing->nearest, z);
        framing->farthest = -greater(-framing->farthest, 2 * reach - z);
        for (int a = 0; a < 2; a++) {
            framing_axis *axis = &framing->axes[a];
            for (int s = 0; s < SLOPES; s++) {
                const double lean = axis->slopes[s] * z + reach;
                axis->high[s] = greater(axis->high[s], lean + sides[a]);
                axis->low[s] = greater(axis->low[s], lean - sides[a]);
            }
        }
    }
}

/* Says whether the framing has room for a box already. */
static bool holds_box(const toon_framing *framing, view_basis basis, toon_box box, double reach)
{
    toon_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (toon_vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                 i & 4 ? box.max.z : box.min.z};
    }
    toon_framing grown = *framing;
    add_seen_from(&grown, basis, corners, 8, reach);
    bool holds = grown.nearest == framing->nearest && grown.farthest == framing->farthest;
    for (int a = 0; a < 2; a++) {
        for (int s = 0; s < SLOPES; s++) {
            holds = holds && grown.axes[a].high[s] == framing->axes[a].high[s] &&
                    grown.axes[a].low[s] == framing->axes[a].low[s];
        }
    }
    return holds;
}

/* After the first few poses, most runs of vertices lie inside what is there. */
static void add_points(toon_framing *framing, const toon_vec3 *points, size_t count, double reach,
                       toon_turns turns)
{
    toon_box box = toon_box_empty();
    for (size_t i = 0; i < count; i++) {
        box = toon_box_include(box, points[i]);
    }
    for (size_t turn = 0; count > 0 && (turn < turns.count || turn == 0); turn++) {
        const view_basis basis = basis_at(&framing->desc, turns.count ? turns.degrees[turn] : 0);
        if (!holds_box(framing, basis, box, reach)) {
            add_seen_from(framing, basis, points, count, reach);
        }
    }
}

/* A skin or a scale can throw a vertex past the largest float, and no picture shows it. */
static bool is_drawable(toon_vec3 point)
{
    const float limit = 1e30f;
    return fabsf(point.x) < limit && fabsf(point.y) < limit && fabsf(point.z) < limit;
}

/* Grows the bounds by the points, and moves any that cannot be drawn to the pivot. */
static void bound_points(toon_framing *framing, toon_vec3 *points, size_t count, float reach)
{
    toon_box box = toon_box_empty();
    for (size_t i = 0; i < count; i++) {
        points[i] = is_drawable(points[i]) ? points[i] : framing->desc.pivot;
        box = toon_box_include(box, points[i]);
    }
    const toon_vec3 pad = {reach, reach, reach};
    const toon_box padded = {toon_vec3_sub(box.min, pad), toon_vec3_add(box.max, pad)};
    framing->bounds = toon_box_union(framing->bounds, padded);
}

void toon_framing_add_point(toon_framing *framing, toon_vec3 point, toon_turns turns)
{
    bound_points(framing, &point, 1, 0);
    add_points(framing, &point, 1, 0, turns);
}

void toon_framing_add_backdrop(toon_framing *framing, toon_box box)
{
    toon_vec3 corners[2] = {box.min, box.max};
    bound_points(framing, corners, 2, 0);
}

/* Notes an outline that is measured on the screen, and returns the width of one that is not. */
static float add_outline(toon_framing *framing, const toon_outline *outline)
{
    float width = outline->width.value;
    if (outline->width.source != TOON_CONTROL_CONSTANT) {
        width += outline->width.scale == 0 ? 1 : toon_max(outline->width.scale, 0);
    }
    width = toon_clamp(width, 0, 1e30f);
    if (outline->units == TOON_OUTLINE_WORLD) {
        return width;
    }
    const int unit = outline->units == TOON_OUTLINE_HEIGHT ? framing->desc.height : 1;
    framing->ink = toon_max(framing->ink, width * (float)unit);
    return 0;
}

toon_status toon_framing_visit(toon_framing *framing, toon_pose *pose, const toon_mat4 *transform,
                               toon_draw_visitor *visitor, void *context, toon_error *err)
{
    if (!framing) {
        return toon_pose_visit(pose, transform, NULL, visitor, context, err);
    }
    TOON_TRY(toon_find_bulk(pose, transform, &framing->bulk, err));
    const toon_status status = toon_pose_visit(pose, transform, NULL, visitor, context, err);
    framing->bulk = (toon_bulk){0};
    return status;
}

/* The number of vertices in a row from `first`, up to `most`, that belong in the picture. */
static size_t count_shown(const toon_framing *framing, size_t first, size_t most)
{
    size_t count = 0;
    while (count < most && framing->seen.shows[first + count] &&
           !toon_is_speck(&framing->bulk, framing->seen.points[first + count])) {
        count++;
    }
    return count;
}

toon_status toon_framing_add_filtered(toon_framing *framing, const toon_draw *draw,
                                      toon_vertex_filter *filter, void *context, toon_turns turns,
                                      toon_error *err)
{
    TOON_TRY(toon_seen_find(&framing->seen, draw, err));
    const bool inked = draw->material && framing->seen.area > 0;
    const float reach = inked ? add_outline(framing, &draw->material->outline) : 0;
    for (size_t first = 0; first < draw->mesh->vertex_count;) {
        toon_vec3 *points = &framing->seen.points[first];
        const size_t count = count_shown(
            framing, first, toon_min_size(TOON_FILTER_BATCH, draw->mesh->vertex_count - first));
        if (count > 0) {
            bound_points(framing, points, count, reach);
            const size_t kept = filter ? filter(context, draw, first, count, points) : count;
            add_points(framing, points, kept, reach, turns);
        }
        first += count > 0 ? count : 1;
    }
    return TOON_OK;
}

toon_status toon_framing_add_draw(toon_framing *framing, const toon_draw *draw, const float *turns,
                                  size_t turn_count, toon_error *err)
{
    TOON_TRY(toon_check_draw(draw, err));
    return toon_framing_add_filtered(framing, draw, NULL, NULL, (toon_turns){turns, turn_count},
                                     err);
}

toon_box toon_framing_bounds(const toon_framing *framing)
{
    return toon_box_is_empty(framing->bounds) ? (toon_box){{0, 0, 0}, {0, 0, 0}} : framing->bounds;
}

toon_box toon_framing_extent(const toon_framing *framing, float *ink)
{
    const framing_axis *x = &framing->axes[0];
    const framing_axis *y = &framing->axes[1];
    *ink = framing->ink;
    if (!isfinite(framing->nearest)) {
        return (toon_box){{0, 0, 0}, {0, 0, 0}};
    }
    return (toon_box){{(float)-x->low[0], (float)-y->low[0], (float)framing->farthest},
                      {(float)x->high[0], (float)y->high[0], (float)framing->nearest}};
}

/* The z of the nearest eye whose picture holds the axis, ink included. Ink is known only once the
 * slopes are fixed, so the eye steps back until even the farthest vertex has left room for it. */
static double eye_depth(const toon_framing *framing, const framing_axis *axis)
{
    const int last = SLOPES - 1;
    const double z = (axis->high[last] + axis->low[last]) / (2 * axis->slopes[last]);
    return z + (z - framing->farthest) * (axis->room / room_left(axis->room, framing->ink) - 1);
}

/* The x from which an eye at `z` sees as much room on one side as on the other. The two planes that
 * touch the model meet at the eye for one slope, found between the sampled ones. */
static double eye_side(const framing_axis *axis, double z)
{
    double gap_before = 0;
    double side_before = 0;
    for (int s = 0; s < SLOPES; s++) {
        const double gap = axis->high[s] + axis->low[s] - 2 * axis->slopes[s] * z;
        const double side = (axis->high[s] - axis->low[s]) / 2;
        if (gap <= 0) {
            return s == 0 ? side : side + (side_before - side) * gap / (gap - gap_before);
        }
        gap_before = gap;
        side_before = side;
    }
    return side_before;
}

/* Where the eye is, in view space about the pivot. */
typedef struct eye_place {
    double x, y, z;
    double ortho_height;
} eye_place;

/* `least` keeps the eye clear of a model that shows no extent, such as a line seen end on. */
static eye_place perspective_eye(const toon_framing *framing, double least)
{
    const double fit =
        fmax(eye_depth(framing, &framing->axes[0]), eye_depth(framing, &framing->axes[1]));
    const double z = fmax(fit, framing->nearest + least);
    return (eye_place){eye_side(&framing->axes[0], z), eye_side(&framing->axes[1], z), z, 0};
}

static eye_place orthographic_eye(const toon_framing *framing, double least, double size)
{
    double centre[2];
    double units_per_pixel = 0;
    for (int a = 0; a < 2; a++) {
        const framing_axis *axis = &framing->axes[a];
        const double half = (axis->high[0] + axis->low[0]) / 2;
        centre[a] = (axis->high[0] - axis->low[0]) / 2;
        units_per_pixel = fmax(units_per_pixel, half / room_left(axis->room, framing->ink));
    }
    const double height = fmax(units_per_pixel * framing->desc.height, least);
    return (eye_place){centre[0], centre[1], framing->nearest + 2 * size, height};
}

static toon_vec3 world_point(toon_vec3 pivot, view_basis basis, double x, double y, double z)
{
    return (toon_vec3){
        (float)(pivot.x + x * basis.right.x + y * basis.up.x + z * basis.back.x),
        (float)(pivot.y + x * basis.right.y + y * basis.up.y + z * basis.back.y),
        (float)(pivot.z + x * basis.right.z + y * basis.up.z + z * basis.back.z),
    };
}

/* The diagonal of the bounds. It is at least enough for floats to tell an eye from its target. */
static double scene_size(const toon_framing *framing)
{
    const toon_box box = framing->bounds;
    const double diagonal = toon_vec3_length(toon_vec3_sub(box.max, box.min));
    const double size = fmax(diagonal, 1e-5 * toon_vec3_length(box.max));
    return size > 1e-30 ? size : 1;
}

toon_camera toon_framing_camera(const toon_framing *framing, float turn)
{
    toon_framing filled = *framing;
    const toon_framing_desc *desc = &filled.desc;
    if (!isfinite(filled.nearest)) {
        toon_framing_add_point(&filled, desc->pivot, (toon_turns){0});
    }

    const double size = scene_size(&filled);
    const eye_place eye = desc->orthographic ? orthographic_eye(&filled, size / 1000, size)
                                             : perspective_eye(&filled, size / 100);
    const double middle = (filled.nearest + filled.farthest) / 2;
    const double distance = eye.z - middle;
    /* The planes leave room for the camera to orbit its target, and for what the crop left out. */
    const double near_plane = fmax(distance - 1.5 * size, (eye.z - filled.nearest) / 16);
    const view_basis basis = basis_at(desc, turn);
    return (toon_camera){
        .eye = world_point(desc->pivot, basis, eye.x, eye.y, eye.z),
        .target = world_point(desc->pivot, basis, eye.x, eye.y, middle),
        .up = fabsf(desc->pitch) > 89 ? basis.up : (toon_vec3){0, 1, 0},
        .fov_y = desc->fov_y,
        .ortho_height = (float)eye.ortho_height,
        .near_plane = (float)near_plane,
        .far_plane = (float)(distance + 1.5 * size),
    };
}
