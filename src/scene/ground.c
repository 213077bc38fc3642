#include "scene/ground.h"

#include "base/error.h"
#include "base/transform.h"
#include "pose/draw.h"
#include "render/renderer.h"
#include "scene/scene.h"
#include "scene/specks.h"
#include "scene/turn.h"

#include <math.h>

enum {
    DISC_SIDES = 64,
    LEAST_PITCH = 12, /* An orthographic view sees the floor from at least this high. */
};

static toon_status create_disc(toon_scene *scene, toon_error *err)
{
    toon_vec3 rim[DISC_SIDES];
    uint32_t fan[DISC_SIDES][3];
    for (uint32_t i = 0; i < DISC_SIDES; i++) {
        const double angle = 360.0 * i / DISC_SIDES;
        rim[i] = (toon_vec3){toon_sin_degrees(angle), 0, toon_cos_degrees(angle)};
        memcpy(fan[i], (uint32_t[]){0, i + 1, i + 2}, sizeof fan[i]);
    }
    const toon_mesh_desc desc = {.vertex_count = DISC_SIDES,
                                 .positions = &rim[0].x,
                                 .indices = fan[0],
                                 .index_count = (size_t)3 * (DISC_SIDES - 2),
                                 .allocator = scene->allocator};
    return toon_mesh_create(&desc, &scene->ground.disc, err);
}

static size_t find_carrier(const toon_model *model)
{
    size_t carrier = model->bones[TOON_BONE_HIPS];
    for (size_t i = model->node_count; carrier == TOON_NO_INDEX && i > 0; i--) {
        const size_t node = model->node_order[i - 1];
        carrier = model->nodes[node].carries_body ? node : carrier;
    }
    return carrier;
}

static toon_mat4 carrier_matrix(const toon_object *object, size_t carrier)
{
    const toon_mat4 node = carrier == TOON_NO_INDEX ? toon_mat4_identity()
                                                    : toon_pose_node_matrix(object->pose, carrier);
    return toon_mat4_multiply(&object->transform, &node);
}

/* Arms held out and hats are left out of it. A humanoid stands under its hips. */
toon_status toon_find_footing(const toon_object *object, toon_footing *out, toon_error *err)
{
    *out = (toon_footing){.carrier = find_carrier(object->model)};
    toon_box whole = toon_box_empty();
    TOON_TRY(toon_include_seen(&whole, object->pose, &object->transform, INFINITY, err));
    if (toon_box_is_empty(whole)) {
        return TOON_OK;
    }
    const float height = whole.max.y - whole.min.y;
    toon_box low = toon_box_empty();
    TOON_TRY(toon_include_seen(&low, object->pose, &object->transform, whole.min.y + 0.25f * height,
                               err));
    const toon_vec3 size = toon_vec3_sub(low.max, low.min);
    out->lowest = whole.min.y;
    out->radius = toon_max(0.58f * sqrtf(size.x) * sqrtf(size.z), height / 5);
    if (object->model->body.whole) {
        out->radius = toon_min(out->radius, height / 3);
        return TOON_OK;
    }
    const toon_mat4 carried = carrier_matrix(object, out->carrier);
    const toon_vec3 middle = toon_vec3_add(low.min, toon_vec3_scale(size, 0.5f));
    (void)toon_mat4_undo_direction(&carried, toon_vec3_sub(middle, toon_mat4_origin(&carried)),
                                   &out->centre);
    return TOON_OK;
}

toon_status toon_ground_settle(toon_scene *scene, toon_error *err)
{
    toon_ground *ground = &scene->ground;
    if (!ground->shown) {
        return TOON_OK;
    }
    ground->level = INFINITY;
    for (const toon_scene_entry *entry = scene->entries;
         entry < scene->entries + scene->entry_count; entry++) {
        if (entry->footing.radius > 0) {
            ground->level = toon_min(entry->footing.lowest, ground->level);
        }
    }
    return isfinite(ground->level) ? create_disc(scene, err) : TOON_OK;
}

/* How the floor and its shadows lie in one frame. */
typedef struct floor_view {
    toon_vec3 lean;  /* How far a shadow is thrown for each unit of height. */
    toon_vec3 slope; /* How far the floor falls for each unit along x and z. */
} floor_view;

/* A long shadow would leave the model small, most of all in a tall picture. With no distant light,
 * it falls straight down. */
static floor_view view_floor(const toon_scene *scene, toon_frame frame)
{
    const float aspect = toon_min((float)scene->size[0] / (float)scene->size[1], 1);
    const float longest_lean = 0.4f * aspect * aspect;
    floor_view view = {0};
    toon_pin_lights(&frame);
    for (int i = frame.light_count - 1; i >= 0; i--) {
        if (frame.lights[i].type == TOON_LIGHT_DIRECTIONAL) {
            const toon_vec3 to = toon_vec3_normalize(frame.lights[i].vector);
            const toon_vec3 away = {-to.x, 0, -to.z};
            const float up = toon_max(to.y, toon_vec3_length(away) / longest_lean);
            view.lean = toon_vec3_scale(away, up > 0 ? 1 / up : 0);
        }
    }
    /* A level floor would be a line in a side view, so it tips toward the eye, as on a stage. */
    const toon_vec3 back =
        toon_vec3_normalize(toon_vec3_sub(frame.camera.eye, frame.camera.target));
    if (frame.camera.ortho_height > 0 && back.y > -0.01f) {
        view.slope = toon_vec3_scale(back, toon_max(toon_sin_degrees(LEAST_PITCH) - back.y, 0));
    }
    return view;
}

