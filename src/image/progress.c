#include "image/progress.h"

#include "base/error.h"

static toon_status get_frame(void *source, int index, toon_image *out, toon_error *err)
{
    const toon_progress_filter *filter = source;
    const toon_frames *input = &filter->input;
    TOON_TRY(input->get(input->source, index, out, err));
    if (filter->progress.report) {
        filter->progress.report(filter->progress.user, index + 1 - input->first,
                                input->end - input->first);
    }
    return TOON_OK;
}

toon_frames toon_report_frames(toon_progress_filter *filter)
{
    toon_frames frames = filter->input;
    frames.get = get_frame;
    frames.source = filter;
    return frames;
}
