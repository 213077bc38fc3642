#include "render/renderer.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "render/buffers.h"
#include "render/camera.h"
#include "render/check.h"
#include "render/line_ink.h"
#include "render/shadows.h"
#include "render/sprite.h"

enum {
    LEAST_STREAMED = 4 << 20 /* Bytes. */
};

struct toon_renderer {
    toon_pipeline pipeline;
    toon_shadows shadows;
    toon_line_finder finder;
    toon_sprite_stage sprite;
    uint32_t *canvas; /* A frame of values that cannot go straight to the target. */

    bool in_frame;
    toon_frame frame;
    toon_target target;
};

toon_status toon_renderer_create(const toon_renderer_desc *desc, toon_renderer **out,
                                 toon_error *err)
{
    *out = NULL;
    const toon_renderer_desc settings = desc ? *desc : (toon_renderer_desc){0};
    toon_renderer *renderer = toon_alloc_zero(&settings.allocator, 1, sizeof *renderer);
    if (!renderer) {
        return toon_fail_memory(err);
    }
    const toon_status status = toon_workers_init(&renderer->pipeline.workers, &settings, err);
    if (status != TOON_OK) {
        toon_free(&settings.allocator, renderer);
        return status;
    }
    *out = renderer;
    return TOON_OK;
}

void toon_renderer_destroy(toon_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    const toon_allocator allocator = renderer->pipeline.workers.allocator;
    toon_pipeline_release(&renderer->pipeline);
    toon_shadows_release(&renderer->shadows, &allocator);
    toon_lines_release(&renderer->finder, &allocator);
    toon_sprite_release(&renderer->sprite, &allocator);
    toon_free(&allocator, renderer->canvas);
    toon_free(&allocator, renderer);
}

toon_backend toon_renderer_backend(const toon_renderer *renderer)
{
    return renderer->pipeline.workers.backend;
}

int toon_renderer_thread_count(const toon_renderer *renderer)
{
    return toon_pool_thread_count(renderer->pipeline.workers.pool);
}

toon_pool *toon_renderer_pool(const toon_renderer *renderer)
{
    return renderer->pipeline.workers.pool;
}

toon_status toon_renderer_create_solo(const toon_renderer *model, toon_renderer **out,
                                      toon_error *err)
{
    const toon_workers *workers = &model->pipeline.workers;
    const toon_renderer_desc desc = {
        .thread_count = 1, .backend = workers->backend, .allocator = workers->allocator};
    return toon_renderer_create(&desc, out, err);
}

const toon_frame *toon_renderer_frame(const toon_renderer *renderer)
{
    return renderer->in_frame ? &renderer->frame : NULL;
}

static uint32_t background_of(const toon_renderer *renderer)
{
    return renderer->target.draw_over ? 0 : toon_pack_color(renderer->frame.background);
}

/* The shot of the frame's colours, which has no output yet. */
static toon_shot color_shot(const toon_renderer *renderer)
{
    const toon_frame *frame = &renderer->frame;
    const toon_target *target = &renderer->target;
    toon_shot shot = toon_shot_from_camera(&frame->camera, target->width * frame->supersample,
                                           target->height * frame->supersample);
    shot.grid.samples = frame->samples;
    shot.pixel = (float)(frame->supersample * toon_max_int(renderer->sprite.detail, 1));
    shot.background = background_of(renderer);
    return shot;
}

toon_status toon_renderer_begin(toon_renderer *renderer, const toon_frame *frame,
                                const toon_target *target, toon_error *err)
{
    renderer->in_frame = false;
    TOON_TRY(toon_check_frame(frame, err));
    TOON_TRY(toon_check_target(target, frame->supersample, err));
    renderer->frame = *frame;
    renderer->target = *target;

    toon_pipeline *pipeline = &renderer->pipeline;
    TOON_TRY(toon_sprite_begin(&renderer->sprite, &pipeline->workers.allocator, &renderer->frame,
                               &renderer->target, err));
    const toon_shot shot = color_shot(renderer);
    toon_lighting_init(&pipeline->lighting, frame, &shot.view, shot.grid.scale);
    toon_draws_clear(&pipeline->draws);
    pipeline->workers.stop.cancel = frame->cancel;
    pipeline->workers.stop.stopped = false;
    renderer->in_frame = true;
    return TOON_OK;
}

