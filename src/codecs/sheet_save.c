/* Naming a sheet's files, and writing its pages and strips. */
#include "base/memory.h"
#include "codecs/sheet_files.h"
#include "io/json_write.h"

#include <stdio.h>

enum {
    LONGEST_TAG = 160, /* Bytes of it that go into a file's name. */
    LONGEST_PART = LONGEST_TAG + 64,
};

/* `part` goes between the saver's stem and the file's ending. A strip's count must come last. */
static const char *name_file(const toon_saver *saver, const char *part, size_t file,
                             const char *last, toon_sheet_path *out)
{
    static const char *const endings[] = {"", "-normal", "-depth", ".json", ".tres"};
    const char *end = toon_path_extension(saver->path);
    const char *data =
        saver->encoder->encode == toon_encode_png ? saver->encoder->extension : ".png";
    const char *extension = file == TOON_SHEET_COLOR ? end : file < TOON_SHEET_LAYERS ? data : "";
    (void)snprintf(out->text, sizeof out->text, "%.*s%s%s%s%s", (int)(end - saver->path),
                   saver->path, part, endings[file], last, extension);
    return toon_path_name(out->text);
}

const char *toon_sheet_file(const toon_saver *saver, int page, size_t file, toon_sheet_path *out)
{
    char number[16];
    (void)snprintf(number, sizeof number, "-%d", page);
    return name_file(saver, page > 0 ? number : "", file, "", out);
}

/* Normals and depths are data, so they are PNG whatever the picture is. The file is closed, as
 * there may be more than a process can have open. */
static toon_status save_image(toon_saver *saver, const toon_sheet *sheet, size_t layer,
                              const toon_sheet_path *path, toon_image image, toon_error *err)
{
    toon_frames still = toon_frames_of_image(&image);
    if (layer == TOON_SHEET_COLOR) {
        still.palette = sheet->has_palette ? &sheet->palette : NULL;
        TOON_TRY(toon_save_frames(saver, path->text, still, (toon_progress){0}, err));
    } else {
        toon_output *output = NULL;
        TOON_TRY(toon_saver_add_file(saver, path->text, &output, err));
        TOON_TRY(toon_encode_png(&still, &saver->desc.png, output, err));
    }
    return toon_output_close(saver->outputs[saver->output_count - 1], err);
}

/* What no file system, and no numbered name, gives a meaning to. */
static void make_plain(char *text)
{
    for (; *text; text++) {
        if ((unsigned char)*text < 0x20 || strchr("/\\:*?\"<>|%\x7F", *text)) {
            *text = '_';
        }
    }
}

static void fill_strip(const toon_sheet *sheet, const toon_sheet_cell *cells, size_t layer,
                       const toon_image *strip, uint8_t *pixels)
{
    toon_sheet_clear(pixels, (size_t)strip->width * (size_t)strip->height, layer);
    for (int x = 0; x < strip->width; x += sheet->info.cell_width, cells++) {
        const toon_image page = toon_sheet_page(sheet, cells->page, (toon_sheet_layer)layer);
        const toon_image kept =
            toon_image_part(&page, (toon_area){cells->x, cells->y, cells->width, cells->height});
        toon_paste(&kept, pixels, strip->width, x + cells->left, cells->top);
    }
}

/* GameMaker cuts up an image whose name ends in _stripN. */
static toon_status save_strip(toon_saver *saver, const toon_sheet *sheet, int first, size_t layer,
                              toon_error *err)
{
    const toon_sheet_cell *cells = &sheet->cells[first];
    const int count = toon_tag_end(sheet, first) - first;
    if (count > TOON_MAX_SIZE / sheet->info.cell_width) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "the strip of \"%.80s\" would pass the limit of %d pixels a side; use "
                         "smaller cells or a lower fps",
                         cells->tag, TOON_MAX_SIZE);
    }
    char tag[LONGEST_TAG];
    char last[24];
    toon_sheet_path path;
    (void)snprintf(tag, sizeof tag, "_%s", cells->tag);
    (void)snprintf(last, sizeof last, "_strip%d", count);
    toon_json_blot_strays(tag, strlen(tag)); /* The cut may fall within a character. */
    make_plain(tag);
    name_file(saver, tag, layer, last, &path);

    const int width = count * sheet->info.cell_width;
    const int height = sheet->info.cell_height;
    uint8_t *pixels = toon_alloc(&saver->desc.allocator, (size_t)width * (size_t)height, 4);
    if (!pixels) {
        return toon_fail_memory(err);
    }
    const toon_image strip = {pixels, width, height, 4 * (size_t)width};
    fill_strip(sheet, cells, layer, &strip, pixels);
    const toon_status status = save_image(saver, sheet, layer, &path, strip, err);
    toon_free(&saver->desc.allocator, pixels);
    return status;
}

static toon_status save_layer(toon_saver *saver, const toon_sheet *sheet, size_t layer,
                              toon_error *err)
{
    for (int page = 0; page < sheet->info.page_count; page++) {
        toon_sheet_path path;
        toon_sheet_file(saver, page, layer, &path);
        TOON_TRY(save_image(saver, sheet, layer, &path,
                            toon_sheet_page(sheet, page, (toon_sheet_layer)layer), err));
    }
    for (int i = 0; sheet->desc.strips && i < sheet->info.cell_count; i = toon_tag_end(sheet, i)) {
        TOON_TRY(save_strip(saver, sheet, i, layer, err));
    }
    return TOON_OK;
}

toon_status toon_saver_add_sheet(toon_saver *saver, const toon_sheet *sheet, toon_error *err)
{
    const char *path = saver->path;
    if (!*toon_path_name(path) || strcmp(path, "-") == 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "a sheet needs a file's name, such as hero.png");
    }
    if (strlen(path) + LONGEST_PART >= TOON_PATH_SIZE) {
        return toon_fail(err, TOON_ERROR_FILE, "%.200s: the name is too long", path);
    }
    for (size_t layer = 0; layer < TOON_SHEET_LAYERS; layer++) {
        TOON_TRY(sheet->pages->layers[layer] ? save_layer(saver, sheet, layer, err) : TOON_OK);
    }
    for (int page = 0; page < sheet->info.page_count; page++) {
        TOON_TRY(toon_save_sheet_json(saver, sheet, page, err));
    }
    return sheet->desc.godot ? toon_save_sheet_godot(saver, sheet, err) : TOON_OK;
}

toon_status toon_sheet_save(const toon_sheet *sheet, const char *path, const toon_png_desc *png,
                            toon_error *err)
{
    const toon_saver_desc desc = {path, png ? *png : (toon_png_desc){0},
                                  .allocator = sheet->arena.allocator};
    toon_saver *saver = NULL;
    TOON_TRY(toon_saver_create(&desc, &saver, err));
    return toon_saver_finish(saver, toon_saver_add_sheet(saver, sheet, err), err);
}
