#include "codecs/saver.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/progress.h"
#include "io/numbered.h"
#include "io/output.h"
#include "shade/texture.h"

toon_status toon_blame_path(toon_error *err, const char *path)
{
    toon_error_set_key(err, "", "path");
    return toon_error_at(err, TOON_ERROR_ARGUMENT, "%.500s", path);
}

toon_status toon_saver_create(const toon_saver_desc *desc, toon_saver **out, toon_error *err)
{
    *out = NULL;
    const char *path = desc->path ? desc->path : "";
    const toon_encoder *encoder = NULL;
    if (toon_choose_encoder(path, &encoder, err) != TOON_OK) {
        return toon_blame_path(err, path);
    }
    const toon_output_desc file = {.path = path, .allocator = desc->allocator};
    TOON_TRY(desc->path ? toon_check_writable(&file, err) : TOON_OK);

    toon_saver *saver = *out = toon_alloc(&desc->allocator, 1, sizeof *saver + strlen(path) + 1);
    if (!saver) {
        return toon_fail_memory(err);
    }
    *saver = (toon_saver){*desc, encoder, .files = {.allocator = desc->allocator}};
    saver->desc.path = memcpy(saver->path, path, strlen(path) + 1);
    return TOON_OK;
}

void toon_saver_destroy(toon_saver *saver)
{
    if (saver) {
        toon_output_set_clear(&saver->files);
        toon_free(&saver->desc.allocator, saver);
    }
}

toon_reads toon_saver_reads(toon_saver *saver)
{
    return (toon_reads){toon_output_set_spare, &saver->files};
}

toon_status toon_saver_add_file(toon_saver *saver, const char *path, toon_output **out,
                                toon_error *err)
{
    return toon_output_set_open(&saver->files, path, out, err);
}

static toon_status encode(toon_saver *saver, const char *path, const toon_frames *frames,
                          toon_error *err)
{
    if (toon_path_is_numbered(path) && frames->fps != 0) {
        return toon_save_numbered(saver, path, frames, err);
    }
    if (toon_path_is_numbered(path)) {
        toon_error_set(err, TOON_ERROR_ARGUMENT,
                       "only an animation's files are numbered; take the %%d out of the name");
        return toon_blame_path(err, path);
    }
    const bool raw = frames->fps != 0 && strcmp(path, "-") == 0;
    toon_output *output = NULL;
    TOON_TRY(toon_saver_add_file(saver, path, &output, err));
    return (raw ? toon_encode_raw : saver->encoder->encode)(frames, &saver->desc.png, output, err);
}

toon_status toon_save_frames(toon_saver *saver, const char *path, toon_frames frames,
                             toon_progress progress, toon_error *err)
{
    /* The filters, in order. Progress is last, so that it counts each written frame once. */
    toon_progress_filter reporting = {frames, progress};
    frames = toon_report_frames(&reporting);
    return encode(saver, path, &frames, err);
}

toon_status toon_saver_add_image(toon_saver *saver, const toon_image *image, toon_error *err)
{
    TOON_TRY(toon_check_image(image, err));
    toon_image still = *image;
    return toon_save_frames(saver, saver->path, toon_frames_of_image(&still), (toon_progress){0},
                            err);
}

toon_status toon_saver_commit(toon_saver *saver, toon_error *err)
{
    return toon_output_commit_all(saver->files.outputs, saver->files.count, err);
}

toon_status toon_saver_finish(toon_saver *saver, toon_status status, toon_error *err)
{
    status = status == TOON_OK ? toon_saver_commit(saver, err) : status;
    toon_saver_destroy(saver);
    return status;
}
