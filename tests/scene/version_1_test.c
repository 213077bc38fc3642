/* What the files in version-1/ mean. These values are promised for good. */
#include "pose/pose.h"
#include "scene/fixture.h"

#include <math.h>

static void keys_left_out_have_their_defaults(void **state)
{
    (void)state;
    toon_scene *scene = load("defaults.json");
    const toon_frame *frame = toon_scene_frame(scene);
    assert_int_equal(toon_scene_width(scene), 1024);
    assert_int_equal(toon_scene_height(scene), 1024);
    assert_int_equal(frame->samples, 4);
    assert_int_equal(frame->supersample, 1);
    assert_int_equal(frame->color_space, TOON_COLOR_GAMMA);
    assert_int_equal(frame->view, TOON_VIEW_SHADED);
    assert_floats(frame->background, 0, 0, 0, 0);
    assert_floats(frame->ambient, 0, 0, 0);
    assert_floats(frame->lines.width, 0);
    assert_int_equal(frame->light_count, 1);
    assert_floats(frame->lights[0].color, 1, 1, 1);
    assert_floats(frame->camera.fov_y, 30);
    assert_floats(frame->camera.eye.x, 0);
    assert_floats(frame->camera.eye.y, 0);

    const toon_material *material = material_of(scene, 0, 0);
    assert_floats(material->base_color, 1, 1, 1, 1);
    assert_floats(material->sss_color, 1, 1, 1);
    assert_int_equal(material->banding.type, TOON_BANDING_SMOOTHSTEP);
    assert_floats(material->banding.min, 0);
    assert_floats(material->banding.max, 1);
    assert_int_equal(material->alpha, TOON_ALPHA_STORE);
    assert_floats(material->outline.width.value, 0);
}

static void top_level_keys_set_the_frame(void **state)
{
    (void)state;
    const toon_scene *scene = load("placed.json");
    const toon_frame *frame = toon_scene_frame(scene);
    assert_int_equal(toon_scene_width(scene), 96);
    assert_int_equal(toon_scene_height(scene), 64);
    assert_int_equal(frame->samples, 1);
    assert_int_equal(frame->supersample, 2);
    assert_int_equal(frame->color_space, TOON_COLOR_GAMMA);
    assert_int_equal(frame->view, TOON_VIEW_BAND);
    assert_floats(frame->background, 0.2f, 0.4f, 0.6f, 128.0f / 255);
    assert_floats(frame->ambient, 0.125f, 0.25f, 0.375f);
    assert_floats(frame->lines.width, 1.5f);
    assert_floats(frame->lines.color, 1, 0, 0, 0.5f);
    assert_floats(frame->lines.crease_angle, 25);
}

static void a_camera_with_an_eye_and_the_lights_are_as_given(void **state)
{
    (void)state;
    const toon_frame *frame = toon_scene_frame(load("placed.json"));
    assert_floats(frame->camera.eye, 1, 2, 8);
    assert_floats(frame->camera.target, 0, 1, 0);
    assert_floats(frame->camera.up, 0.25f, 1, 0);
    assert_floats(frame->camera.fov_y, 40);
    assert_floats(frame->camera.ortho_height, 0);
    assert_floats(frame->camera.near_plane, 0.5f);
    assert_floats(frame->camera.far_plane, 50);

    const toon_light *sun = &frame->lights[0];
    const toon_light *lamp = &frame->lights[1];
    assert_int_equal(frame->light_count, 2);
    assert_int_equal(sun->type, TOON_LIGHT_DIRECTIONAL);
    assert_floats(sun->vector, 1, 2, 3);
    assert_floats(sun->color, 1, 1, 0);
    assert_true(sun->shadows && sun->follows_camera && !sun->fill);
    assert_int_equal(lamp->type, TOON_LIGHT_POINT);
    assert_floats(lamp->vector, 4, 5, 6);
    assert_floats(lamp->color, 1, 1, 1);
    assert_floats(lamp->range, 20);
    assert_true(!lamp->shadows && !lamp->follows_camera && lamp->fill);
}

