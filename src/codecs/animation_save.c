/* An animation as a list of frames, on its way out. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "codecs/saver.h"
#include "sequence/animation.h"

typedef struct drawing {
    toon_animation *animation;
    toon_renderer *renderer;
    toon_target target;
} drawing;

static toon_status draw_frame(void *source, int index, toon_image *out, toon_error *err)
{
    const drawing *run = source;
    const toon_target *target = &run->target;
    *out = (toon_image){target->pixels, target->width, target->height, 4 * (size_t)target->width};
    return toon_animation_render(run->animation, run->renderer, index, target, err);
}

toon_status toon_saver_add_animation(toon_saver *saver, toon_animation *animation,
                                     toon_renderer *renderer, int first, int end,
                                     toon_progress progress, toon_error *err)
{
    const int count = animation->frame_count;
    end = end != 0 ? toon_min_int(end, count) : count;
    TOON_TRY(toon_check_frame_index(animation, first, err));
    if (end <= first) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "end is %d; use more than first, which is %d",
                         end, first);
    }
    const int width = toon_scene_width(animation->scene);
    const int height = toon_scene_height(animation->scene);
    uint8_t *pixels = toon_alloc(&saver->desc.allocator, (size_t)width * (size_t)height, 4);
    if (!pixels) {
        return toon_fail_memory(err);
    }
    drawing run = {animation, renderer, {.pixels = pixels, .width = width, .height = height}};
    const double fps = animation->desc.fps;
    const toon_frames frames = {width, height, count, first, end, fps, draw_frame, &run};
    const toon_status status = toon_save_frames(saver, saver->path, frames, progress, err);
    toon_free(&saver->desc.allocator, pixels);
    return status;
}

toon_status toon_animation_save(toon_animation *animation, toon_renderer *renderer,
                                const char *path, const toon_animation_save_desc *desc,
                                toon_error *err)
{
    const toon_animation_save_desc save = desc ? *desc : (toon_animation_save_desc){0};
    const toon_saver_desc files = {path, save.png, animation->desc.allocator};
    toon_saver *saver = NULL;
    TOON_TRY(toon_saver_create(&files, &saver, err));
    const toon_status status = toon_saver_add_animation(saver, animation, renderer, save.first,
                                                        save.end, save.progress, err);
    return toon_saver_finish(saver, status, err);
}
