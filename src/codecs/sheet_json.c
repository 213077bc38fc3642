/* A sheet's JSON: Aseprite's form, with the keys that Phaser and PixiJS add to it. */
#include "codecs/sheet_files.h"
#include "io/json_write.h"

#include <math.h>

/* Both return `to`, or release it and return NULL if anything is NULL. They take `value`. */
static json_t *put(json_t *to, const char *key, json_t *value)
{
    if (json_object_set_new(to, key, value) != 0) {
        json_decref(to);
        return NULL;
    }
    return to;
}

static json_t *append(json_t *to, json_t *value)
{
    if (json_array_append_new(to, value) != 0) {
        json_decref(to);
        return NULL;
    }
    return to;
}

/* Phaser finds a tag's frames by their index. A still among several models is found by its name,
 * unless that could be an index. */
static json_t *name_cell(const toon_sheet *sheet, int index)
{
    const toon_sheet_cell *cell = &sheet->cells[index];
    if (!cell->scene || cell->frame > 0 || toon_tag_end(sheet, index) > index + 1) {
        return json_sprintf("%d", index);
    }
    json_t *tag = toon_json_text(cell->tag);
    if (!tag || sheet->desc.directions > 1 ||
        strcmp(cell->tag + strspn(cell->tag, "0123456789"), "_0") == 0) {
        return tag;
    }
    json_t *name = json_stringn(json_string_value(tag), json_string_length(tag) - strlen("_0"));
    json_decref(tag);
    return name;
}

/* Phaser reads `anchor` or `pivot`, PixiJS `anchor`. */
static json_t *describe_cell(const toon_sheet *sheet, int index)
{
    const toon_sheet_cell *cell = &sheet->cells[index];
    const int w = sheet->info.cell_width;
    const int h = sheet->info.cell_height;
    const double x = (double)cell->pivot_x / w;
    const double y = (double)cell->pivot_y / h;
    /* clang-format off */
    return json_pack("{so s{sisisisi} sb sb s{sisisisi} s{sisi} si s{sfsf} s{sfsf}}",
                     "filename", name_cell(sheet, index),
                     "frame", "x", cell->x, "y", cell->y, "w", cell->width, "h", cell->height,
                     "rotated", 0,
                     "trimmed", cell->width < w || cell->height < h,
                     "spriteSourceSize", "x", cell->left, "y", cell->top,
                                         "w", cell->width, "h", cell->height,
                     "sourceSize", "w", w, "h", h,
                     "duration", (int)round(1000 / sheet->info.fps),
                     "pivot", "x", x, "y", y,
                     "anchor", "x", x, "y", y);
    /* clang-format on */
}

static json_t *list_frames(const toon_sheet *sheet, int page)
{
    json_t *frames = json_array();
    for (int i = 0; frames && i < sheet->info.cell_count; i++) {
        frames = sheet->cells[i].page == page ? append(frames, describe_cell(sheet, i)) : frames;
    }
    return frames;
}

/* PixiJS finds a frame by its place in the array. Where that is not its name, they are a hash. */
static json_t *page_frames(const toon_sheet *sheet, int page)
{
    json_t *list = list_frames(sheet, page);
    if (!list || (sheet->info.page_count == 1 && !sheet->cells->scene)) {
        return list;
    }
    json_t *hash = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *frame = json_array_get(list, i);
        hash = put(hash, json_string_value(json_object_get(frame, "filename")), json_incref(frame));
    }
    json_decref(list);
    return hash;
}

static json_t *put_scale(json_t *to, const toon_sheet_cell *cell)
{
    to = put(to, "pixelsPerUnit", json_real((double)cell->pixels_per_unit));
    return put(to, "depthRange", json_real((double)cell->depth_range));
}

static json_t *list_tags(const toon_sheet *sheet)
{
    json_t *tags = json_array();
    for (int i = 0; tags && i < sheet->info.cell_count; i = toon_tag_end(sheet, i)) {
        const toon_sheet_cell *cell = &sheet->cells[i];
        json_t *tag = json_pack("{so si si ss ss*}", "name", toon_json_text(cell->tag), "from", i,
                                "to", toon_tag_end(sheet, i) - 1, "direction", "forward", "repeat",
                                cell->once ? "1" : NULL);
        tags = append(tags, cell->scene ? put_scale(tag, cell) : tag);
    }
    return tags;
}