static void objects_are_placed_and_posed(void **state)
{
    (void)state;
    toon_scene *scene = load("placed.json");
    assert_int_equal(toon_scene_object_count(scene), 3);

    /* Sides of (2, 1, 0.5) are (2, 0.5, 1) after the turn about X, then (1, 0.5, 2). */
    const toon_box cube = bounds_of(scene, 0);
    assert_floats(cube.min, 0.5f, 1.75f, 2);
    assert_floats(cube.max, 1.5f, 2.25f, 4);

    /* Without both sleeves and the hat, and half a unit along. */
    const toon_box slid = bounds_of(scene, 1);
    assert_floats(slid.min, 0.25f, 0, -0.25f);
    assert_floats(slid.max, 0.75f, 2, 0.25f);
    assert_floats(toon_scene_object(scene, 1)->pose->set_expressions[0], 0.75f);

    /* The left arm stands upright, and so adds only half its thickness to the shoulder. */
    const toon_box waving = bounds_of(scene, 2);
    assert_floats(waving.min, 2 * -0.75f, 0, 2 * -0.25f);
    assert_floats(waving.max, 2 * 0.3125f, 2 * 2.25f, 2 * 0.25f);
    assert_ptr_equal(toon_scene_object(scene, 1)->model, toon_scene_object(scene, 2)->model);
}

static void a_camera_without_an_eye_frames_the_objects(void **state)
{
    (void)state;
    toon_scene *scene = load("framed.json");
    const toon_frame *frame = toon_scene_frame(scene);
    const toon_camera *camera = &frame->camera;
    assert_near((camera->eye.y - camera->target.y) / (camera->eye.x - camera->target.x),
                1 / sqrt(3), 1e-5);
    assert_floats(camera->eye.z, camera->target.z);
    assert_floats(camera->ortho_height, 3);
    assert_int_equal(frame->color_space, TOON_COLOR_LINEAR);

    toon_framing_desc desc;
    assert_true(toon_scene_describe_framing(scene, &desc));
    assert_int_equal(desc.crop, TOON_CROP_BUST);
    assert_floats(desc.margin, 5);
    assert_true(bounds_of(scene, 0).max.x < 0.6f); /* The T-pose reaches 0.75. */

    assert_int_equal(material_of(scene, 0, 0)->pattern.type, TOON_PATTERN_DOTS);
    assert_floats(material_of(scene, 0, 0)->outline.width.value, 0);
    assert_floats(frame->lines.width, 0);
}

static void a_model_lends_its_camera(void **state)
{
    (void)state;
    const toon_camera *camera = &toon_scene_frame(load("borrowed.json"))->camera;
    assert_floats(camera->eye, 1, 1, 6);
    assert_floats(camera->fov_y, 28.64789f); /* Half a radian. */
    assert_floats(camera->near_plane, 1);
    assert_floats(camera->far_plane, 20);
}

static void maps_and_controls_are_read(void **state)
{
    (void)state;
    const toon_material *m = material_of(load("materials.json"), 0, 0);
    const toon_map *base = &m->base_map;
    assert_true(base->texture && m->sss_map.texture && base->texture != m->sss_map.texture);
    assert_true(base->magnify == TOON_FILTER_LINEAR && base->minify == TOON_FILTER_LINEAR);
    assert_int_equal(base->mip, TOON_MIP_FILTER_NEAREST);
    assert_true(base->wrap_u == TOON_WRAP_CLAMP && base->wrap_v == TOON_WRAP_MIRROR);
    assert_int_equal(base->uv_set, 1);
    assert_floats(base->offset, 0.25f, 0.5f);
    assert_floats(base->scale, 2, 3);
    assert_floats(base->rotation, 45);
    assert_int_equal(m->sss_map.magnify, TOON_FILTER_NEAREST);
    assert_int_equal(m->sss_map.minify, TOON_FILTER_LINEAR);
    assert_int_equal(m->sss_map.mip, TOON_MIP_FILTER_OFF);

    assert_true(m->bias.source == TOON_CONTROL_MAP && m->bias.channel == TOON_CHANNEL_B);
    assert_int_equal(m->bias.map.uv_set, 1);
    assert_floats(m->bias.scale, 0.5f);
    assert_floats(m->bias.value, -0.25f);
    assert_int_equal(m->line_mask.source, TOON_CONTROL_VERTEX_COLOR);
    assert_int_equal(m->line_mask.channel, TOON_CHANNEL_G);
    assert_floats(m->line_mask.value, 0);
}

