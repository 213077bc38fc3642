/* Floor tiles. A tile is drawn among eight copies of itself, and cut out along the lines of the
 * map's grid, so its edge holds just what an endless floor would show there. */
#include "base/error.h"
#include "base/maths.h"
#include "mesh/deform.h"
#include "pose/draw.h"
#include "render/renderer.h"
#include "scene/scene.h"
#include "scene/specks.h"
#include "sequence/sheet.h"

#include <math.h>
#include <string.h>

/* The share of a side that counts as a tile's rim, and by which the two sides may differ. */
static const float RIM = 0.05f;

static toon_status visit_scene(const toon_scene *scene, const toon_camera *camera,
                               toon_draw_visitor *visitor, void *context, toon_error *err)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        const toon_object *object = &scene->entries[i].object;
        TOON_TRY(toon_pose_visit(object->pose, &object->transform, camera, visitor, context, err));
    }
    return TOON_OK;
}

/* The floor is at the top of the rim, whatever stands in the middle. */
static toon_status find_floor(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node, (void)err;
    toon_sheet_view *view = context;
    for (size_t i = 0; i < draw->mesh->vertex_count; i++) {
        toon_vec3 point;
        toon_draw_positions(draw, i, 1, &point);
        const toon_vec3 offset = toon_vec3_sub(point, view->origin);
        if (toon_max(fabsf(offset.x), fabsf(offset.z)) >= (0.5f - RIM) * view->tile_side) {
            view->origin.y = toon_max(view->origin.y, point.y);
        }
    }
    return TOON_OK;
}

static toon_status check_tile(const toon_sheet_job *job, toon_vec3 size, toon_error *err)
{
    const toon_sheet_desc *desc = job->desc;
    const toon_sheet_view *view = &job->view;
    const char *fault = NULL;
    if (view->width % 2 != 0 || view->height % 2 != 0 || view->height > view->width) {
        fault = "a tile's sides must be even, and it no taller than wide, such as 64x32";
    } else if (4 % desc->directions != 0 || !isfinite(desc->yaw)) {
        fault = "a tile turns by quarters, so it has 1, 2 or 4 directions, from a finite yaw";
    } else if (desc->pixels_per_unit != 0 || desc->fix_pivot) {
        fault = "a tile's size sets its scale and its pivot; give neither";
    } else if (!(size.x > 1e-20f && size.x < 1e20f && fabsf(size.x - size.z) <= RIM * size.x)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "a tile must be square along X and Z, but the model is %g by %g",
                         (double)size.x, (double)size.z);
    }
    return fault ? toon_fail(err, TOON_ERROR_ARGUMENT, "%s", fault) : TOON_OK;
}

toon_status toon_tile_fit(toon_sheet_job *job, toon_error *err)
{
    TOON_TRY(toon_sheet_pose(job, job->clips, 0, err));
    toon_box box = toon_box_empty();
    for (size_t i = 0; i < job->scene->entry_count; i++) {
        const toon_object *object = &job->scene->entries[i].object;
        TOON_TRY(toon_include_seen(&box, object->pose, &object->transform, INFINITY, err));
    }
    box = toon_box_is_empty(box) ? (toon_box){0} : box;
    const toon_vec3 size = toon_vec3_sub(box.max, box.min);
    TOON_TRY(check_tile(job, size, err));

    toon_sheet_view *view = &job->view;
    const bool diamond = view->height < view->width;
    const float side = view->tile_side = toon_min(size.x, size.z);
    const toon_vec3 round_about = {side, 0, side};
    view->yaw = 90 * floorf(job->desc->yaw / 90) + (diamond ? 45.0f : 0);
    view->pitch = (float)(asin((double)view->height / view->width) * 180 / TOON_PI);
    view->pivot_x = view->width / 2;
    view->pivot_y = view->height / 2;
    view->pixels_per_unit = (float)view->width / (diamond ? sqrtf(2) * side : side);
    view->depth_range = side + size.y;
    view->shadow_bounds.min = toon_vec3_sub(box.min, round_about);
    view->shadow_bounds.max = toon_vec3_add(box.max, round_about);
    view->origin = (toon_vec3){box.min.x + size.x / 2, box.min.y, box.min.z + size.z / 2};
    return visit_scene(job->scene, NULL, find_floor, view, err);
}

typedef struct paving {
    toon_renderer *renderer;
    float side;
} paving;

/* An outline would mark the joints, as would lines if the copies' ids differed. */
static toon_status pave(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node;
    const paving *floor = context;
    toon_material material = *draw->material;
    material.outline.width = (toon_control){0};
    for (int z = -1; z <= 1; z++) {
        for (int x = -1; x <= 1; x++) {
            toon_draw copy = *draw;
            copy.material = &material;
            copy.id = 1;
            copy.transform.m[12] += (float)x * floor->side;
            copy.transform.m[14] += (float)z * floor->side;
            TOON_TRY(toon_renderer_draw(floor->renderer, &copy, err));
        }
    }
    return TOON_OK;
}

toon_status toon_tile_draw(const toon_sheet_job *job, toon_renderer *renderer, toon_error *err)
{
    const toon_camera *camera = &toon_renderer_frame(renderer)->camera;
    return visit_scene(job->scene, camera, pave, &(paving){renderer, job->view.tile_side}, err);
}

/* A pixel belongs to the diamond that holds its centre. The ranges are open at one end, so one that
 * lies on an edge belongs to just one. */
void toon_tile_cut(const toon_target *drawn)
{
    const int width = drawn->width;
    const int height = drawn->height;
    const int edge = width * height;
    for (int y = 0; y < height && height < width; y++) {
        for (int x = 0; x < width; x++) {
            const int across = (2 * x + 1 - width) * height;
            const int down = (2 * y + 1 - height) * width;
            if (across + down < -edge || across + down >= edge || across - down < -edge ||
                across - down >= edge) {
                memset(&drawn->pixels[(size_t)y * drawn->stride + 4 * (size_t)x], 0, 4);
            }
        }
    }
}
