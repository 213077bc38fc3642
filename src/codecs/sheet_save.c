/* Writing a sheet's images, and the JSON that game engines read with them. */
#include "base/error.h"
#include "base/maths.h"
#include "codecs/saver.h"
#include "io/json_write.h"
#include "io/path.h"
#include "sequence/sheet.h"

#include <math.h>
#include <stdio.h>

enum {
    ATLAS = TOON_SHEET_LAYERS, /* The JSON comes after the layers. */
    FILE_COUNT,
};

typedef struct sheet_files {
    char paths[FILE_COUNT][TOON_PATH_SIZE];
} sheet_files;

static toon_status name_files(const toon_saver *saver, sheet_files *files, toon_error *err)
{
    const char *path = saver->path;
    if (!*toon_path_name(path) || strcmp(path, "-") == 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "a sheet needs a file's name, such as hero.png");
    }
    const char *end = toon_path_extension(path);
    const char *const parts[FILE_COUNT] = {end, "-normal", "-depth", ".json"};
    for (size_t i = 0; i < FILE_COUNT; i++) {
        const char *extension =
            i == TOON_SHEET_COLOR || i == ATLAS ? "" : saver->encoder->extension;
        if (snprintf(files->paths[i], TOON_PATH_SIZE, "%.*s%s%s", (int)(end - path), path, parts[i],
                     extension) >= TOON_PATH_SIZE) {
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

static toon_status write_json(toon_saver *saver, const char *path, const json_t *atlas,
                              toon_error *err)
{
    toon_output *output = NULL;
    TOON_TRY(toon_saver_add_file(saver, path, &output, err));
    const size_t flags = JSON_INDENT(1) | JSON_REAL_PRECISION(9);
    return toon_json_write(atlas, flags, &saver->desc.allocator, output, err);
}

toon_status toon_saver_add_sheet(toon_saver *saver, const toon_sheet *sheet, toon_error *err)
{
    sheet_files files;
    TOON_TRY(name_files(saver, &files, err));
    for (toon_sheet_layer layer = TOON_SHEET_COLOR; layer <= TOON_SHEET_DEPTH; layer++) {
        toon_image page = toon_sheet_image(sheet, layer);
        if (page.pixels) {
            TOON_TRY(toon_save_frames(saver, files.paths[layer], toon_frames_of_image(&page),
                                      (toon_progress){0}, err));
        }
    }
    json_t *atlas = NULL;
    toon_status status = describe_sheet(sheet, &files, &atlas, err);
    status = status == TOON_OK ? write_json(saver, files.paths[ATLAS], atlas, err) : status;
    json_decref(atlas);
    return status;
}

toon_status toon_sheet_save(const toon_sheet *sheet, const char *path, const toon_png_desc *png,
                            toon_error *err)
{
    const toon_saver_desc desc = {path, png ? *png : (toon_png_desc){0}, sheet->arena.allocator};
    toon_saver *saver = NULL;
    TOON_TRY(toon_saver_create(&desc, &saver, err));
    return toon_saver_finish(saver, toon_saver_add_sheet(saver, sheet, err), err);
}