static void the_core_of_a_material_is_read(void **state)
{
    (void)state;
    toon_scene *scene = load("materials.json");
    const toon_material *m = material_of(scene, 0, 0);
    assert_floats(m->base_color, 1, 0.5f, 0.25f, 0.75f);
    assert_floats(m->sss_color, 0.2f, 0.4f, 0.6f);
    assert_floats(m->uv_scale, 2, 4);
    assert_floats(m->uv_offset, 0.5f, 0.125f);
    assert_int_equal(m->banding.type, TOON_BANDING_LINEARSTEP);
    assert_floats(m->banding.min, 0.25f);
    assert_floats(m->banding.max, 0.5f);
    assert_int_equal(m->half_lambert, TOON_HALF_LAMBERT_SQUARED);
    assert_int_equal(m->alpha, TOON_ALPHA_MASK);
    assert_floats(m->alpha_cutoff, 0.25f);
    assert_true(m->antialias && !m->normalize && !m->tint_by_vertex_color);
    assert_true(!m->cast_shadows && !m->receive_shadows);

    /* `materials` wins over `material`. */
    assert_int_equal(m->order, -2);
    assert_int_equal(m->cull, TOON_CULL_FRONT);
    assert_int_equal(material_of(scene, 0, 1)->cull, TOON_CULL_NONE);
}

static void the_parts_of_a_material_are_read(void **state)
{
    (void)state;
    const toon_material *m = material_of(load("materials.json"), 0, 1);
    assert_true(m->banding.type == TOON_BANDING_GRADIENT_RAMP && m->banding.ramp.texture);
    assert_floats(m->banding.row.value, 0.25f);
    assert_floats(m->second_shade.color, 0.5f, 0.5f, 0.75f);
    assert_floats(m->second_shade.min, 0.25f);
    assert_floats(m->second_shade.max, 0.375f);
    assert_floats(m->specular.color, 0.25f, 0.25f, 0.25f);
    assert_floats(m->specular.size.value, 0.125f);
    assert_floats(m->specular.strength.value, 0.5f);
    assert_floats(m->specular.softness, 0.0625f);
    assert_floats(m->rim.color, 0, 0, 0.5f);
    assert_floats(m->rim.power, 2);
    assert_floats(m->rim.lift, 0.125f);
    assert_int_equal(m->rim.banding.type, TOON_BANDING_STEP);
    assert_floats(m->rim.banding.threshold, 0.5f);
    assert_floats(m->rim.light_mix, 0.75f);
    assert_floats(m->matcap.color, 0.125f, 0, 0);
    assert_floats(m->emission.color, 0, 0.125f, 0);
    assert_floats(m->normal_map.scale, 0.5f);
    assert_int_equal(m->pattern.type, TOON_PATTERN_LINES);
    assert_floats(m->pattern.size, 5);
    assert_floats(m->pattern.angle, 30);
    assert_floats(m->outline.width.value, 0.03125f);
    assert_true(m->outline.units == TOON_OUTLINE_WORLD && m->outline.vertex_normals);
    assert_floats(m->outline.color, 0.5f, 0, 0);
    assert_floats(m->outline.light_mix, 0.5f);
    assert_floats(m->uv_animation.scroll, 1, 2);
    assert_floats(m->uv_animation.rotation, 90);
    assert_floats(m->uv_animation.mask.value, 0.5f);

    /* One file is one texture for colour, and another for data, whose mips differ. */
    assert_true(m->rim.map.texture && m->rim.map.texture == m->matcap.map.texture);
    assert_true(m->emission.map.texture && m->emission.map.texture != m->rim.map.texture);
    assert_true(m->normal_map.map.texture && m->normal_map.map.texture != m->rim.map.texture);
}

static void a_material_is_found_by_its_index(void **state)
{
    (void)state;
    const toon_material *m = material_of(load("materials.json"), 0, 2);
    assert_true(m->banding.type == TOON_BANDING_RAMP && m->banding.ramp.texture);
    assert_int_equal(m->banding.ramp.magnify, TOON_FILTER_NEAREST);
    assert_int_equal(m->banding.ramp.wrap_u, TOON_WRAP_REPEAT);
    assert_non_null(m->face.map.texture);
    assert_floats(m->face.forward, 1, 0, 0);
    assert_floats(m->face.up, 0, 0, 1);
    assert_floats(m->face.softness, 0.25f);
    assert_string_equal(m->face.bone, "head");
    assert_true(m->unlit && m->depth_write && m->alpha == TOON_ALPHA_BLEND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(keys_left_out_have_their_defaults),
        scene_test(top_level_keys_set_the_frame),
        scene_test(a_camera_with_an_eye_and_the_lights_are_as_given),
        scene_test(objects_are_placed_and_posed),
        scene_test(a_camera_without_an_eye_frames_the_objects),
        scene_test(a_model_lends_its_camera),
        scene_test(maps_and_controls_are_read),
        scene_test(the_core_of_a_material_is_read),
        scene_test(the_parts_of_a_material_are_read),
        scene_test(a_material_is_found_by_its_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
