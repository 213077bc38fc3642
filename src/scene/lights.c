/* A file's lights are in physical units, and a toon picture has no exposure to set. So the one that
 * is brightest at the objects shines at full strength, and the others fill in, in proportion. */
#include "scene/lights.h"

#include "base/error.h"
#include "base/transform.h"
#include "pose/pose.h"

/* A light, whose colour is at first the linear light that it casts on the objects. */
static toon_light place_light(const toon_object *object, const toon_model_light *own, toon_box box)
{
    const toon_mat4 matrix =
        toon_mat4_multiply(&object->transform, &object->pose->matrices[own->node]);
    const toon_vec3 back = toon_vec3_normalize(toon_mat4_direction(&matrix, (toon_vec3){0, 0, 1}));
    toon_light light =
        own->distant ? toon_light_directional(back) : toon_light_point(toon_mat4_origin(&matrix));
    float share = toon_vec3_length(back) > 0 ? 1 : 0;
    if (!own->distant) {
        /* Lamps among the objects count as equally near. */
        const toon_vec3 half = toon_vec3_scale(toon_vec3_sub(box.max, box.min), 0.5f);
        const float radius = toon_max(toon_vec3_length(half), 1e-6f);
        const float away =
            toon_vec3_length(toon_vec3_sub(light.vector, toon_vec3_add(box.min, half)));
        const float distance = toon_max(away, radius);
        share = own->range > 0 && away - radius >= own->range ? 0 : 1 / (distance * distance);
        light.range = own->range;
    }
    light.color = (toon_rgb){own->power.x * share, own->power.y * share, own->power.z * share};
    return light;
}

static float strength(const toon_light *light)
{
    return toon_max(light->color.r, toon_max(light->color.g, light->color.b));
}

/* Keeps the strongest, in falling order. */
static void rank_light(toon_frame *frame, toon_light light)
{
    for (int i = 0; i < frame->light_count; i++) {
        if (strength(&light) > strength(&frame->lights[i])) {
            const toon_light weaker = frame->lights[i];
            frame->lights[i] = light;
            light = weaker;
        }
    }
    if (frame->light_count < TOON_MAX_LIGHTS) {
        frame->lights[frame->light_count++] = light;
    }
}

static void gather_lights(toon_scene *scene, const toon_object *object, toon_box box)
{
    for (size_t i = 0; i < object->model->light_count; i++) {
        const toon_model_light *own = &object->model->lights[i];
        const toon_light light = place_light(object, own, box);
        if (object->pose->shown[own->node] && strength(&light) > 0) {
            scene->model_lights.cones |= own->has_cone;
            scene->model_lights.too_many |= scene->frame.light_count == TOON_MAX_LIGHTS;
            rank_light(&scene->frame, light);
        }
    }
}

static void expose(toon_frame *frame, bool shadows)
{
    const float full = strength(&frame->lights[0]);
    for (int i = 0; i < frame->light_count; i++) {
        toon_light *light = &frame->lights[i];
        const toon_rgb cast = light->color;
        light->color = (toon_rgb){toon_srgb_encode(cast.r / full), toon_srgb_encode(cast.g / full),
                                  toon_srgb_encode(cast.b / full)};
        light->fill = i > 0;
        light->shadows = shadows && i == 0 && light->type == TOON_LIGHT_DIRECTIONAL;
    }
}

toon_status toon_scene_take_lights(toon_scene *scene, toon_error *err)
{
    toon_box box = toon_box_empty();
    for (size_t i = 0; i < scene->entry_count; i++) {
        const toon_object *object = &scene->entries[i].object;
        const toon_box own = toon_pose_bounds(object->pose, &object->transform);
        box = object->model->info.draw_count > 0 ? toon_box_union(box, own) : box;
    }
    const bool shadows = scene->frame.lights[0].shadows;
    scene->frame.light_count = 0;
    for (size_t i = 0; i < scene->entry_count; i++) {
        gather_lights(scene, &scene->entries[i].object, box);
    }
    if (scene->frame.light_count == 0) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "lights: no model has a light that shines on the objects; export it with "
                         "its punctual lights, or leave this key out");
    }
    expose(&scene->frame, shadows);
    return TOON_OK;
}
