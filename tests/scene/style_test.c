/* What each style promises. tests/golden has their pictures. */
#include "base/maths.h"
#include "scene/fixture.h"

#include <string.h>

static toon_material styled(toon_style style, int width, int height, toon_material material)
{
    const toon_frame frame = toon_frame_default();
    toon_style_material(style, width, height, &frame, &material);
    return material;
}

static void widths_follow_the_shorter_side_down_to_a_pixel(void **state)
{
    (void)state;
    const toon_material plain = toon_material_default();
    for (toon_style style = TOON_STYLE_CEL; style <= TOON_STYLE_COMIC; style++) {
        const float width = styled(style, 1024, 1024, plain).outline.width.value;
        assert_true(width > 1);
        assert_near(styled(style, 16384, 4096, plain).outline.width.value, 4 * width, 0.75);
        assert_near(styled(style, 16, 16, plain).outline.width.value, 1, 0);
    }
}

static void a_painted_shadow_stays(void **state)
{
    (void)state;
    toon_material painted = *material_of(load(CUBE("'material': {'sss_map': 'tiles.png'}")), 0, 0);
    const toon_material cel = styled(TOON_STYLE_CEL, 64, 64, painted);
    assert_ptr_equal(cel.sss_map.texture, painted.sss_map.texture);
    assert_floats(cel.sss_color, 1, 1, 1);
}

