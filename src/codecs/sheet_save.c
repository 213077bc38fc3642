/* Writing a sheet's images, and the JSON that game engines read with them. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "io/path.h"
#include "sequence/sheet.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

enum {
    ATLAS = TOON_SHEET_LAYERS, /* The JSON comes after the layers. */
    FILE_COUNT,
};

typedef struct sheet_files {
    char paths[FILE_COUNT][TOON_PATH_SIZE];
    toon_output *outputs[FILE_COUNT]; /* NULL for a layer that was not drawn. */
} sheet_files;

static toon_status name_files(const char *path, sheet_files *files, toon_error *err)
{
    if (!path || !*toon_path_name(path) || strcmp(path, "-") == 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "a sheet needs a file's name, such as hero.png");
    }
    const char *dot = strrchr(toon_path_name(path), '.');
    if (dot && toon_text_is(toon_text_of(dot), ".json")) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "%.500s: name the image, which ends in .png",
                         path);
    }
    const char *end = dot && toon_text_is(toon_text_of(dot), ".png") ? dot : path + strlen(path);
    const char *const endings[FILE_COUNT] = {end, "-normal.png", "-depth.png", ".json"};
    for (size_t i = 0; i < FILE_COUNT; i++) {
        if (snprintf(files->paths[i], TOON_PATH_SIZE, "%.*s%s", (int)(end - path), path,
                     endings[i]) >= TOON_PATH_SIZE) {
            return toon_fail(err, TOON_ERROR_FILE, "%.200s: the name is too long", path);
        }
    }
    return TOON_OK;
}

/* Phaser reads `anchor` or `pivot`, PixiJS `anchor`. */
static json_t *describe_cell(const toon_sheet_info *info, int index)
{
    const toon_sheet_cell *cell = &info->cells[index];
    const int w = info->cell_width;
    const int h = info->cell_height;
    const double x = (double)info->pivot_x / w;
    const double y = (double)info->pivot_y / h;
    /* clang-format off */
    return json_pack("{so s{sisisisi} sb sb s{sisisisi} s{sisi} si s{sfsf} s{sfsf}}",
                     "filename", json_sprintf("%d", index),
                     "frame", "x", cell->x, "y", cell->y, "w", w, "h", h,
                     "rotated", 0,
                     "trimmed", 0,
                     "spriteSourceSize", "x", 0, "y", 0, "w", w, "h", h,
                     "sourceSize", "w", w, "h", h,
                     "duration", (int)round(1000 / info->fps),
                     "pivot", "x", x, "y", y,
                     "anchor", "x", x, "y", y);
    /* clang-format on */
}

/* Adds the cells of one clip and direction, from `first` to `last`. */
static bool add_tag(json_t *atlas, const toon_sheet_info *info, int first, int last)
{
    json_t *name = json_sprintf("%s_%d", info->cells[first].clip, info->cells[first].direction);
    json_t *filenames = json_array();
    bool ok = name && filenames;
    for (int i = first; ok && i <= last; i++) {
        ok = json_array_append_new(filenames, json_sprintf("%d", i)) == 0 &&
             json_array_append_new(json_object_get(atlas, "frames"), describe_cell(info, i)) == 0;
    }
    json_t *tags = json_object_get(json_object_get(atlas, "meta"), "frameTags");
    ok = ok &&
         json_object_set(json_object_get(atlas, "animations"), json_string_value(name),
                         filenames) == 0 &&
         json_array_append_new(tags, json_pack("{sO si si ss}", "name", name, "from", first, "to",
                                               last, "direction", "forward")) == 0;
    json_decref(filenames);
    json_decref(name);
    return ok;
}

static toon_status describe_sheet(const toon_sheet *sheet, const sheet_files *files, json_t **out,
                                  toon_error *err)
{
    const toon_sheet_info *info = &sheet->info;
    const char *images[TOON_SHEET_LAYERS];
    for (size_t i = 0; i < TOON_SHEET_LAYERS; i++) {
        images[i] = sheet->layers[i] ? toon_path_name(files->paths[i]) : NULL;
    }
    json_error_t error;
    /* clang-format off */
    *out = json_pack_ex(&error, 0, "{s[] s{} s{ss ss ss ss* ss* ss s{sisi} ss sf sf s[]}}",
                        "frames", "animations", "meta",
                        "app", "toonrast",
                        "version", TOON_VERSION,
                        "image", images[TOON_SHEET_COLOR],
                        "normalImage", images[TOON_SHEET_NORMALS],
                        "depthImage", images[TOON_SHEET_DEPTH],
                        "format", "RGBA8888",
                        "size", "w", sheet->width, "h", sheet->height,
                        "scale", "1",
                        "pixelsPerUnit", (double)info->pixels_per_unit,
                        "depthRange", (double)info->depth_range,
                        "frameTags");
    /* clang-format on */
    if (!*out && json_error_code(&error) == json_error_invalid_utf8) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "%.500s: JSON cannot hold a name that is not UTF-8; choose another",
                         files->paths[TOON_SHEET_COLOR]);
    }
    bool ok = *out != NULL;
    for (int last = 0; ok && last < info->cell_count; last++) {
        if (last + 1 == info->cell_count || info->cells[last + 1].frame == 0) {
            ok = add_tag(*out, info, last - info->cells[last].frame, last);
        }
    }
    return ok ? TOON_OK : toon_fail_memory(err);
}

static toon_status write_json(const json_t *atlas, const toon_allocator *allocator,
                              toon_output *output, toon_error *err)
{
    const size_t flags = JSON_INDENT(1) | JSON_REAL_PRECISION(9);
    const size_t size = json_dumpb(atlas, NULL, 0, flags);
    char *text = toon_alloc(allocator, size + 1, 1);
    if (!text || size == 0 || json_dumpb(atlas, text, size, flags) != size) {
        toon_free(allocator, text);
        return toon_fail_memory(err);
    }
    text[size] = '\n';
    const toon_status status = toon_output_write(output, text, size + 1, err);
    toon_free(allocator, text);
    return status;
}

static toon_status write_files(const toon_sheet *sheet, const json_t *atlas, sheet_files *files,
                               const toon_png_desc *png, toon_error *err)
{
    const toon_allocator *allocator = &sheet->arena.allocator;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        const toon_image image = toon_sheet_image(sheet, (toon_sheet_layer)i);
        if (i == ATLAS || image.pixels) {
            const toon_output_desc desc = {.path = files->paths[i], .allocator = *allocator};
            TOON_TRY(toon_output_create(&desc, &files->outputs[i], err));
            TOON_TRY(i == ATLAS ? write_json(atlas, allocator, files->outputs[i], err)
                                : toon_png_write(files->outputs[i], &image, png, err));
            TOON_TRY(toon_output_close(files->outputs[i], err));
        }
    }
    for (size_t i = 0; i < FILE_COUNT; i++) {
        TOON_TRY(files->outputs[i] ? toon_output_commit(files->outputs[i], err) : TOON_OK);
    }
    return TOON_OK;
}

toon_status toon_sheet_save(const toon_sheet *sheet, const char *path, const toon_png_desc *png,
                            toon_error *err)
{
    sheet_files files = {0};
    TOON_TRY(name_files(path, &files, err));
    json_t *atlas = NULL;
    toon_status status = describe_sheet(sheet, &files, &atlas, err);
    if (status == TOON_OK) {
        status = write_files(sheet, atlas, &files, png, err);
    }
    for (size_t i = 0; i < FILE_COUNT; i++) {
        toon_output_destroy(files.outputs[i]);
    }
    json_decref(atlas);
    return status;
}
