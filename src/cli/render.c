/* The render command. */
#include "batch.h"
#include "commands.h"

static toon_status paint_once(const job *work, const toon_frame *frame, const toon_target *target,
                              toon_error *err)
{
    return toon_scene_render(work->scene, work->renderer, frame, target, err);
}

static toon_status render(const job *work, toon_error *err)
{
    return job_add_still(work, paint_once, err);
}

toon_status run_render(const options *opts, toon_error *err)
{
    return batch_run(opts, render, err);
}
