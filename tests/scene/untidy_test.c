/* Models with the flaws that real files have, each against its tidy twin. */
#include "scene/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Writing OBJ files ---- */

enum {
    TIDY = 0,
    FACES = 1,   /* The faces are wound backwards. */
    NORMALS = 2, /* The normals point inward. */
    INSIDE_OUT = FACES | NORMALS,
    HALF = 4, /* Only every other face has the flaws. */
    OPEN = 8, /* The side toward +Z is missing. */
};

typedef struct box {
    const char *material;
    float x, half;
    int flaws;
} box;

static const char library[] = "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n"
                              "newmtl gone\nKd 1 0 0\nTr 1\nnewmtl glass\nKd 0 0 1\nd 0.5\n"
                              "newmtl block\nmap_Kd block.png\n";

static void write_side(FILE *file, box b, int side)
{
    const int axis = side / 2;
    const int sign = side % 2 ? -1 : 1;
    const int flaws = b.flaws & HALF && side % 2 ? TIDY : b.flaws;
    for (int corner = 0; corner < 4; corner++) {
        int at[3];
        at[axis] = sign;
        at[(axis + 1) % 3] = (corner == 1 || corner == 2 ? 1 : -1) * sign;
        at[(axis + 2) % 3] = corner < 2 ? -1 : 1;
        fprintf(file, "v %g %g %g\nvt %d %d\n", (double)(b.x + b.half * (float)at[0]),
                (double)(b.half * (float)at[1]), (double)(b.half * (float)at[2]),
                corner == 1 || corner == 2, corner / 2);
    }
    const int out = flaws & NORMALS ? -sign : sign;
    fprintf(file, "vn %d %d %d\nf -4/-4/-1 %s\n", out * (axis == 0), out * (axis == 1),
            out * (axis == 2),
            flaws & FACES ? "-1/-1/-1 -2/-2/-1 -3/-3/-1" : "-3/-3/-1 -2/-2/-1 -1/-1/-1");
}

/* `more` is text to end the file with. */
static const char *write_boxes(const char *more, const box *boxes)
{
    write_file("untidy.mtl", library);
    FILE *file = fopen("untidy.obj", "w");
    assert_non_null(file);
    fputs("mtllib untidy.mtl\n", file);
    for (const box *b = boxes; b->material; b++) {
        fprintf(file, "o %s\nusemtl %s\n", b->material, b->material);
        for (int side = 0; side < 6; side++) {
            if (side != 4 || !(b->flaws & OPEN)) {
                write_side(file, *b, side);
            }
        }
    }
    fputs(more, file);
    assert_int_equal(fclose(file), 0);
    return "./untidy.obj";
}

#define BOXES_AND(more, ...) write_boxes(more, (const box[]){__VA_ARGS__, {0}})
#define BOXES(...) BOXES_AND("", __VA_ARGS__)

/* ---- Drawing them ---- */

static char warnings[2048];

static void keep_warning(void *user, const char *message)
{
    (void)user;
    const size_t used = strlen(warnings);
    snprintf(&warnings[used], sizeof warnings - used, "%s\n", message);
}

/* It also saves the scene, as untidy.json. */
static toon_image picture_of(const char *const *input)
{
    toon_scene *scene = NULL;
    warnings[0] = '\0';
    assert_ok(try_load(input, &(toon_load_desc){.warnings.report = keep_warning}, &scene, &err));
    const toon_image image = draw(scene);
    assert_ok(toon_scene_save(scene, "untidy.json", &err));
    toon_scene_destroy(scene);
    return image;
}

#define VIEW "size=64", "camera.yaw=30", "camera.pitch=20"
#define picture(...) picture_of(INPUT(__VA_ARGS__, VIEW))
#define assert_warned(part) assert_non_null(strstr(warnings, part))
#define assert_quiet() assert_string_equal(warnings, "")

/* Ink may fall a sample differently along an edge that is drawn from its other end. */
static bool look_alike(toon_image a, toon_image b)
{
    int off = 0;
    for (size_t i = 0; i < 4 * (size_t)a.width * (size_t)a.height; i++) {
        off += abs(a.pixels[i] - b.pixels[i]) > 8;
    }
    return off < 40;
}

