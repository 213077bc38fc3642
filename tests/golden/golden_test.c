/* Every back end on every CPU draws the stored bytes. With --renew, it stores them first. */
#include "golden/pictures.h"
#include "support/random_scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define FOLDER TOON_SOURCE_DIR "/tests/golden"
#define FINGERPRINTS FOLDER "/fingerprints.txt"

enum {
    RANDOM_SCENES = 64,
    PATH_SIZE = sizeof FOLDER + 100,
};

static bool renewing;

static void save(const stage *s, const char *path, int compression)
{
    const toon_image image = {s->pixels, s->target.width, s->target.height, 0};
    assert_ok(toon_png_save(path, &image, &(toon_png_desc){.compression = compression}, &err));
}

/* Turns the stage's pixels into the diff: a faint picture, red wherever a byte differs. */
static int mark_differences(stage *s, const toon_image *golden)
{
    int count = 0;
    for (size_t at = 0; at < stage_bytes(s); at += 4) {
        const bool differs = memcmp(&s->pixels[at], &golden->pixels[at], 4) != 0;
        const uint8_t faint = (uint8_t)(192 + s->pixels[at + 1] / 4);
        const uint8_t red[] = {255, 0, 0, 255}, grey[] = {faint, faint, faint, 255};
        memcpy(&s->pixels[at], differs ? red : grey, 4);
        count += differs;
    }
    return count;
}

static void report(stage *s, const char *name, const toon_image *golden)
{
    const char *backend = toon_backend_name(toon_renderer_backend(s->renderer));
    char drawn[PATH_SIZE], diff[PATH_SIZE];
    snprintf(drawn, sizeof drawn, "%s.%s.png", name, backend);
    snprintf(diff, sizeof diff, "%s.%s.diff.png", name, backend);
    save(s, drawn, 1);
    const int count = mark_differences(s, golden);
    save(s, diff, 1);
    print_error("%d pixels differ; see tests/golden/%s in the build folder\n", count, diff);
}

static void render(stage *s, const toon_scene *scene)
{
    if (scene) {
        assert_ok(toon_scene_render(scene, s->renderer, NULL, &s->target, &err));
    } else {
        stage_render(s);
    }
}

/* Draws `scene` on the stage, or with NULL the stage's own draws, and then destroys the stage. */
static int count_wrong_back_ends(const char *name, stage *s, const toon_scene *scene)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, FOLDER "/images/%s.png", name);
    if (renewing) {
        render(s, scene);
        save(s, path, 9);
    }
    toon_image *golden;
    assert_ok(toon_image_load(path, NULL, &golden, &err));
    assert_true(golden->width == s->target.width && golden->height == s->target.height);

    int wrong = 0;
    for (toon_backend backend = TOON_BACKEND_AUTO; stage_next_backend(s, &backend);) {
        render(s, scene);
        if (memcmp(s->pixels, golden->pixels, stage_bytes(s)) != 0) {
            report(s, name, golden);
            wrong++;
        }
    }
    toon_image_destroy(golden);
    stage_destroy(s);
    return wrong;
}

static int count_wrong_in_style(const char *style)
{
    const toon_setting settings[] = {{"size", "160"}, {"style", style}};
    const toon_scene_desc desc = {.settings = settings, .setting_count = 2};
    toon_scene *scene = NULL;
    assert_ok(toon_scene_load(TOON_SOURCE_DIR "/assets/mascot.glb", &desc, &scene, &err));
    stage *s = stage_create();
    s->target.width = s->target.height = toon_scene_width(scene);
    char name[32];
    snprintf(name, sizeof name, "style_%s", style);
    const int wrong = count_wrong_back_ends(name, s, scene);
    toon_scene_destroy(scene);
    return wrong;
}

static void each_feature_draws_its_golden_image(void **state)
{
    (void)state;
    int wrong = 0;
    for (size_t i = 0; i < picture_count; i++) {
        wrong += count_wrong_back_ends(pictures[i].name, picture_stage(&pictures[i]), NULL);
    }
    for (toon_style style = TOON_STYLE_CEL; toon_style_name(style); style++) {
        wrong += count_wrong_in_style(toon_style_name(style));
    }
    if (wrong) {
        fail_msg("if the change is meant, run: cmake --build build --target renew_golden");
    }
}

/* These mix the features, and cover the depth, normal and id buffers too. */
static void random_scenes_keep_their_fingerprints(void **state)
{
    (void)state;
    FILE *file = fopen(FINGERPRINTS, renewing ? "w" : "r");
    assert_non_null(file);
    int wrong = 0;
    for (uint32_t seed = 0; seed < RANDOM_SCENES; seed++) {
        stage *s = random_scene(seed);
        char drawn[32], stored[32];
        snprintf(drawn, sizeof drawn, "%016" PRIx64, scene_fingerprint(s));
        stage_destroy(s);
        if (renewing) {
            fprintf(file, "%s\n", drawn);
        } else if (fscanf(file, "%16s", stored) != 1 || strcmp(drawn, stored) != 0) {
            print_error("random scene %" PRIu32 " differs\n", seed);
            wrong++;
        }
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(wrong, 0);
}

int main(int argc, char **argv)
{
    renewing = argc == 2 && strcmp(argv[1], "--renew") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_feature_draws_its_golden_image),
        cmocka_unit_test(random_scenes_keep_their_fingerprints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
