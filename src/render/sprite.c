#include "render/sprite.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "render/camera.h"
#include "render/check.h"

#include <math.h>

static bool needs_depth(const toon_sprite_stage *stage)
{
    return stage->wanted.depth || stage->ink;
}

static bool reserve(toon_sprite_stage *stage, const toon_allocator *allocator)
{
    const toon_target *wanted = &stage->wanted;
    const size_t small = (size_t)wanted->width * (size_t)wanted->height;
    const size_t large = small * (size_t)(stage->detail * stage->detail);
    stage->sprite.canvas.width = wanted->width;
    stage->sprite.canvas.height = wanted->height;
    stage->drawing.width = wanted->width * stage->detail;
    stage->drawing.height = wanted->height * stage->detail;
    return TOON_RESERVE_SCRATCH(allocator, stage->drawing.pixels, large) &&
           (!needs_depth(stage) || TOON_RESERVE_SCRATCH(allocator, stage->depth, large)) &&
           (!wanted->normals || TOON_RESERVE_SCRATCH(allocator, stage->normals, large)) &&
           (!wanted->ids || TOON_RESERVE_SCRATCH(allocator, stage->ids, large)) &&
           TOON_RESERVE_SCRATCH(allocator, stage->sprite.canvas.pixels, small) &&
           TOON_RESERVE_SCRATCH(allocator, stage->sprite.sources, small) &&
           (!toon_has_palette(&stage->art) || TOON_RESERVE_SCRATCH(allocator, stage->reducer, 1));
}

/* Pixels are chosen, and the outline found, on a clear ground. */
static void hold_back(toon_sprite_stage *stage, toon_frame *frame)
{
    const bool outlined = stage->art.detail > 0 && stage->art.outline;
    const bool inked = outlined && frame->lines.width > 0;
    stage->ink = inked ? toon_harden(toon_pack_color(frame->lines.color)) : 0;
    stage->background = stage->wanted.draw_over ? 0 : toon_pack_color(frame->background);
    if (stage->art.detail > 0 || stage->wanted.draw_over) {
        frame->background = (toon_rgba){0, 0, 0, 0};
    }
    frame->lines.width =
        outlined ? 0 : toon_min(frame->lines.width * (float)stage->detail, TOON_WIDEST_LINE);
}

toon_status toon_sprite_begin(toon_sprite_stage *stage, const toon_allocator *allocator,
                              toon_frame *frame, toon_target *target, toon_error *err)
{
    stage->detail = 0;
    stage->behind = 0;
    stage->cuts = false;
    if (frame->pixel_art.detail == 0 && !toon_has_palette(&frame->pixel_art)) {
        return TOON_OK;
    }
    const int side = toon_max_int(target->width, target->height) * frame->supersample;
    stage->detail = toon_min_int(toon_max_int(frame->pixel_art.detail, 1), TOON_MAX_SIZE / side);
    stage->art = frame->pixel_art;
    stage->wanted = *target;
    stage->camera = frame->camera;
    hold_back(stage, frame);
    if (!reserve(stage, allocator)) {
        return toon_fail_memory(err);
    }
    *target = (toon_target){
        .pixels = (uint8_t *)stage->drawing.pixels,
        .width = stage->drawing.width,
        .height = stage->drawing.height,
        .depth = needs_depth(stage) ? stage->depth : NULL,
        .normals = target->normals ? stage->normals : NULL,
        .ids = target->ids ? stage->ids : NULL,
    };
    return TOON_OK;
}

toon_status toon_sprite_hold_out(toon_sprite_stage *stage, const toon_allocator *allocator,
                                 toon_target *target, toon_error *err)
{
    const size_t large = (size_t)target->width * (size_t)target->height;
    if (!TOON_RESERVE_SCRATCH(allocator, stage->depth, large) ||
        !TOON_RESERVE_SCRATCH(allocator, stage->normals, large)) {
        return toon_fail_memory(err);
    }
    target->depth = stage->depth;
    target->normals = stage->normals;
    stage->cuts = true;
    return TOON_OK;
}