static const uint8_t *middle_of(toon_image image)
{
    return &image.pixels[4 * (size_t)(image.height / 2 * image.width + image.width / 2)];
}

/* ---- Winding ---- */

static void faces_that_look_the_wrong_way_are_lit_as_tidy_ones(void **state)
{
    (void)state;
    const toon_image tidy = picture(BOXES({"red", 0, 1, TIDY}, {"green", 1.5f, 0.6f, TIDY}));
    assert_quiet();
    static const int cases[] = {FACES, NORMALS, INSIDE_OUT, FACES | HALF, INSIDE_OUT | HALF};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const int flaws = cases[i];
        const char *all = BOXES({"red", 0, 1, flaws}, {"green", 1.5f, 0.6f, flaws});
        assert_true(look_alike(picture(all), tidy));
        assert_warned("material \"red\"");
        assert_true(
            look_alike(picture(BOXES({"red", 0, 1, TIDY}, {"green", 1.5f, 0.6f, flaws})), tidy));
        assert_warned("material \"green\"");
        assert_null(strstr(warnings, "\"red\""));
    }
}

static void only_a_style_or_the_key_repairs(void **state)
{
    (void)state;
    const toon_image tidy = picture(BOXES({"red", 0, 1, TIDY}));
    const char *path = BOXES({"red", 0, 1, INSIDE_OUT});
    assert_false(look_alike(picture(path, "repair=false"), tidy));
    assert_quiet();
    picture(path, "style=none");
    assert_quiet();

    const toon_image mended = picture(path);
    assert_true(same_picture(picture_of(INPUT("./untidy.json")), mended));
}

static void doubled_faces_and_linings_show_their_fronts(void **state)
{
    (void)state;
    const char *no_ink = "material.outline.width=0";
    const toon_image tidy = picture(BOXES({"red", 0, 1, TIDY}), no_ink);
    assert_true(look_alike(picture(BOXES({"red", 0, 1, TIDY}, {"red", 0, 1, TIDY}), no_ink), tidy));
    for (int flaws = FACES; flaws <= INSIDE_OUT; flaws += NORMALS) {
        assert_true(
            look_alike(picture(BOXES({"red", 0, 1, TIDY}, {"green", 0, 1, flaws}), no_ink), tidy));
        const uint8_t *inside =
            middle_of(picture(BOXES({"green", 0, 1, OPEN | flaws}, {"red", 0, 1, OPEN})));
        assert_true(inside[0] < 40 && inside[1] > 100);
    }
}

static void a_hull_or_a_room_stays_inside_out_and_casts_no_shadow(void **state)
{
    (void)state;
    const uint8_t *tidy =
        middle_of(picture(BOXES({"red", 0, 1, TIDY}), "camera.orthographic=true"));
    for (int i = 0; i < 4; i++) {
        const box shell = {"green", 0, i < 2 ? 1.1f : 2, i % 2 ? FACES : INSIDE_OUT};
        const char *path = BOXES({"red", 0, 1, TIDY}, shell);
        assert_memory_equal(middle_of(picture(path, "camera.orthographic=true")), tidy, 4);
        assert_quiet();
    }
}

static void a_small_piece_stays_inside_out_to_show_what_it_holds(void **state)
{
    (void)state;
    const box flame = {"green", 0, 0.5f, INSIDE_OUT};
    const box left = {"red", -2, 1, TIDY};
    const box right = {"red", 2, 1, TIDY};
    const char *path = BOXES(left, right, flame, {"red", 0, 0.25f, TIDY});
    const uint8_t *middle = middle_of(picture_of(INPUT(path, "size=64", "camera.yaw=0")));
    assert_true(middle[0] > 100 && middle[1] < 40);
    assert_quiet();
    picture(BOXES(left, right, flame));
    assert_warned("inside out");
}

/* ---- Framing ---- */

