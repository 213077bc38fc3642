/* The model, the style, the file and the settings, each laid over the one before. */
#include "scene/fixture.h"

static void a_derived_shadow_follows_the_base(void **state)
{
    (void)state;
    const toon_rgb tint = material_of(load(FIGURE("'scale': 1")), 0, 0)->sss_color;
    assert_true(tint.r < tint.b && tint.b < 1);
    const toon_material *m = material_of(
        load(FIGURE("'material': {'base_map': 'tones.png', 'base_color': [1, 0.5, 0.25]}")), 0, 0);
    assert_ptr_equal(m->sss_map.texture, m->base_map.texture);
    assert_floats(m->sss_color, tint.r, tint.g * 0.5f, tint.b * 0.25f);
}

static void an_sss_map_resets_only_a_tint_that_nobody_gave(void **state)
{
    (void)state;
    toon_scene *scene = load(FIGURE("'material': {'sss_map': 'tones.png'}"));
    assert_floats(material_of(scene, 0, 0)->sss_color, 1, 1, 1);
    scene = load(FIGURE("'material': {'sss_color': [0, 1, 0]}"),
                 "material.sss_map=" FIXTURES "tones.png");
    assert_floats(material_of(scene, 0, 0)->sss_color, 0, 1, 0);
}

static void the_default_and_mtoon_shadows_stay_as_they_are(void **state)
{
    (void)state;
    const toon_material *plain = material_of(
        load(CUBE("'material': {'base_map': 'tiles.png', 'base_color': [1, 0, 0]}")), 0, 0);
    assert_null(plain->sss_map.texture);
    assert_floats(plain->sss_color, 1, 1, 1);

    const toon_rgb shade = material_of(load("figure.gltf", "style=none"), 0, 2)->sss_color;
    const toon_material *felt = material_of(load("figure.gltf", "material.base_color=#f00"), 0, 2);
    assert_floats(felt->sss_color, shade.r, shade.g, shade.b);
}

static void a_part_that_is_named_turns_on(void **state)
{
    (void)state;
    const toon_material *m = material_of(
        load(CUBE("'material': {'specular': {}, 'emission': true, 'rim': {}, 'outline': {}}")), 0,
        0);
    assert_floats(m->specular.color, 1, 1, 1);
    assert_floats(m->specular.size.value, 0.02f);
    assert_floats(m->emission.color, 1, 1, 1);
    assert_floats(m->rim.color, 0, 0, 0);
    assert_floats(m->outline.width.value, 2);
}

static void a_key_changes_no_other_key_of_the_style(void **state)
{
    (void)state;
    const toon_material *styled = material_of(load("cube.obj"), 0, 0);
    const toon_material *m = material_of(load("cube.obj", "material.outline.color=ff0000"), 0, 0);
    assert_floats(m->outline.color, 1, 0, 0);
    assert_floats(m->outline.width.value, styled->outline.width.value);
    assert_floats(m->banding.min, styled->banding.min);
}

static void a_width_is_in_pixels_until_the_scene_says_otherwise(void **state)
{
    (void)state;
    const char *avatar = write_file(
        "./inked.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
        "\"nodes\": [{\"mesh\": 0}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": "
        "0}]}]," TRIANGLE_ACCESSOR ","
        "\"materials\": [{\"extensions\": {\"VRMC_materials_mtoon\": "
        "{\"outlineWidthMode\": \"worldCoordinates\", \"outlineWidthFactor\": 0.01}}}]}");
    const toon_outline *own =
        &material_of(load(avatar, "material.outline.color=#f00"), 0, 0)->outline;
    assert_int_equal(own->units, TOON_OUTLINE_WORLD);
    toon_scene *scene = load(avatar, "material.outline.width=2");
    assert_int_equal(material_of(scene, 0, 0)->outline.units, TOON_OUTLINE_PIXELS);
    scene = load(avatar, "material.outline.units=height", "material.outline.width=0.01");
    assert_int_equal(material_of(scene, 0, 0)->outline.units, TOON_OUTLINE_HEIGHT);
}

static void banding_has_short_forms_and_implied_types(void **state)
{
    (void)state;
    const toon_banding *b =
        &material_of(load("cube.obj", "material.banding=step:0.7"), 0, 0)->banding;
    assert_int_equal(b->type, TOON_BANDING_STEP);
    assert_floats(b->threshold, 0.7f);

    b = &material_of(load("cube.obj", "material.banding=LinearStep:0.25,0.5"), 0, 0)->banding;
    assert_int_equal(b->type, TOON_BANDING_LINEARSTEP);
    assert_floats(b->min, 0.25f);
    assert_floats(b->max, 0.5f);

    b = &material_of(load("cube.obj", "material.banding=smoothstep"), 0, 0)->banding;
    assert_floats(b->min, 0);
    assert_floats(b->max, 1);

    b = &material_of(load(CUBE("'material': {'banding': {'ramp': 'tones.png'}}")), 0, 0)->banding;
    assert_int_equal(b->type, TOON_BANDING_RAMP);
}