static bool is_held_out(const toon_sprite_stage *stage, int32_t at)
{
    return stage->cuts && isfinite(stage->depth[at]) &&
           toon_vec3_dot(stage->normals[at], stage->normals[at]) == 0;
}

static void shrink_row(void *context, size_t y, int worker)
{
    (void)worker;
    const toon_sprite_stage *stage = context;
    toon_shrink_row(&stage->drawing, &stage->sprite, (int)y);
}

static toon_relief relief_of(const toon_sprite_stage *stage)
{
    const toon_grid grid =
        toon_shot_from_camera(&stage->camera, stage->wanted.width, stage->wanted.height).grid;
    return (toon_relief){stage->depth, stage->drawing.width, 1 / grid.scale, grid.perspective};
}

/* A pixel's surface is the one that gave it its colour. */
static void fill_from_sources(const toon_sprite_stage *stage)
{
    const toon_target *wanted = &stage->wanted;
    for (int32_t i = 0; i < wanted->width * wanted->height; i++) {
        const int32_t from = stage->sprite.sources[i];
        if (from < 0 || is_held_out(stage, from)) {
            stage->sprite.canvas.pixels[i] = stage->background;
        }
        if (wanted->depth) {
            wanted->depth[i] = from < 0 ? INFINITY : stage->depth[from];
        }
        if (wanted->normals) {
            wanted->normals[i] = from < 0 ? (toon_vec3){0, 0, 0} : stage->normals[from];
        }
        if (wanted->ids) {
            wanted->ids[i] = from < 0 ? 0 : stage->ids[from];
        }
    }
}

/* Pixel art has no partial alpha, so a translucent shadow takes every other pixel. */
static void paint_behind(const toon_sprite_stage *stage)
{
    const toon_canvas *canvas = &stage->sprite.canvas;
    const int detail = stage->detail;
    for (int y = 0; y < canvas->height; y++) {
        const uint32_t *row =
            &stage->drawing
                 .pixels[(size_t)(y * detail + detail / 2) * (size_t)stage->drawing.width];
        for (int x = 0; x < canvas->width; x++) {
            const int i = y * canvas->width + x;
            if (row[x * detail + detail / 2] == TOON_SPRITE_BEHIND &&
                (stage->sprite.sources[i] < 0 || stage->art.detail == 0)) {
                const bool shown = stage->behind >= TOON_OPAQUE || (x + y) % 2 == 0;
                canvas->pixels[i] = shown ? stage->behind | TOON_OPAQUE : stage->background;
            }
        }
    }
}

toon_status toon_sprite_end(toon_sprite_stage *stage, toon_workers *workers, const uint32_t **out,
                            toon_error *err)
{
    const toon_canvas *canvas = &stage->sprite.canvas;
    if (stage->art.detail > 0) {
        TOON_TRY(toon_workers_run(workers, (size_t)canvas->height, shrink_row, stage, err));
    } else {
        for (int32_t i = 0; i < canvas->width * canvas->height; i++) {
            canvas->pixels[i] = stage->drawing.pixels[i];
            stage->sprite.sources[i] = i;
        }
    }
    if (stage->ink) {
        const toon_relief relief = relief_of(stage);
        toon_outline_sprite(&stage->sprite, &relief, stage->ink, stage->art.ink_tint);
    }
    fill_from_sources(stage);
    if (stage->behind) {
        paint_behind(stage);
    }
    if (toon_has_palette(&stage->art)) {
        toon_image image = toon_canvas_image(canvas);
        const toon_frames still = toon_frames_of_image(&image);
        TOON_TRY(toon_reducer_init(stage->reducer, &stage->art, &still, err));
        toon_reduce(stage->reducer, &stage->art, &image, canvas);
    }
    *out = canvas->pixels;
    return TOON_OK;
}

void toon_sprite_release(const toon_sprite_stage *stage, const toon_allocator *allocator)
{
    toon_free(allocator, stage->drawing.pixels);
    toon_free(allocator, stage->depth);
    toon_free(allocator, stage->normals);
    toon_free(allocator, stage->ids);
    toon_free(allocator, stage->sprite.canvas.pixels);
    toon_free(allocator, stage->sprite.sources);
    toon_free(allocator, stage->reducer);
}