static void framing_ignores_what_cannot_be_seen(void **state)
{
    (void)state;
    const toon_image tidy = picture(BOXES({"red", 0, 1, TIDY}));
    assert_true(look_alike(picture(BOXES({"red", 0, 1, TIDY}, {"gone", 5, 2, TIDY})), tidy));
    assert_true(look_alike(picture(BOXES({"red", 0, 1, TIDY}, {"red", 3, 0, TIDY})), tidy));
    const char *line = "v 2 2 2\nv 3 3 3\nv 5 5 5\nf -1 -2 -3\n";
    assert_true(look_alike(picture(BOXES_AND(line, {"red", 0, 1, TIDY})), tidy));
    assert_quiet();
}

static void a_far_speck_costs_no_shadow(void **state)
{
    (void)state;
    const box wall = {"red", 0, 1, TIDY};
    const box knob = {"green", 1.4f, 0.4f, TIDY};
    const char *light = "lights.0.to_light=0.8,0.7,0.6";
    const toon_image tidy = picture(BOXES(wall, knob), light);
    assert_false(
        look_alike(picture(BOXES(wall, knob), light, "material.cast_shadows=false"), tidy));
    assert_true(look_alike(picture(BOXES(wall, knob, {"green", -3000, 0.01f, TIDY}), light), tidy));
}

static void framing_leaves_out_a_far_speck_and_names_it(void **state)
{
    (void)state;
    const toon_image tidy = picture(BOXES({"red", 0, 1, TIDY}));
    const char *path = BOXES({"red", 0, 1, TIDY}, {"green", -80, 0.01f, TIDY});
    assert_true(look_alike(picture(path), tidy));
    assert_warned("speck at (-79.99, ");
    assert_warned("green");
    const toon_image grounded = picture(BOXES({"red", 0, 1, TIDY}), "ground=true");
    path = BOXES_AND("v 0 -90 50\nv 0.01 -90 50\nv 0 -90 50.01\nf -1 -2 -3\n", {"red", 0, 1, TIDY});
    assert_true(look_alike(picture(path, "ground=true"), grounded));
    assert_false(look_alike(picture(path, "repair=false"), tidy));

    picture(BOXES({"red", 0, 1, TIDY}, {"green", -80, 0.5f, TIDY})); /* Far, but no speck. */
    assert_quiet();
    picture(BOXES({"red", 0, 1, TIDY}, {"green", -2, 0.01f, TIDY})); /* A speck, but near. */
    assert_quiet();
}

static void z_up_becomes_y_up_and_minus_y_the_front(void **state)
{
    (void)state;
    const char *path = write_file("./upright.obj", "v 0 0 0\nv 1 -2 0\nv 0 0 3\nf 1 2 3\n");
    const toon_box bounds = bounds_of(load(path, "up_axis=z"), 0);
    assert_floats(bounds.max, 1, 3, 2);
}

/* ---- Blank pictures ---- */

static void a_wholly_transparent_obj_is_drawn_opaque(void **state)
{
    (void)state;
    const toon_image tidy = picture(BOXES({"red", 0, 1, TIDY}));
    assert_true(same_picture(picture(BOXES({"gone", 0, 1, TIDY})), tidy));
    assert_warned("Tr 1 or d 0");
}

static void a_bare_model_that_cannot_show_is_an_error(void **state)
{
    (void)state;
    assert_refused(TOON_ERROR_FORMAT, "has any area", BOXES({"red", 0, 0, TIDY}));
    const char *path = BOXES({"glass", 0, 1, TIDY});
    assert_refused(TOON_ERROR_FORMAT, "is hidden", path, "hide=glass");
    assert_refused(TOON_ERROR_FORMAT, "wholly transparent", path, "material.base_color=#ffffff00");
    assert_refused(TOON_ERROR_FORMAT, "no triangles",
                   write_file("./empty.gltf", "{\"asset\": {\"version\": \"2.0\"}}"));
}

static void a_sheet_that_faces_away_is_drawn_from_behind(void **state)
{
    (void)state;
    const char *path = write_file("./away.obj", "v -1 -1 0\nv 0 1 0\nv 1 -1 0\nf 1 2 3\n");
    assert_int_equal(middle_of(picture(path, "material.cull=back"))[3], 255);
    assert_warned("both sides are drawn");
    assert_int_equal(middle_of(picture(path, "style=none"))[3], 0);
    assert_warned("nothing shows");
}

