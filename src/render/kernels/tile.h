/* Drawing one tile: visibility first, then shading what is left, then each output pixel once. */
#ifndef TOON_RENDER_KERNELS_TILE_H
#define TOON_RENDER_KERNELS_TILE_H

#include "raster/kernels/strokes.h"
#include "render/kernels/output.h"
#include "render/kernels/results.h"

enum {
    /* Past either of these, what is visible so far is shaded and may be painted over later. That
     * bounds a tile's memory under any overdraw, and changes no pixel. */
    MAX_COVERS = 8192,
    MAX_RUNS = 256,

    CUTOUT_COVERS = 96,     /* Enough to fill a round of alpha tests. */
    OCCLUDING_COVERS = 128, /* Enough to hide more than it costs to find out what they hide. */
    TILE_VALUES = TOON_TILE_BLOCKS * TOON_MAX_SAMPLES * TOON_BLOCK_PIXELS,
};

/* Covers in a row that come from one pass. */
typedef struct run {
    const toon_pass *pass;
    size_t first;
} run;

typedef struct tile {
    depth_tile depth;
    _Alignas(64) uint32_t pixels[TILE_VALUES];
    _Alignas(64) uint32_t ids[TOON_TILE_BLOCKS * TOON_BLOCK_PIXELS];
    shading shading;
    chunk chunk;

    const toon_shot *shot;
    size_t cover_count, run_count;
    size_t uncut_count;  /* The last covers, which still await their alpha test. */
    size_t fresh_covers; /* Drawn since the blocks' farthest depths were last found. */
    run runs[MAX_RUNS];
    toon_cover covers[MAX_COVERS + MOST_VISITS];
    depth_plane cover_depths[CUTOUT_COVERS + MOST_VISITS];
} tile;

INLINE bool is_plain_ink(const toon_pass *pass)
{
    return pass->surface.is_outline && !pass->blends &&
           pass->surface.shader->material.outline.light_mix == 0;
}

static void paint_covers(tile *t, const toon_pass *pass, const toon_cover *covers, size_t count)
{
    const toon_shot *shot = t->shot;
    const int samples = shot->grid.samples;
    const toon_program program =
        shot->kind == TOON_SHOT_COLOR ? TOON_PROGRAM_COLOR : TOON_PROGRAM_NORMAL;
    if (shot->ids.rows) {
        write_constant(t->ids, 1, covers, count, pass->id);
    }
    if (pass->holdout ? shot->color.rows != NULL
                      : program == TOON_PROGRAM_COLOR && is_plain_ink(pass)) {
        write_constant(t->pixels, samples, covers, count,
                       pass->holdout ? pass->flat : pass->surface.shader->ink);
        return;
    }
    for (size_t done = 0, step = 0; shot->color.rows && done < count; done += step) {
        step = shade_covers(&t->shading, shot, pass, t->depth.area, program, &covers[done],
                            count - done);
        write_results(t->pixels, samples, &covers[done], step, &t->shading, pass->blends);
    }
}

/* Paints the covers listed so far, and empties the list. It holds blended covers or others, never
 * both; blended ones hide nothing, and all come from one pass. */
static void flush_covers(tile *t)
{
    uint64_t taken[TOON_TILE_BLOCKS] = {0};
    for (; t->run_count > 0; t->run_count--) {
        const run last = t->runs[t->run_count - 1];
        size_t count = t->cover_count - last.first;
        if (!last.pass->blends && t->shot->kind != TOON_SHOT_SHADOW) {
            count = drop_hidden(&t->covers[last.first], count, taken);
        }
        paint_covers(t, last.pass, &t->covers[t->cover_count - count], count);
        t->cover_count = last.first;
    }
}

/* Makes sure that the last run is this pass's. */
static void start_run(tile *t, const toon_pass *pass)
{
    if (t->run_count > 0 && t->runs[t->run_count - 1].pass == pass) {
        return;
    }
    if (t->run_count == MAX_RUNS || (pass->blends && t->run_count > 0)) {
        flush_covers(t);
    }
    t->runs[t->run_count++] = (run){pass, t->cover_count};
}

/* Runs the alpha test on the covers that await it, and writes the depth of what is left. */
static void cut_covers(tile *t, const toon_pass *pass)
{
    const size_t count = t->uncut_count;
    toon_cover *covers = &t->covers[t->cover_count - count];
    for (size_t done = 0, step = 0; done < count; done += step) {
        step = shade_covers(&t->shading, t->shot, pass, t->depth.area, TOON_PROGRAM_ALPHA_TEST,
                            &covers[done], count - done);
        cut_holes(&covers[done], step, &t->shading);
    }
    if (pass->writes_depth) {
        t->cover_count -=
            count - commit_covers(&t->depth, t->shot->grid.samples, covers, t->cover_depths, count);
    }
    t->uncut_count = 0;
}

/* Draws the chunk's entries, and empties it. */
static void draw_chunk(tile *t, const toon_pass *pass)
{
    const toon_shot *shot = t->shot;
    const bool only_tests = pass->cuts || !pass->writes_depth;
    set_up_chunk(&t->chunk, shot->bins, &pass->triangles, t->depth.area, shot->grid.samples);
    for (size_t slot = 0; slot < t->chunk.count;) {
        visits blocks;
        slot = list_blocks(&t->chunk, slot, &t->depth, &blocks);
        if (shot->kind == TOON_SHOT_SHADOW && !pass->cuts) {
            cover_depth(&t->chunk, &blocks, &t->depth);
            t->fresh_covers += blocks.count;
            continue;
        }
        start_run(t, pass);
        const cover_output out = {
            .covers = &t->covers[t->cover_count],
            .depths = only_tests ? &t->cover_depths[t->uncut_count] : NULL,
        };
        const size_t added = cover_blocks(&t->chunk, &blocks, &t->depth, shot->grid.samples, out);
        t->cover_count += added;
        t->fresh_covers += pass->writes_depth ? added : 0;
        t->uncut_count += pass->cuts ? added : 0;

        const bool full = t->cover_count >= MAX_COVERS;
        if (t->uncut_count >= CUTOUT_COVERS ||
            (t->uncut_count > 0 && (full || slot == t->chunk.count))) {
            cut_covers(t, pass);
        }
        if (full) {
            flush_covers(t);
        }
    }
    t->chunk.count = 0;
}

