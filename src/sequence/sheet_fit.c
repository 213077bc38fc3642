/* The scale and the pivot that a scene's cells share, and the cameras that follow from them. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "pose/state.h"
#include "scene/framing.h"
#include "scene/ground.h"
#include "scene/scene.h"
#include "scene/turn.h"
#include "sequence/sheet.h"

#include <math.h>

/* An edge may lie this far inside a border pixel, which is still short of its first sample. */
static const double SLACK = 1.0 / 32;

/* Along a cell's rows, or down its columns. */
typedef struct span {
    double low, high; /* World units from the pivot. */
    double pixels;    /* The cell's. */
    double border;    /* Pixels that the model leaves free at each end. */
    bool fixed;       /* The pivot is given, ... */
    double pivot;     /* ... and is this. */
} span;

/* Unless it is given, the pivot centres the model, on the nearest corner of a pixel. */
static double pivot_at(span axis, double scale)
{
    return axis.fixed ? axis.pivot : round((axis.pixels - scale * (axis.low + axis.high)) / 2);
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

/* The least that fit the model in. */
static double units_per_pixel(span axis)
{
    if (!axis.fixed) {
        return (axis.high - axis.low) / room_in(axis);
    }
    return fmax(-axis.low / fmax(axis.pivot - axis.border, SLACK / 2),
                axis.high / fmax(axis.pixels - axis.pivot - axis.border, SLACK / 2));
}

static double pixels_needed(span axis, double scale)
{
    return ceil(scale * (axis.high - axis.low) + axis.pixels - room_in(axis));
}

static toon_status check_room(span x, span y, toon_error *err)
{
    if (room_in(x) <= 0 || room_in(y) <= 0) {
        return toon_fail(
            err, TOON_ERROR_ARGUMENT,
            "a cell of %.0fx%.0f pixels has no room inside its border and the outline; "
            "make each side more than %.0f",
            x.pixels, y.pixels, floor(x.pixels - room_in(x)));
    }
    if (!fits(x, 0) || !fits(y, 0)) {
        return toon_fail(
            err, TOON_ERROR_ARGUMENT,
            "the pivot %.0f,%.0f leaves no room for the border and the outline; keep it "
            "%.0f pixels or more inside the cell of %.0fx%.0f",
            x.pivot, y.pivot, ceil(x.border - SLACK), x.pixels, y.pixels);
    }
    return TOON_OK;
}

static toon_status refuse_scale(span x, span y, double scale, double largest, toon_error *err)
{
    if (!x.fixed) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "%g pixels per unit would crop a cell of %.0fx%.0f; use a cell of "
                         "%.0fx%.0f, or at most %.4g pixels per unit",
                         scale, x.pixels, y.pixels, pixels_needed(x, scale),
                         pixels_needed(y, scale), largest * 0.9995);
    }
    const double left = fmax(x.pivot, ceil(x.border - scale * x.low));
    const double top = fmax(y.pivot, ceil(y.border - scale * y.low));
    return toon_fail(
        err, TOON_ERROR_ARGUMENT,
        "%g pixels per unit would crop a cell of %.0fx%.0f; use a cell of %.0fx%.0f, "
        "with the pivot %.0f,%.0f, or at most %.4g pixels per unit",
        scale, x.pixels, y.pixels, fmax(x.pixels, ceil(left + scale * x.high + x.border)),
        fmax(y.pixels, ceil(top + scale * y.high + y.border)), left, top, largest * 0.9995);
}

/* `box` is in view space about the origin, and `ink` adds pixels on every side. */
static toon_status fit_box(const toon_sheet_desc *desc, toon_box box, float ink,
                           toon_sheet_view *view, toon_error *err)
{
    box = toon_box_include(box, (toon_vec3){0, 0, 0});
    const double border = 1.0 + ink;
    const span x = {box.min.x, box.max.x, view->width, border, desc->fix_pivot, desc->pivot_x};
    const span y = {-box.max.y, -box.min.y, view->height, border, desc->fix_pivot, desc->pivot_y};
    TOON_TRY(check_room(x, y, err));
    const double least = fmax(units_per_pixel(x), units_per_pixel(y));
    const double largest = least > 1e-30 ? 1 / least : 1;
    const double scale = view->pixels_per_unit != 0 ? view->pixels_per_unit : largest;
    if (!fits(x, scale) || !fits(y, scale)) {
        return refuse_scale(x, y, scale, largest, err);
    }
    view->pixels_per_unit = (float)scale;
    view->pivot_x = (int)pivot_at(x, scale);
    view->pivot_y = (int)pivot_at(y, scale);
    view->depth_range = (float)(toon_max(box.max.z, -box.min.z) + border / scale);
    return TOON_OK;
}

float toon_sheet_turn(const toon_sheet_desc *desc, int direction)
{
    return (float)(360.0 * direction / desc->directions);
}