/* ---- Alpha and textures ---- */

/* A BLEND triangle over the left half of a texture 16 wide. That has these alphas from the left,
 * and then 0. */
static toon_material blended_over(const char *style, const uint8_t alphas[8])
{
    uint8_t texels[16][4] = {{0}};
    for (size_t x = 0; x < 8; x++) {
        texels[x][3] = alphas[x];
    }
    assert_ok(toon_png_save("alphas.png", &(toon_image){*texels, 16, 1, 0}, NULL, &err));
    const float numbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0, 0, 1};
    FILE *file = fopen("blended.bin", "wb");
    assert_true(file && fwrite(numbers, sizeof numbers, 1, file) == 1 && fclose(file) == 0);
    char text[] =
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1},"
        "'material': 0}]}], 'materials': [{'alphaMode': 'BLEND', 'pbrMetallicRoughness':"
        "{'baseColorTexture': {'index': 0}}}], 'textures': [{'source': 0}],"
        "'images': [{'uri': 'alphas.png'}], 'buffers': [{'uri': 'blended.bin',"
        "'byteLength': 60}], 'bufferViews': [{'buffer': 0, 'byteLength': 60}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type':"
        "'VEC3'}, {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3,"
        "'type': 'VEC2'}]}";
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return *material_of(load(write_file("./blended.gltf", text), style), 0, 0);
}

static void a_style_blends_only_what_is_translucent(void **state)
{
    (void)state;
    const uint8_t solid[] = {255, 254, 255, 255, 255, 255, 255, 255};
    assert_int_equal(blended_over("style=cel", solid).alpha, TOON_ALPHA_OPAQUE);
    assert_int_equal(blended_over("style=none", solid).alpha, TOON_ALPHA_BLEND);

    toon_material m =
        blended_over("style=cel", (const uint8_t[8]){255, 255, 255, 255, 255, 255, 128});
    assert_true(m.alpha == TOON_ALPHA_MASK && m.alpha_per_sample && m.atlas);
    m = blended_over("style=cel", (const uint8_t[8]){255, 255, 255, 128, 128, 128, 128, 128});
    assert_true(m.alpha == TOON_ALPHA_BLEND && m.sort_triangles);
}

static void a_tiny_obj_texture_stays_crisp(void **state)
{
    (void)state;
    static const uint8_t texels[129 * 128 * 4] = {[3] = 255};
    for (int width = 128; width <= 129; width++) {
        assert_ok(toon_png_save("block.png", &(toon_image){texels, width, 128, 0}, NULL, &err));
        const toon_material *m = material_of(load(BOXES({"block", 0, 1, TIDY})), 0, 0);
        const toon_filter filter = width == 128 ? TOON_FILTER_NEAREST : TOON_FILTER_LINEAR;
        assert_true(m->base_map.magnify == filter && m->sss_map.magnify == filter);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(faces_that_look_the_wrong_way_are_lit_as_tidy_ones),
        scene_test(only_a_style_or_the_key_repairs),
        scene_test(doubled_faces_and_linings_show_their_fronts),
        scene_test(a_hull_or_a_room_stays_inside_out_and_casts_no_shadow),
        scene_test(a_small_piece_stays_inside_out_to_show_what_it_holds),
        scene_test(framing_ignores_what_cannot_be_seen),
        scene_test(a_far_speck_costs_no_shadow),
        scene_test(framing_leaves_out_a_far_speck_and_names_it),
        scene_test(z_up_becomes_y_up_and_minus_y_the_front),
        scene_test(a_wholly_transparent_obj_is_drawn_opaque),
        scene_test(a_bare_model_that_cannot_show_is_an_error),
        scene_test(a_sheet_that_faces_away_is_drawn_from_behind),
        scene_test(a_style_blends_only_what_is_translucent),
        scene_test(a_tiny_obj_texture_stays_crisp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