static toon_status check_in_frame(const toon_renderer *renderer, toon_error *err)
{
    return renderer->in_frame ? TOON_OK
                              : toon_fail(err, TOON_ERROR_ARGUMENT,
                                          "no frame is open; call toon_renderer_begin() first");
}

toon_status toon_renderer_draw(toon_renderer *renderer, const toon_draw *draw, toon_error *err)
{
    toon_pipeline *pipeline = &renderer->pipeline;
    TOON_TRY(check_in_frame(renderer, err));
    TOON_TRY(toon_check_draw(draw, err));
    return toon_draws_add(&pipeline->draws, &pipeline->workers.allocator, draw, &pipeline->lighting,
                          err);
}

static uint32_t color_over(toon_rgba top, uint32_t packed)
{
    const toon_rgba below = {(float)(packed & 255) / 255, (float)(packed >> 8 & 255) / 255,
                             (float)(packed >> 16 & 255) / 255, (float)(packed >> 24) / 255};
    const float alpha = top.a + below.a * (1 - top.a);
    const float share = alpha > 0 ? top.a / alpha : 0;
    return toon_pack_color((toon_rgba){below.r + (top.r - below.r) * share,
                                       below.g + (top.g - below.g) * share,
                                       below.b + (top.b - below.b) * share, alpha});
}

toon_status toon_renderer_draw_behind(toon_renderer *renderer, const toon_draw *draw,
                                      toon_rgba color, toon_error *err)
{
    toon_material shape = *draw->material;
    shape.cull = TOON_CULL_NONE;
    shape.unlit = true;
    shape.cast_shadows = false;
    shape.outline.width = (toon_control){0};
    toon_draw flat = *draw;
    flat.material = &shape;
    flat.holdout = true;
    TOON_TRY(toon_renderer_draw(renderer, &flat, err));

    toon_kept_draw *kept = &renderer->pipeline.draws.list[renderer->pipeline.draws.count - 1];
    kept->behind = true;
    const uint32_t background = background_of(renderer);
    kept->color = color_over(color, background);
    if (renderer->sprite.detail > 0 && background == 0) {
        renderer->sprite.behind = color_over(color, renderer->sprite.background);
        kept->color = TOON_SPRITE_BEHIND;
    }
    return TOON_OK;
}

static toon_rows output_of(const toon_target *target)
{
    const size_t stride = target->stride ? target->stride : 4 * (size_t)target->width;
    const bool aligned = ((uintptr_t)target->pixels | stride) % TOON_ALIGNMENT == 0;
    return (toon_rows){
        .rows = target->pixels,
        .stride = stride,
        .streamed =
            aligned && !target->draw_over && stride * (size_t)target->height >= LEAST_STREAMED,
        .bgra = target->order == TOON_PIXELS_BGRA,
        .premultiplied = target->premultiplied,
        .draw_over = target->draw_over,
    };
}

typedef struct finish_job {
    const toon_renderer *renderer;
    toon_finish finish;
    size_t tiles_across;
    bool has_lines;
} finish_job;

static void finish_tile(void *context, size_t tile, int worker)
{
    const finish_job *job = context;
    const toon_renderer *renderer = job->renderer;
    const toon_workers *workers = &renderer->pipeline.workers;
    const int x = (int)(tile % job->tiles_across) * TOON_TILE_SIZE;
    const int y = (int)(tile / job->tiles_across) * TOON_TILE_SIZE;
    uint32_t *ink = toon_workers_scratch(workers, worker);
    const bool inked = job->has_lines && toon_ink_lines(&renderer->finder, x, y, ink);
    workers->kernels.finish_tile(&job->finish, x, y, inked ? ink : NULL);
}