/* A stroke needs no shading, so it is painted at once, over what was drawn before. */
static void draw_strokes(tile *t, const toon_pass *pass, const toon_segment *segment)
{
    const toon_shot *shot = t->shot;
    flush_covers(t);
    for (size_t i = 0; i < segment->count; i++) {
        const toon_stroke *stroke = toon_bins_stroke(shot->bins, segment->entries[i]);
        const size_t count = cover_stroke(stroke, &t->depth, shot->grid.samples, t->covers);
        write_constant(t->pixels, shot->grid.samples, t->covers, count,
                       pass->holdout ? 0 : stroke->value);
        if (shot->ids.rows) {
            write_constant(t->ids, 1, t->covers, count, pass->id);
        }
    }
}

static void draw_triangles(tile *t, const toon_pass *pass, const toon_segment *segment)
{
    chunk *c = &t->chunk;
    for (size_t done = 0, step = 0; done < segment->count; done += step) {
        step = toon_min_size(segment->count - done, CHUNK - c->count);
        memcpy(&c->entries[c->count], &segment->entries[done], step * sizeof *c->entries);
        c->count += step;
        if (c->count == CHUNK) {
            draw_chunk(t, pass);
        }
    }
}

INLINE const toon_pass *pass_of(const toon_shot *shot, const toon_segment *segment)
{
    return &shot->passes[shot->triangle_jobs[segment->job].pass];
}

/* Draws the segments of one pass, and returns the next segment. */
static const toon_segment *draw_pass(tile *t, const toon_segment *segment)
{
    const toon_shot *shot = t->shot;
    const toon_pass *pass = pass_of(shot, segment);
    if (t->fresh_covers >= OCCLUDING_COVERS) {
        find_farthest(&t->depth, shot->grid.samples);
        t->fresh_covers = 0;
    }
    for (; segment && pass_of(shot, segment) == pass;
         segment = toon_bins_segment(shot->bins, segment->next)) {
        if (toon_stop_poll(shot->stop)) {
            return NULL;
        }
        if (pass->traced) {
            draw_strokes(t, pass, segment);
        } else {
            draw_triangles(t, pass, segment);
        }
    }
    draw_chunk(t, pass);
    return segment;
}

static void begin_tile(tile *t, const toon_shot *shot, tile_area area)
{
    prefetch_rows(&shot->color, area);
    t->shot = shot;
    t->cover_count = t->run_count = t->uncut_count = t->fresh_covers = t->chunk.count = 0;
    clear_depth(&t->depth, &shot->grid, area);
    if (shot->color.rows) {
        clear_values(t->pixels, area, shot->grid.samples, shot->background);
    }
    if (shot->ids.rows) {
        clear_values(t->ids, area, 1, 0);
    }
}

static void end_tile(tile *t)
{
    const toon_shot *shot = t->shot;
    flush_covers(t);
    if (shot->kind == TOON_SHOT_SHADOW) {
        resolve_shadows(&t->depth);
    } else if (shot->grid.samples > 1) {
        resolve_colors(t->pixels, t->depth.area);
    }
    write_blocks(&shot->color, t->depth.area, t->pixels);
    write_blocks(&shot->depth, t->depth.area, t->depth.depth);
    write_blocks(&shot->ids, t->depth.area, t->ids);
}

/* Long rows fill several times faster than short ones, so the first of a row of empty tiles does
 * them all. */
static void fill_empty_tiles(const toon_shot *shot, size_t index, tile_area area)
{
    if (area.x > 0 && toon_bins_is_empty(shot->bins, index - 1)) {
        return;
    }
    while (area.x + area.width < shot->grid.width && toon_bins_is_empty(shot->bins, ++index)) {
        area.width = toon_min_int(area.width + TOON_TILE_SIZE, shot->grid.width - area.x);
    }
    fill_area(&shot->color, area, shot->background);
    fill_area(&shot->depth, area, far_bits(&shot->grid));
    fill_area(&shot->ids, area, 0);
}

INLINE tile_area area_of_tile(const toon_grid *grid, int index)
{
    const int x = index % grid->tiles_across * TOON_TILE_SIZE;
    const int first_row = index / grid->tiles_across << grid->row_bits;
    const int end_row = toon_min_int(first_row + (1 << grid->row_bits), grid->height);
    const int y = first_row / TOON_TILE_SIZE * TOON_TILE_SIZE;
    return (tile_area){x, y, toon_min_int(grid->width - x, TOON_TILE_SIZE), end_row - y,
                       first_row - y};
}

static void draw_tile(const toon_shot *shot, size_t index, void *scratch)
{
    const tile_area area = area_of_tile(&shot->grid, (int)index);
    const toon_segment *segment = toon_bins_sort(shot->bins, index);
    if (!segment) {
        fill_empty_tiles(shot, index, area);
    } else {
        tile *t = scratch;
        begin_tile(t, shot, area);
        while (segment) {
            segment = draw_pass(t, segment);
        }
        end_tile(t);
    }
    if (shot->color.streamed) {
        end_streams();
    }
}

#endif
