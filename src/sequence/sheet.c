/* Making a sheet, from one scene or many. */
#include "sequence/sheet.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/pixel_art.h"
#include "sequence/animation.h"

enum {
    DEFAULT_FPS = 12,
    DEFAULT_DIRECTIONS = 8,
};

static bool holds_names(const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!names || !names[i]) {
            return false;
        }
    }
    return true;
}

static toon_status check_desc(const toon_sheet_desc *desc, toon_error *err)
{
    TOON_TRY(toon_check_fps(desc->fps, err));
    const float scale = desc->pixels_per_unit;
    const char *fault = NULL;
    if (desc->directions < 0 || desc->directions > TOON_MAX_DIRECTIONS) {
        fault = "directions must be 1 to 360";
    } else if (scale != 0 && !(scale >= 1e-20f && scale <= 1e20f)) {
        fault = "pixels_per_unit must be 1e-20 to 1e20";
    } else if (desc->padding < 0 || desc->padding > TOON_MAX_SIZE) {
        fault = "padding must be 0 to 16384 pixels";
    } else if (desc->max_size < 0 || desc->max_size > TOON_MAX_SIZE) {
        fault = "max_size must be 1 to 16384 pixels";
    } else if (desc->columns < 0) {
        fault = "columns must be at least 1";
    } else if (desc->columns > 0 && desc->pack) {
        fault = "a packed sheet has no columns; drop one of the two";
    } else if (!holds_names(desc->clips, desc->clip_count)) {
        fault = "clips must hold clip_count names";
    } else if (!holds_names(desc->once_clips, desc->once_clip_count)) {
        fault = "once_clips must hold once_clip_count names";
    }
    return fault ? toon_fail(err, TOON_ERROR_ARGUMENT, "%s", fault) : TOON_OK;
}

toon_status toon_atlas_create(const toon_sheet_desc *desc, toon_atlas **out, toon_error *err)
{
    *out = NULL;
    toon_sheet_desc filled = desc ? *desc : (toon_sheet_desc){0};
    TOON_TRY(check_desc(&filled, err));
    filled.fps = filled.fps != 0 ? filled.fps : DEFAULT_FPS;
    if (filled.directions == 0) {
        filled.directions = filled.tile ? 1 : DEFAULT_DIRECTIONS;
    }

    toon_arena arena = {.allocator = filled.allocator};
    toon_atlas *atlas = NULL;
    bool *found = NULL;
    toon_sheet *sheet = toon_alloc(&filled.allocator, 1, sizeof *sheet);
    if (!sheet || !TOON_ARENA_ARRAY(&arena, atlas, 1) ||
        !TOON_ARENA_ARRAY(&arena, found, filled.clip_count + filled.once_clip_count)) {
        toon_free(&filled.allocator, sheet);
        toon_arena_clear(&arena);
        return toon_fail_memory(err);
    }
    *sheet = (toon_sheet){filled, .arena = {.allocator = filled.allocator}, .info.fps = filled.fps};
    *atlas = (toon_atlas){.sheet = sheet, .arena = arena, .found = found};
    *out = atlas;
    return TOON_OK;
}

void toon_atlas_destroy(toon_atlas *atlas)
{
    if (atlas) {
        toon_sheet_destroy(atlas->sheet);
        toon_free(&atlas->arena.allocator, atlas->sprites);
        toon_arena_clear(&atlas->arena);
    }
}

static void note_view(toon_sheet *sheet, int first_cell, const toon_sheet_view *view, int scale)
{
    for (int i = first_cell; i < sheet->info.cell_count; i++) {
        toon_sheet_cell *cell = &sheet->cells[i];
        cell->pivot_x = view->pivot_x * scale;
        cell->pivot_y = view->pivot_y * scale;
        cell->pixels_per_unit = view->pixels_per_unit * (float)scale;
        cell->depth_range = view->depth_range;
    }
}

/* The first scene sets the cells' size and their pixel art. */
static toon_status agree(const toon_sheet_job *job, toon_error *err)
{
    toon_atlas *atlas = job->atlas;
    toon_sheet_info *info = &atlas->sheet->info;
    const toon_pixel_art *art = &toon_scene_frame(job->scene)->pixel_art;
    const int scale = toon_pixel_scale(art);
    const int width = job->view.width * scale;
    const int height = job->view.height * scale;
    if (info->cell_count == 0) {
        info->cell_width = width;
        info->cell_height = height;
        atlas->art = *art;
        atlas->art.palette = atlas->colors;
        for (int i = 0; i < art->palette_count; i++) {
            atlas->colors[i] = art->palette[i];
        }
    }
    if (width != info->cell_width || height != info->cell_height ||
        scale != toon_pixel_scale(&atlas->art)) {
        return toon_fail(
            err, TOON_ERROR_ARGUMENT,
            "its cells would be %dx%d, and those so far are %dx%d; give all the scenes "
            "one size and scale",
            width, height, info->cell_width, info->cell_height);
    }
    return TOON_OK;
}

