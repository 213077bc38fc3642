#include "scene/blank.h"

#include "base/error.h"
#include "base/maths.h"
#include "pose/draw.h"
#include "scene/seen.h"

typedef struct inspection {
    toon_seen seen;
    const toon_camera *camera;
    toon_blank best; /* Of the draws so far. */
} inspection;

static bool is_culled(const inspection *in, const toon_draw *draw, size_t triangle)
{
    const toon_camera *camera = in->camera;
    const toon_vec3 origin = toon_seen_corner(&in->seen, draw->mesh, 3 * triangle);
    toon_vec3 edges[2];
    for (size_t k = 0; k < 2; k++) {
        const toon_vec3 end = toon_seen_corner(&in->seen, draw->mesh, 3 * triangle + 1 + k);
        edges[k] = toon_vec3_normalize(toon_vec3_sub(end, origin));
    }
    const toon_vec3 to_eye =
        toon_vec3_sub(camera->eye, camera->ortho_height > 0 ? camera->target : origin);
    const bool front = (toon_vec3_dot(toon_vec3_cross(edges[0], edges[1]), to_eye) > 0) !=
                       toon_mat4_mirrors(&draw->transform);
    return draw->material->cull == (front ? TOON_CULL_FRONT : TOON_CULL_BACK);
}

static toon_status inspect_draw(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node;
    inspection *in = context;
    if (in->best == TOON_NOT_BLANK) {
        return TOON_OK;
    }
    toon_blank blank = TOON_BLANK_CULLED;
    TOON_TRY(toon_seen_find(&in->seen, draw, err));
    for (size_t i = 0; i < draw->mesh->triangle_count && blank != TOON_NOT_BLANK; i++) {
        blank = in->seen.areas[i] > 0 && !is_culled(in, draw, i) ? TOON_NOT_BLANK : blank;
    }
    if (in->seen.area == 0) {
        toon_draw solid = *draw;
        solid.material = NULL;
        TOON_TRY(toon_seen_find(&in->seen, &solid, err));
        blank = in->seen.area > 0 ? TOON_BLANK_CLEAR : TOON_BLANK_NO_AREA;
    }
    in->best = blank > in->best ? blank : in->best;
    return TOON_OK;
}

toon_status toon_find_blank(const toon_object *object, const toon_camera *camera, toon_blank *out,
                            toon_error *err)
{
    const toon_model *model = object->model;
    const toon_blank empty = model->clip_count > 0 ? TOON_BLANK_ONLY_CLIPS : TOON_BLANK_EMPTY;
    inspection in = {
        .seen = {.allocator = model->allocator},
        .camera = camera,
        .best = model->info.triangle_count > 0 ? TOON_BLANK_HIDDEN : empty,
    };
    const toon_status status =
        toon_pose_visit(object->pose, &object->transform, NULL, inspect_draw, &in, err);
    toon_seen_release(&in.seen);
    *out = in.best;
    return status;
}
