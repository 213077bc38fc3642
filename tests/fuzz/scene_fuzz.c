/* An input is a scene, then any settings: a key and a value, each after a form feed. What
 * loads is drawn, saved, loaded again, and must then draw the same bytes. */
#define _POSIX_C_SOURCE 200809L

#include "fuzz/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SIDE = 16,
    MOST_SETTINGS = 8,
    LARGEST_FILE = 1 << 20,
};

static char saved_path[] = "/tmp/toonrast-scene-XXXXXX";
static toon_renderer *renderer;

static void finish(void)
{
    toon_renderer_destroy(renderer);
    remove(saved_path);
}

static void require(toon_status status, const toon_error *err)
{
    if (status != TOON_OK) {
        fprintf(stderr, "%s\n", err->message);
        abort();
    }
}

/* Serves the saved scene, and the tests' files by their names alone. */
static bool open_file(void *user, const char *path, const void **data, size_t *size)
{
    (void)user;
    char known[512];
    const char *slash = strrchr(path, '/');
    snprintf(known, sizeof known, TOON_SOURCE_DIR "/tests/scene/version-1/%s",
             slash ? slash + 1 : path);
    if (strstr(path, "rig.vrm")) {
        snprintf(known, sizeof known, TOON_SOURCE_DIR "/tests/fuzz/seeds/vrm/vrm1-rig.gltf");
    }
    FILE *file = fopen(strcmp(path, saved_path) == 0 ? saved_path : known, "rb");
    if (!file) {
        return false;
    }
    void *bytes = malloc(LARGEST_FILE);
    *size = fread(bytes, 1, LARGEST_FILE, file);
    *data = bytes;
    fclose(file);
    return true;
}

static void close_file(void *user, const void *data, size_t size)
{
    (void)user, (void)size;
    free((void *)(uintptr_t)data); /* NOLINT(performance-no-int-to-ptr): it drops the const. */
}

static const toon_load_desc load_desc = {
    .limits = {.draws = 64, .memory_bytes = 16 << 20},
    .files = {.open = open_file, .close = close_file},
    .thread_count = 1,
};

static void draw(const toon_scene *scene, uint8_t *pixels)
{
    toon_error err;
    toon_target target = {.width = SIDE, .height = SIDE};
    target.pixels = pixels;
    require(toon_scene_render(scene, renderer, NULL, &target, &err), &err);
}

static void check_saved(const toon_scene *scene, const uint8_t *expected)
{
    uint8_t pixels[4 * SIDE * SIDE];
    toon_error err;
    toon_scene *again = NULL;
    const toon_status status = toon_scene_save(scene, saved_path, &err);
    if (status == TOON_ERROR_FORMAT) { /* A setting's path need not be UTF-8. */
        return;
    }
    require(status, &err);
    require(toon_scene_load(saved_path, &(toon_scene_desc){.load = load_desc}, &again, &err), &err);
    draw(again, pixels);
    toon_scene_destroy(again);
    if (memcmp(pixels, expected, sizeof pixels) != 0) {
        fprintf(stderr, "%s draws another picture\n", saved_path);
        abort();
    }
}

/* Ends the piece of text at `at`, and returns the next one or NULL. */
static char *next_piece(char *at, const char *end)
{
    at = at ? at + strcspn(at, "\f") : NULL;
    if (!at || at == end) {
        return NULL;
    }
    *at = '\0';
    return at + 1;
}

static void start(void)
{
    toon_error err;
    close(mkstemp(saved_path));
    atexit(finish);
    require(toon_renderer_create(&(toon_renderer_desc){.thread_count = 1}, &renderer, &err), &err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!renderer) {
        start();
    }
    char *text = memcpy(calloc(size + 1, 1), data, size);
    toon_setting settings[MOST_SETTINGS];
    toon_scene_desc desc = {.load = load_desc, .settings = settings};
    for (char *key = next_piece(text, text + size); key && desc.setting_count < MOST_SETTINGS;) {
        char *value = next_piece(key, text + size);
        settings[desc.setting_count++] = (toon_setting){key, value};
        key = next_piece(value, text + size);
    }

    toon_scene *scene = NULL;
    toon_error err = {0};
    if (fuzz_succeeded(
            toon_scene_load_memory(text, strlen(text), "scene.json", &desc, &scene, &err), &err)) {
        uint8_t pixels[4 * SIDE * SIDE];
        draw(scene, pixels);
        check_saved(scene, pixels);
        toon_scene_set_time(scene, 0.75f, true);
        const toon_target target = {.pixels = pixels, .width = SIDE, .height = SIDE};
        (void)toon_scene_render(scene, renderer, NULL, &target, NULL);
    }
    toon_scene_destroy(scene);
    free(text);
    return 0;
}