/* Takes the world onto the floor, which passes through `foot`. */
static toon_mat4 flattening(floor_view view, toon_vec3 foot)
{
    const toon_vec3 lean = view.lean;
    const toon_vec3 slope = view.slope;
    const toon_mat4 thrown = {
        {1, 0, 0, 0, lean.x, 0, lean.z, 0, 0, 0, 1, 0, -lean.x * foot.y, 0, -lean.z * foot.y, 1}};
    const float level = foot.y + slope.x * foot.x + slope.z * foot.z;
    const toon_mat4 tipped = {{1, -slope.x, 0, 0, 0, 0, 0, 0, 0, -slope.z, 1, 0, 0, level, 0, 1}};
    return toon_mat4_multiply(&tipped, &thrown);
}

static toon_status visit_shadow(const toon_scene *scene, const toon_scene_entry *entry,
                                floor_view view, toon_framing *framing, toon_draw_visitor *visitor,
                                void *context, toon_error *err)
{
    const toon_object *object = &entry->object;
    const toon_mat4 carried = carrier_matrix(object, entry->footing.carrier);
    toon_vec3 foot = toon_mat4_point(&carried, entry->footing.centre);
    foot.y = scene->ground.level;
    const toon_mat4 flatten = flattening(view, foot);
    if (!scene->ground.blob) {
        const toon_mat4 transform = toon_mat4_multiply(&flatten, &object->transform);
        return toon_framing_visit(framing, object->pose, &transform, visitor, context, err);
    }
    const float radius = entry->footing.radius;
    const toon_mat4 placed =
        toon_mat4_compose(foot, (toon_vec3){0}, (toon_vec3){radius, 1, radius});
    const toon_material plain = toon_material_default();
    const toon_draw disc = {.mesh = scene->ground.disc,
                            .material = &plain,
                            .transform = toon_mat4_multiply(&flatten, &placed)};
    return visitor(context, &disc, TOON_NO_INDEX, err);
}

static toon_status visit_shadows(const toon_scene *scene, const toon_frame *frame,
                                 toon_framing *framing, toon_draw_visitor *visitor, void *context,
                                 toon_error *err)
{
    const floor_view view = view_floor(scene, *frame);
    for (size_t i = 0; i < scene->entry_count; i++) {
        TOON_TRY(visit_shadow(scene, &scene->entries[i], view, framing, visitor, context, err));
    }
    return TOON_OK;
}

typedef struct painter {
    toon_renderer *renderer;
    toon_rgba color;
} painter;

static toon_status paint(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node;
    const painter *with = context;
    return draw->material->cast_shadows
               ? toon_renderer_draw_behind(with->renderer, draw, with->color, err)
               : TOON_OK;
}

toon_status toon_ground_draw(const toon_scene *scene, toon_renderer *renderer, toon_error *err)
{
    const toon_frame *frame = toon_renderer_frame(renderer);
    painter with = {renderer, scene->ground.color};
    return scene->ground.disc && frame ? visit_shadows(scene, frame, NULL, paint, &with, err)
                                       : TOON_OK;
}

typedef struct fitter {
    toon_framing *framing;
    float turn;
} fitter;

static toon_status fit(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node;
    const fitter *to = context;
    if (draw->material->cast_shadows) {
        TOON_TRY(toon_framing_add_filtered(to->framing, draw, NULL, NULL,
                                           (toon_turns){&to->turn, 1}, err));
    }
    return toon_check_cancel(&toon_framing_settings(to->framing)->cancel, err);
}

toon_status toon_ground_frame(const toon_scene *scene, const toon_frame *lit, toon_framing *framing,
                              toon_turns turns, toon_error *err)
{
    const toon_framing_desc *desc = toon_framing_settings(framing);
    const toon_axis upright = {.direction = {0, 1, 0}};
    const bool wanted = scene->ground.disc && desc->crop == TOON_CROP_FULL;
    for (size_t i = 0; wanted && (i < turns.count || i == 0); i++) {
        fitter to = {framing, turns.count ? turns.degrees[i] : 0};
        toon_frame frame = *lit;
        const toon_mat4 turn =
            toon_mat4_compose((toon_vec3){0}, (toon_vec3){-desc->pitch, desc->yaw + to.turn, 0},
                              (toon_vec3){1, 1, 1});
        frame.camera = (toon_camera){.eye = toon_vec3_load(&turn.m[8]),
                                     .up = toon_vec3_load(&turn.m[4]),
                                     .ortho_height = desc->orthographic};
        toon_turn_lights(&frame, upright, to.turn);
        TOON_TRY(visit_shadows(scene, &frame, framing, fit, &to, err));
    }
    return TOON_OK;
}