static toon_status finish_tiles(toon_renderer *renderer, toon_finish finish, bool has_lines,
                                toon_error *err)
{
    const size_t across = toon_divide_up((size_t)finish.width, TOON_TILE_SIZE);
    const size_t down = toon_divide_up((size_t)finish.height, TOON_TILE_SIZE);
    finish_job job = {renderer, finish, across, has_lines};
    return toon_workers_run(&renderer->pipeline.workers, across * down, finish_tile, &job, err);
}

/* For a frame that is supersampled or has lines. */
static toon_status draw_through_canvas(toon_renderer *renderer, toon_shot shot, toon_error *err)
{
    toon_pipeline *pipeline = &renderer->pipeline;
    const toon_frame *frame = &renderer->frame;
    const toon_target *target = &renderer->target;
    if (!TOON_RESERVE_SCRATCH(&pipeline->workers.allocator, renderer->canvas,
                              (size_t)shot.grid.width * (size_t)shot.grid.height)) {
        return toon_fail_memory(err);
    }
    shot.color = toon_packed_rows(renderer->canvas, shot.grid.width);
    TOON_TRY(toon_shot_take(pipeline, shot, err));
    if (frame->lines.width > 0) {
        TOON_TRY(toon_lines_trace(&renderer->finder, pipeline, frame, target->width, target->height,
                                  err));
    }
    const toon_finish finish = {
        .canvas = renderer->canvas,
        .width = target->width,
        .height = target->height,
        .supersample = frame->supersample,
        .ink = toon_pack_color(frame->lines.color),
        .output = output_of(target),
    };
    return finish_tiles(renderer, finish, frame->lines.width > 0, err);
}

static bool has_holdouts(const toon_draws *draws)
{
    bool any = false;
    for (size_t i = 0; i < draws->count; i++) {
        any = any || (draws->list[i].draw.holdout && !draws->list[i].behind);
    }
    return any;
}

static toon_status take_shots(toon_renderer *renderer, toon_error *err)
{
    toon_pipeline *pipeline = &renderer->pipeline;
    const toon_frame *frame = &renderer->frame;
    toon_shot shot = color_shot(renderer);
    if (frame->pixel_art.detail > 0 && has_holdouts(&pipeline->draws)) {
        shot.shades_holdouts = true;
        TOON_TRY(toon_sprite_hold_out(&renderer->sprite, &pipeline->workers.allocator,
                                      &renderer->target, err));
    }
    TOON_TRY(toon_draws_pose(&pipeline->draws, &pipeline->workers, err));
    TOON_TRY(toon_shadows_cast(&renderer->shadows, pipeline, &shot, frame->shadow_bounds, err));
    TOON_TRY(
        toon_buffers_fill(pipeline, &frame->camera, &renderer->target, &renderer->canvas, err));
    if (frame->supersample > 1 || frame->lines.width > 0) {
        return draw_through_canvas(renderer, shot, err);
    }
    shot.color = output_of(&renderer->target);
    return toon_shot_take(pipeline, shot, err);
}

static toon_status finish_sprite(toon_renderer *renderer, toon_error *err)
{
    const toon_target *wanted = &renderer->sprite.wanted;
    toon_finish finish = {.width = wanted->width,
                          .height = wanted->height,
                          .supersample = 1,
                          .output = output_of(wanted)};
    TOON_TRY(toon_sprite_end(&renderer->sprite, &renderer->pipeline.workers, &finish.canvas, err));
    return finish_tiles(renderer, finish, false, err);
}

toon_status toon_renderer_end(toon_renderer *renderer, toon_error *err)
{
    TOON_TRY(check_in_frame(renderer, err));
    renderer->in_frame = false;
    TOON_TRY(take_shots(renderer, err));
    return renderer->sprite.detail > 0 ? finish_sprite(renderer, err) : TOON_OK;
}