static void a_control_with_scale_0_is_its_offset(void **state)
{
    (void)state;
    toon_scene *scene =
        load(FIGURE("'material': {'bias': {'vertex_color': 'r', 'scale': 0, 'offset': 0.25}}"));
    assert_int_equal(material_of(scene, 0, 0)->bias.source, TOON_CONTROL_CONSTANT);
    assert_floats(material_of(scene, 0, 0)->bias.value, 0.25f);
}

static void settings_win_in_their_order_and_size_the_style(void **state)
{
    (void)state;
    toon_scene *scene = load("defaults.json", "style=cel", "size=100x50", "size=2048x1024");
    assert_int_equal(toon_scene_width(scene), 2048);
    assert_floats(material_of(scene, 0, 0)->outline.width.value,
                  material_of(load("cube.obj"), 0, 0)->outline.width.value);
}

static void a_setting_changes_or_adds_one_light(void **state)
{
    (void)state;
    const toon_frame *frame =
        toon_scene_frame(load("placed.json", "lights[1].color=0,1,0", "lights.2.to_light=0 0 1"));
    assert_int_equal(frame->light_count, 3);
    assert_floats(frame->lights[1].vector, 4, 5, 6);
    assert_floats(frame->lights[1].color, 0, 1, 0);
    assert_floats(frame->lights[2].vector, 0, 0, 1);
}

static void a_setting_finds_its_name_in_any_object(void **state)
{
    (void)state;
    toon_scene *scene = load("borrowed.json", "materials.Cloth.001.unlit=true", "hide=hat",
                             "hide=face", "objects.0.scale=3");
    assert_true(material_of(scene, 1, 1)->unlit);
    assert_false(material_of(scene, 1, 0)->unlit);
    assert_near(bounds_of(scene, 1).max.y, 1.5, 1e-6);
    assert_near(bounds_of(scene, 0).max.y, 1.5, 1e-6);
}

static void a_later_way_to_place_the_camera_replaces_an_earlier_one(void **state)
{
    (void)state;
    toon_framing_desc desc;
    assert_true(toon_scene_describe_framing(load("placed.json", "camera.yaw=10"), &desc));
    assert_floats(desc.fov_y, 40);
    assert_true(toon_scene_describe_framing(load("borrowed.json", "camera.pitch=10"), &desc));

    /* With no target it looks at the objects' centre. */
    const toon_scene *scene = load(CUBE("'translation': [1, 2, 3]"), "camera.eye=6,2,3");
    assert_floats(toon_scene_frame(scene)->camera.target, 1, 2, 3);
    assert_false(toon_scene_describe_framing(scene, &desc));
    assert_floats(desc.yaw, 90);
}

static void clips_play_from_each_objects_own_time(void **state)
{
    (void)state;
    toon_scene *scene = load("placed.json");
    assert_near(toon_scene_duration(scene), 2, 0);
    toon_scene_set_time(scene, 2.25f, true); /* 0.5 + 2.25 is 0.75 into the second lap. */
    assert_near(bounds_of(scene, 1).min.x, 0.75 - 0.25, 1e-6);
    toon_scene_set_time(scene, 2.25f, false);
    assert_near(bounds_of(scene, 1).min.x, 2 - 0.25, 1e-6);

    assert_fails(toon_scene_play(scene, "run", &err), TOON_ERROR_ARGUMENT, "has slide");
    assert_ok(toon_scene_play(scene, "slide", &err));
    assert_near(bounds_of(scene, 1).min.x, -0.25, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_derived_shadow_follows_the_base),
        scene_test(an_sss_map_resets_only_a_tint_that_nobody_gave),
        scene_test(the_default_and_mtoon_shadows_stay_as_they_are),
        scene_test(a_part_that_is_named_turns_on),
        scene_test(a_key_changes_no_other_key_of_the_style),
        scene_test(a_width_is_in_pixels_until_the_scene_says_otherwise),
        scene_test(banding_has_short_forms_and_implied_types),
        scene_test(a_control_with_scale_0_is_its_offset),
        scene_test(settings_win_in_their_order_and_size_the_style),
        scene_test(a_setting_changes_or_adds_one_light),
        scene_test(a_setting_finds_its_name_in_any_object),
        scene_test(a_later_way_to_place_the_camera_replaces_an_earlier_one),
        scene_test(clips_play_from_each_objects_own_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
