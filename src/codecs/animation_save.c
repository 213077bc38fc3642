/* An animation as a list of frames, on its way out. */
#include "base/error.h"
#include "base/maths.h"
#include "codecs/saver.h"
#include "sequence/animation.h"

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
    toon_drawing *drawing = NULL;
    toon_frames frames;
    TOON_TRY(toon_animation_frames(animation, renderer, first, end, &drawing, &frames, err));
    const toon_status status =
        toon_save_art(saver, saver->path, frames, animation->art, progress, err);
    toon_drawing_destroy(drawing);
    return status;
}

toon_status toon_animation_save(toon_animation *animation, toon_renderer *renderer,
                                const char *path, const toon_animation_save_desc *desc,
                                toon_error *err)
{
    const toon_animation_save_desc save = desc ? *desc : (toon_animation_save_desc){0};
    const toon_saver_desc files = {path, save.png, .allocator = animation->desc.allocator};
    toon_saver *saver = NULL;
    TOON_TRY(toon_saver_create(&files, &saver, err));
    const toon_status status = toon_saver_add_animation(saver, animation, renderer, save.first,
                                                        save.end, save.progress, err);
    return toon_saver_finish(saver, status, err);
}