static toon_status measure(const toon_sheet_job *job, toon_framing *framing, toon_error *err)
{
    float turns[TOON_MAX_DIRECTIONS];
    for (int i = 0; i < job->desc->directions; i++) {
        turns[i] = toon_sheet_turn(job->desc, i);
    }
    const size_t count = (size_t)job->desc->directions;
    toon_frame lit = *toon_scene_frame(job->scene);
    toon_turn_lights(&lit, (toon_axis){.direction = {0, 1, 0}}, job->view.yaw);
    for (const toon_sheet_clip *clip = job->clips; clip < job->clips + job->clip_count; clip++) {
        for (int frame = 0; frame < clip->frame_count; frame++) {
            TOON_TRY(toon_sheet_pose(job, clip, frame, err));
            TOON_TRY(toon_framing_add_objects(framing, job->scene, turns, count, err));
            TOON_TRY(toon_ground_frame(job->scene, &lit, framing, (toon_turns){turns, count}, err));
        }
    }
    return TOON_OK;
}

static toon_status fit_shown(toon_sheet_job *job, toon_error *err)
{
    toon_sheet_view *view = &job->view;
    view->yaw = job->desc->yaw;
    view->pitch = job->desc->pitch;
    view->pixels_per_unit = job->desc->pixels_per_unit;
    const toon_framing_desc desc = {
        .width = view->width,
        .height = view->height,
        .yaw = view->yaw,
        .pitch = view->pitch,
        .orthographic = true,
        .cancel = job->desc->cancel,
        .allocator = job->desc->allocator,
    };
    toon_framing *framing = NULL;
    TOON_TRY(toon_framing_create(&desc, &framing, err));
    const toon_status status = measure(job, framing, err);
    float ink = 0;
    const toon_box box = toon_framing_extent(framing, &ink);
    view->shadow_bounds = toon_framing_bounds(framing);
    toon_framing_destroy(framing);
    TOON_TRY(status);

    ink += toon_scene_frame(job->scene)->lines.width;
    const float ortho_height = job->scene->camera.lens.ortho_height;
    if (view->pixels_per_unit != 0 || ortho_height == 0) {
        return fit_box(job->desc, box, ink, view, err);
    }
    view->pixels_per_unit = (float)view->height / ortho_height;
    return toon_error_at(err, fit_box(job->desc, box, ink, view, err), "camera.ortho_height");
}

/* Exchanges each node's `hidden` with the next of `flags`. Says whether any was hidden. */
static bool swap_hidden(const toon_scene *scene, bool *flags)
{
    bool any = false;
    for (size_t i = 0; i < scene->entry_count; i++) {
        toon_pose *pose = scene->entries[i].object.pose;
        for (size_t node = 0; node < pose->model->node_count; node++, flags++) {
            const bool hidden = pose->hidden[node];
            toon_pose_set_hidden(pose, node, *flags);
            *flags = hidden;
            any = any || hidden;
        }
    }
    return any;
}

/* With room for what is hidden, a character's sheets line up whatever each leaves out. What would
 * halve the figure is a backdrop, and gets none. */
static toon_status fit_hidden(toon_sheet_job *job, toon_error *err)
{
    size_t count = 0;
    for (size_t i = 0; i < job->scene->entry_count; i++) {
        count += job->scene->entries[i].object.model->node_count;
    }
    bool *flags = NULL;
    if (!TOON_ARENA_ARRAY(&job->scratch, flags, count)) {
        return toon_fail_memory(err);
    }
    const toon_sheet_view shown = job->view;
    toon_error fault = {0};
    const toon_status status = swap_hidden(job->scene, flags) ? fit_shown(job, &fault) : TOON_OK;
    swap_hidden(job->scene, flags);
    if (status != TOON_OK && status != TOON_ERROR_ARGUMENT) {
        return toon_fail(err, status, "%s", fault.message);
    }
    if (status != TOON_OK || 2 * job->view.pixels_per_unit < shown.pixels_per_unit) {
        job->view = shown;
    }
    return TOON_OK;
}

toon_status toon_sheet_fit(toon_sheet_job *job, toon_error *err)
{
    TOON_TRY(fit_shown(job, err));
    return job->scene->fit_hidden ? fit_hidden(job, err) : TOON_OK;
}

/* Far enough from the target for floats to keep the angle, however flat the model is. */
float toon_sheet_distance(const toon_sheet_view *view)
{
    return view->depth_range + (float)(view->width + view->height) / view->pixels_per_unit;
}

toon_camera toon_sheet_camera(const toon_sheet_view *view, float yaw)
{
    const toon_mat4 turn =
        toon_mat4_compose(view->origin, (toon_vec3){-view->pitch, yaw, 0}, (toon_vec3){1, 1, 1});
    const float x = ((float)view->width / 2 - (float)view->pivot_x) / view->pixels_per_unit;
    const float y = ((float)view->pivot_y - (float)view->height / 2) / view->pixels_per_unit;
    const float distance = toon_sheet_distance(view);
    return (toon_camera){
        .eye = toon_mat4_point(&turn, (toon_vec3){x, y, distance}),
        .target = toon_mat4_point(&turn, (toon_vec3){x, y, 0}),
        .up = toon_mat4_direction(&turn, (toon_vec3){0, 1, 0}),
        .ortho_height = (float)view->height / view->pixels_per_unit,
        .near_plane = (distance - view->depth_range) / 2,
        .far_plane = 2 * distance,
    };
}