static void only_an_unpainted_mesh_becomes_clay(void **state)
{
    (void)state;
    const toon_rgba clay = material_of(load("cube.obj"), 0, 0)->base_color;
    assert_true(clay.b < clay.r && clay.r < 1);
    assert_floats(material_of(load("cube.obj", "style=none"), 0, 0)->base_color, 1, 1, 1, 1);
    write_file("./colored.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n");
    assert_floats(material_of(load("./colored.obj"), 0, 0)->base_color, 1, 1, 1, 1);

    /* An exporter's stand-in counts as none; any other white is the author's. */
    write_file("./white.mtl", "newmtl default\nKd 1 1 1\nnewmtl snow\nKd 1 1 1\n");
    write_file("./white.obj", "mtllib white.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                              "usemtl snow\nf 1 2 3\nusemtl default\nf 3 2 1\n");
    assert_floats(material_of(load("./white.obj"), 0, 0)->base_color, 1, 1, 1, 1);
    assert_floats(material_of(load("./white.obj"), 0, 1)->base_color, clay.r, clay.g, clay.b, 1);

    /* With a map it is shaded as any white, mapped material is. */
    const toon_rgb shade = material_of(load("figure.gltf"), 0, 0)->sss_color;
    const toon_material *mapped =
        material_of(load("cube.obj", "material.base_map=" FIXTURES "tiles.png"), 0, 0);
    assert_floats(mapped->base_color, 1, 1, 1, 1);
    assert_floats(mapped->sss_color, shade.r, shade.g, shade.b);
}

static void the_rim_is_as_bright_in_both_colour_spaces(void **state)
{
    (void)state;
    const float gamma = material_of(load("cube.obj"), 0, 0)->rim.color.r;
    const float linear = material_of(load("cube.obj", "color_space=linear"), 0, 0)->rim.color.r;
    assert_true(gamma > 0);
    assert_near(toon_srgb_encode(toon_srgb_decode(0.45f) + toon_srgb_decode(linear)), 0.45f + gamma,
                0.005);
}

static void glass_is_outlined_and_a_blended_image_is_not(void **state)
{
    (void)state;
    toon_material blended = toon_material_default();
    blended.alpha = TOON_ALPHA_BLEND;
    const toon_outline outline = styled(TOON_STYLE_CEL, 64, 64, blended).outline;
    assert_near(outline.width.value, 1, 0);
    assert_int_equal(outline.method, TOON_OUTLINE_CONTOURS);
    blended.base_map =
        material_of(load(CUBE("'material': {'base_map': 'tiles.png'}")), 0, 0)->base_map;
    assert_near(styled(TOON_STYLE_CEL, 64, 64, blended).outline.width.value, 0, 0);
}

static const uint8_t *middle_of(toon_image image)
{
    return &image.pixels[4 * (image.height / 2 * image.width + image.width / 2)];
}

static void an_open_obj_shows_its_back_and_not_its_ink(void **state)
{
    (void)state;
    write_file("./tent.obj", "v -1 -1 0\nv 1 -1 0\nv 0 2 0\nv 0 0 1\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
    const toon_image back = draw(load("./tent.obj", "size=32", "camera.yaw=170"));
    const toon_image inkless =
        draw(load("./tent.obj", "size=32", "camera.yaw=170", "material.outline=false"));
    assert_int_equal(middle_of(back)[3], 255);
    assert_true(middle_of(back)[0] > 128 && middle_of(inkless)[0] > 128);
    assert_int_equal(material_of(load("./tent.obj", "style=none"), 0, 0)->cull, TOON_CULL_BACK);
    assert_int_equal(material_of(load("cube.obj"), 0, 0)->cull, TOON_CULL_BACK);
}

static void a_bare_obj_shows_its_vertex_colours(void **state)
{
    (void)state;
    write_file("./red.obj", "v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n");
    const uint8_t *pixel = middle_of(draw(load("./red.obj", "size=16")));
    assert_true(pixel[0] > 128 && pixel[1] < 32 && pixel[2] < 32);
}

static void a_pose_is_styled_as_a_scene_is(void **state)
{
    (void)state;
    toon_scene *expected = load("figure.gltf", "size=600");
    toon_scene *plain = load("figure.gltf", "style=none");
    const toon_object *object = toon_scene_object(plain, 0);
    assert_int_equal(
        toon_style_pose(TOON_STYLE_CEL, 600, 600, toon_scene_frame(expected), object->pose, NULL),
        TOON_OK);
    toon_scene *untouched = load("figure.gltf", "style=none");
    for (size_t i = 0; i < toon_model_count(object->model, TOON_MODEL_MATERIALS); i++) {
        const float edge = material_of(plain, 0, i)->banding.min;
        assert_near(edge, material_of(expected, 0, i)->banding.min, 0);
        assert_int_equal(edge == material_of(untouched, 0, i)->banding.min,
                         toon_model_material_is_mtoon(object->model, i));
    }
}

static void pixel_art_has_a_closed_outline(void **state)
{
    (void)state;
    const toon_image image = draw(load(MASCOT, "style=pixel", "size=64"));
    const uint8_t ink[4] = {41, 26, 48, 255};
    assert_true(least_margin(image) >= 1);
    for (int i = 64; i < 63 * 64; i++) {
        const uint8_t *pixel = &image.pixels[4 * i];
        if (pixel[3] && !(pixel[3 - 4] && pixel[3 + 4] && pixel[3 - 4 * 64] && pixel[3 + 4 * 64])) {
            assert_memory_equal(pixel, ink, 4);
        }
    }
}

static void a_bare_avatar_has_no_cast_shadows_unless_asked(void **state)
{
    (void)state;
    assert_true(toon_scene_frame(load("cube.obj"))->lights[0].shadows);
    assert_false(toon_scene_frame(load("figure.gltf"))->lights[0].shadows);
    assert_true(toon_scene_frame(load("figure.gltf", "lights.0.shadows=on"))->lights[0].shadows);
}

static const toon_material *mtoon_of(toon_scene *scene)
{
    size_t index = 0;
    while (!toon_model_material_is_mtoon(toon_scene_object(scene, 0)->model, index)) {
        assert_non_null(material_of(scene, 0, ++index));
    }
    return material_of(scene, 0, index);
}

static void mtoon_is_restyled_by_a_setting_and_not_by_a_file(void **state)
{
    (void)state;
    const float own = mtoon_of(load("figure.gltf", "style=none"))->banding.min;
    const float soft = styled(TOON_STYLE_SOFT, 64, 64, toon_material_default()).banding.min;
    const char *file = "{'style': 'soft', 'objects': [{'model': 'figure.gltf'}]}";
    assert_true(own != soft);
    assert_near(mtoon_of(load("figure.gltf"))->banding.min, own, 0);
    assert_near(mtoon_of(load(file))->banding.min, own, 0);
    assert_near(mtoon_of(load("figure.gltf", "style=soft"))->banding.min, soft, 0);
    assert_near(mtoon_of(load(file, "style=soft"))->banding.min, soft, 0);
}

static void a_bare_avatar_is_presented_unless_it_has_no_style(void **state)
{
    (void)state;
    assert_true(same_picture(draw(load("figure.gltf", "size=64")),
                             draw(load("figure.gltf", "size=64", "pose=relaxed", "camera.yaw=20",
                                       "camera.fov_y=18", "supersample=2"))));
    assert_int_equal(toon_scene_frame(load("figure.gltf"))->supersample, 1);
    assert_true(same_picture(draw(load("figure.gltf", "size=32", "style=none")),
                             draw(load(FIGURE("'pose': 'rest'")))));
}

static void only_hair_shines(void **state)
{
    (void)state;
    write_file("./salon.mtl", "newmtl armchair\nKd 1 0 0\nnewmtl N00_HAIR_01\nKd 1 0 0\n");
    write_file("./salon.obj", "mtllib salon.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                              "usemtl armchair\nf 1 2 3\nusemtl N00_HAIR_01\nf 3 2 1\n");
    toon_scene *scene = load("./salon.obj", "style=anime");
    assert_floats(material_of(scene, 0, 0)->specular.color, 0, 0, 0);
    assert_true(material_of(scene, 0, 1)->specular.color.r > 0);
    assert_true(material_of(scene, 0, 1)->specular.stretch > 0);
}

static void zoom_divides_what_the_camera_spans(void **state)
{
    (void)state;
    /* 2 atan(tan(45) / 2) */
    assert_near(
        toon_scene_frame(load("cube.obj", "camera.fov_y=90", "camera.zoom=2"))->camera.fov_y,
        53.1301, 1e-3);
    toon_scene *flat =
        load("cube.obj", "camera.eye=0,0,5", "camera.ortho_height=6", "camera.zoom=4");
    assert_near(toon_scene_frame(flat)->camera.ortho_height, 1.5, 0);
}

static void none_changes_nothing_and_the_names_end(void **state)
{
    (void)state;
    const toon_material plain = styled(TOON_STYLE_NONE, 64, 64, toon_material_default());
    assert_floats(plain.sss_color, 1, 1, 1);
    assert_string_equal(toon_style_name(TOON_STYLE_PIXEL), "pixel");
    assert_null(toon_style_name(TOON_STYLE_ANIME + 1));
}

static void pixel_art_has_few_colours_and_no_partial_alpha(void **state)
{
    (void)state;
    const toon_image image =
        draw(load("figure.gltf", "style=pixel", "size=64", "hide=hat", "camera.yaw=30"));
    uint32_t colors[24];
    size_t count = 0;
    for (size_t i = 0; i < 64 * 64; i++) {
        const uint8_t *pixel = &image.pixels[4 * i];
        assert_true(pixel[3] == 0 || pixel[3] == 255);
        size_t found = 0;
        while (found < count && memcmp(&colors[found], pixel, 4) != 0) {
            found++;
        }
        assert_in_range(found, 0, 23);
        memcpy(&colors[found], pixel, 4);
        count += found == count;
    }
    assert_true(count > 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(widths_follow_the_shorter_side_down_to_a_pixel),
        scene_test(a_painted_shadow_stays),
        scene_test(only_an_unpainted_mesh_becomes_clay),
        scene_test(the_rim_is_as_bright_in_both_colour_spaces),
        scene_test(glass_is_outlined_and_a_blended_image_is_not),
        scene_test(an_open_obj_shows_its_back_and_not_its_ink),
        scene_test(a_bare_obj_shows_its_vertex_colours),
        scene_test(a_pose_is_styled_as_a_scene_is),
        scene_test(pixel_art_has_a_closed_outline),
        scene_test(a_bare_avatar_has_no_cast_shadows_unless_asked),
        scene_test(mtoon_is_restyled_by_a_setting_and_not_by_a_file),
        scene_test(a_bare_avatar_is_presented_unless_it_has_no_style),
        scene_test(only_hair_shines),
        scene_test(zoom_divides_what_the_camera_spans),
        scene_test(none_changes_nothing_and_the_names_end),
        scene_test(pixel_art_has_few_colours_and_no_partial_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