static toon_status run_job(toon_sheet_job *job, toon_renderer *renderer, toon_error *err)
{
    toon_atlas *atlas = job->atlas;
    const toon_sheet_info *info = &atlas->sheet->info;
    const int first_cell = info->cell_count;
    TOON_TRY(agree(job, err));
    TOON_TRY(toon_sheet_plan(job, err));
    if (!job->desc->pack) { /* Before the long work. */
        TOON_TRY(toon_sheet_lay_out_grid(atlas->sheet, err));
    }
    if (!TOON_RESERVE(&atlas->arena.allocator, atlas->sprites, (size_t)info->cell_count)) {
        return toon_fail_memory(err);
    }
    TOON_TRY(job->desc->tile ? toon_tile_fit(job, err) : toon_sheet_fit(job, err));
    note_view(atlas->sheet, first_cell, &job->view, toon_pixel_scale(&atlas->art));
    return toon_sheet_draw(job, renderer, err);
}

toon_status toon_atlas_add(toon_atlas *atlas, toon_scene *scene, toon_renderer *renderer,
                           const char *name, toon_error *err)
{
    toon_sheet_job job = {
        .atlas = atlas,
        .desc = &atlas->sheet->desc,
        .scene = scene,
        .name = name,
        .scratch = {.allocator = atlas->arena.allocator},
        .view = {.width = toon_scene_width(scene), .height = toon_scene_height(scene)},
    };
    const toon_status status = run_job(&job, renderer, err);
    toon_sheet_end_job(&job);
    return status;
}

toon_status toon_atlas_finish(toon_atlas *atlas, toon_sheet **out, toon_error *err)
{
    *out = NULL;
    if (atlas->sheet->info.cell_count == 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "the atlas is empty; add a scene first");
    }
    TOON_TRY(toon_sheet_check_found(atlas, err));
    TOON_TRY(toon_sheet_filter(atlas, err));
    TOON_TRY(toon_sheet_make_pages(atlas, err));
    *out = atlas->sheet;
    atlas->sheet = NULL;
    return TOON_OK;
}

toon_status toon_sheet_create(toon_scene *scene, toon_renderer *renderer,
                              const toon_sheet_desc *desc, toon_sheet **out, toon_error *err)
{
    *out = NULL;
    toon_atlas *atlas = NULL;
    TOON_TRY(toon_atlas_create(desc, &atlas, err));
    toon_status status = toon_atlas_add(atlas, scene, renderer, NULL, err);
    status = status == TOON_OK ? toon_atlas_finish(atlas, out, err) : status;
    toon_atlas_destroy(atlas);
    return status;
}

void toon_sheet_destroy(toon_sheet *sheet)
{
    if (sheet) {
        toon_free(&sheet->arena.allocator, sheet->cells);
        toon_arena_clear(&sheet->arena);
        toon_free(&sheet->arena.allocator, sheet);
    }
}

toon_sheet_info toon_sheet_describe(const toon_sheet *sheet)
{
    toon_sheet_info info = sheet->info;
    info.cells = sheet->cells;
    info.pivot_x = info.cells->pivot_x;
    info.pivot_y = info.cells->pivot_y;
    info.pixels_per_unit = info.cells->pixels_per_unit;
    info.depth_range = info.cells->depth_range;
    return info;
}

toon_image toon_sheet_page(const toon_sheet *sheet, int page, toon_sheet_layer layer)
{
    if (page < 0 || page >= sheet->info.page_count) {
        return (toon_image){0};
    }
    const toon_page *found = &sheet->pages[page];
    const uint8_t *pixels = (unsigned)layer < TOON_SHEET_LAYERS ? found->layers[layer] : NULL;
    return (toon_image){pixels, found->width, found->height, 4 * (size_t)found->width};
}

toon_image toon_sheet_image(const toon_sheet *sheet, toon_sheet_layer layer)
{
    return toon_sheet_page(sheet, 0, layer);
}