static json_t *list_animations(const toon_sheet *sheet)
{
    json_t *animations = json_object();
    for (int i = 0; animations && i < sheet->info.cell_count;) {
        json_t *tag = toon_json_text(sheet->cells[i].tag);
        json_t *names = json_array();
        for (const int end = toon_tag_end(sheet, i); i < end; i++) {
            names = append(names, name_cell(sheet, i));
        }
        animations = put(animations, json_string_value(tag), names);
        json_decref(tag);
    }
    return animations;
}

static json_t *name_file(const toon_saver *saver, int page, size_t file)
{
    toon_sheet_path path;
    return json_string(toon_sheet_file(saver, page, file, &path));
}

static json_t *describe_page(const toon_saver *saver, const toon_sheet *sheet, int page)
{
    static const char *const keys[TOON_SHEET_LAYERS] = {"image", "normalImage", "depthImage"};
    const toon_page *drawn = &sheet->pages[page];
    json_t *meta = json_pack("{ss ss}", "app", "toonrast", "version", TOON_VERSION);
    for (size_t layer = 0; layer < TOON_SHEET_LAYERS; layer++) {
        meta = drawn->layers[layer] ? put(meta, keys[layer], name_file(saver, page, layer)) : meta;
    }
    meta = put(meta, "format", json_string("RGBA8888"));
    meta = put(meta, "size", json_pack("{sisi}", "w", drawn->width, "h", drawn->height));
    return put_scale(put(meta, "scale", json_string("1")), sheet->cells);
}

/* PixiJS follows `related_multi_packs`. Phaser wants every page in `textures`. */
static json_t *describe_sheet(const toon_saver *saver, const toon_sheet *sheet)
{
    json_t *meta = put(describe_page(saver, sheet, 0), "frameTags", list_tags(sheet));
    json_t *atlas = put(json_object(), "frames", page_frames(sheet, 0));
    atlas = put(atlas, "animations", list_animations(sheet));
    if (sheet->info.page_count > 1) {
        json_t *others = json_array();
        json_t *textures = json_array();
        for (int page = 0; page < sheet->info.page_count; page++) {
            others = page > 0 ? append(others, name_file(saver, page, TOON_SHEET_JSON)) : others;
            textures = append(textures, put(describe_page(saver, sheet, page), "frames",
                                            list_frames(sheet, page)));
        }
        meta = put(meta, "related_multi_packs", others);
        atlas = put(atlas, "textures", textures);
    }
    return put(atlas, "meta", meta);
}

static toon_status check_name(const char *path, toon_error *err)
{
    json_error_t error;
    json_t *name = json_pack_ex(&error, 0, "s", toon_path_name(path));
    const bool bad = !name && json_error_code(&error) == json_error_invalid_utf8;
    json_decref(name);
    return bad ? toon_fail(err, TOON_ERROR_ARGUMENT,
                           "%.500s: JSON cannot hold a name that is not UTF-8; choose another",
                           path)
               : TOON_OK;
}

toon_status toon_save_sheet_json(toon_saver *saver, const toon_sheet *sheet, int page,
                                 toon_error *err)
{
    toon_sheet_path path;
    toon_output *output = NULL;
    toon_sheet_file(saver, page, TOON_SHEET_JSON, &path);
    TOON_TRY(check_name(saver->path, err));
    TOON_TRY(toon_saver_add_file(saver, path.text, &output, err));
    json_t *atlas = page == 0 ? describe_sheet(saver, sheet)
                              : put(put(json_object(), "frames", page_frames(sheet, page)), "meta",
                                    describe_page(saver, sheet, page));
    const size_t flags = JSON_INDENT(1) | JSON_REAL_PRECISION(9);
    const toon_status status =
        atlas ? toon_json_write(atlas, flags, &saver->desc.allocator, output, err)
              : toon_fail_memory(err);
    json_decref(atlas);
    return status == TOON_OK ? toon_output_close(output, err) : status;
}
