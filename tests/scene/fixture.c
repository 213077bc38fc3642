#include "scene/fixture.h"

#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEPT = 512,
    MOST_SETTINGS = 12,
    LONGEST_TEXT = 4096,
    LONGEST_FILE = 1 << 16,
};

static toon_scene *scenes[MOST_KEPT];
static void *blocks[MOST_KEPT];
static size_t scene_count, block_count;

int release_all(void **state)
{
    (void)state;
    while (scene_count > 0) {
        toon_scene_destroy(scenes[--scene_count]);
    }
    while (block_count > 0) {
        free(blocks[--block_count]);
    }
    return 0;
}

static void *kept_block(size_t size)
{
    assert_true(block_count < MOST_KEPT);
    return blocks[block_count++] = calloc(1, size);
}

toon_status try_load(const char *const *input, const toon_load_desc *desc, toon_scene **out,
                     toon_error *err)
{
    char keys[MOST_SETTINGS][80];
    toon_setting settings[MOST_SETTINGS];
    toon_scene_desc scene = {.settings = settings};
    if (desc) {
        scene.load = *desc;
    }
    scene.load.thread_count = 1;
    for (size_t i = 0; input[i + 1]; i++, scene.setting_count++) {
        const int length = (int)strcspn(input[i + 1], "=");
        snprintf(keys[i], sizeof keys[i], "%.*s", length, input[i + 1]);
        settings[i] = (toon_setting){keys[i], input[i + 1] + length + 1};
    }

    char text[LONGEST_TEXT];
    snprintf(text, sizeof text, "%s%s", strchr("{./", input[0][0]) ? "" : FIXTURES, input[0]);
    if (text[0] != '{') {
        return toon_scene_load(text, &scene, out, err);
    }
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return toon_scene_load_memory(text, strlen(text), FIXTURES "typed.json", &scene, out, err);
}

toon_scene *load_input(const char *const *input)
{
    assert_true(scene_count < MOST_KEPT);
    assert_ok(try_load(input, &(toon_load_desc){.strict = true}, &scenes[scene_count], &err));
    return scenes[scene_count++];
}

toon_image draw_from(const toon_scene *scene, toon_camera camera)
{
    toon_frame frame = *toon_scene_frame(scene);
    frame.camera = camera;
    toon_target target = {.width = toon_scene_width(scene), .height = toon_scene_height(scene)};
    target.pixels = kept_block(4 * (size_t)target.width * (size_t)target.height);
    toon_renderer *renderer = NULL;
    assert_ok(toon_renderer_create(&(toon_renderer_desc){.thread_count = 1}, &renderer, &err));
    assert_ok(toon_scene_render(scene, renderer, &frame, &target, &err));
    toon_renderer_destroy(renderer);
    return (toon_image){.pixels = target.pixels, .width = target.width, .height = target.height};
}

toon_image draw(const toon_scene *scene)
{
    return draw_from(scene, toon_scene_frame(scene)->camera);
}

const char *read_file(const char *path)
{
    char *text = kept_block(LONGEST_FILE);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_in_range(fread(text, 1, LONGEST_FILE, file), 0, LONGEST_FILE - 1);
    fclose(file);
    return text;
}

const char *write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

const toon_material *material_of(toon_scene *scene, size_t object, size_t material)
{
    return toon_pose_material(toon_scene_object(scene, object)->pose, material);
}

toon_box bounds_of(toon_scene *scene, size_t object)
{
    const toon_object *found = toon_scene_object(scene, object);
    return toon_pose_bounds(found->pose, &found->transform);
}

margins margins_of(toon_image image)
{
    margins m = {image.width, image.width, image.height, image.height};
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            if (image.pixels[4 * (y * image.width + x) + 3] != 0) {
                m = (margins){toon_min_int(m.left, x), toon_min_int(m.right, image.width - 1 - x),
                              toon_min_int(m.top, y), toon_min_int(m.bottom, image.height - 1 - y)};
            }
        }
    }
    return m;
}

int least_margin(toon_image image)
{
    const margins m = margins_of(image);
    return toon_min_int(toon_min_int(m.left, m.right), toon_min_int(m.top, m.bottom));
}

bool same_picture(toon_image a, toon_image b)
{
    return a.width == b.width && a.height == b.height &&
           memcmp(a.pixels, b.pixels, 4 * (size_t)a.width * (size_t)a.height) == 0;
}

void check_floats(const void *value, size_t size, const float *expected, const char *file, int line)
{
    float actual[4];
    memcpy(actual, value, size);
    for (size_t i = 0; i < size / sizeof(float); i++) {
        check_near(actual[i], expected[i], 1e-5, file, line);
    }
}
