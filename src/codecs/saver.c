#include "codecs/saver.h"

#include "base/error.h"
#include "base/memory.h"
#include "codecs/claims.h"
#include "io/output.h"

#include <jansson.h>
#include <string.h>

toon_status toon_blame_path(toon_error *err, const char *path)
{
    toon_error_set_key(err, "", "path");
    return toon_error_at(err, TOON_ERROR_ARGUMENT, "%.500s", path);
}

toon_status toon_saver_create_on(toon_shelf *shelf, const toon_saver_desc *desc, toon_saver **out,
                                 toon_error *err)
{
    *out = NULL;
    const char *path = desc->path ? desc->path : "";
    const toon_encoder *encoder = NULL;
    if (toon_choose_encoder(path, &encoder, err) != TOON_OK) {
        return toon_blame_path(err, path);
    }
    const toon_output_desc file = {.path = path, .allocator = desc->allocator};
    TOON_TRY(desc->path && !shelf ? toon_check_writable(&file, err) : TOON_OK);

    toon_saver *saver = *out = toon_alloc(&desc->allocator, 1, sizeof *saver + strlen(path) + 1);
    if (!saver) {
        return toon_fail_memory(err);
    }
    *saver = (toon_saver){.desc = *desc, .encoder = encoder, .shelf = shelf};
    saver->desc.path = memcpy(saver->path, path, strlen(path) + 1);
    return TOON_OK;
}

toon_status toon_saver_create(const toon_saver_desc *desc, toon_saver **out, toon_error *err)
{
    return toon_saver_create_on(NULL, desc, out, err);
}

void toon_saver_destroy(toon_saver *saver)
{
    if (!saver) {
        return;
    }
    for (size_t i = 0; i < saver->output_count; i++) {
        toon_output_destroy(saver->outputs[i]);
    }
    json_decref(saver->taken);
    toon_free(&saver->desc.allocator, (void *)saver->outputs);
    toon_free(&saver->desc.allocator, saver);
}

static void take(toon_saver *saver, const char *path, bool is_input)
{
    char id[TOON_FILE_ID_SIZE];
    if (!saver->shelf && toon_identify_file(path, id)) {
        saver->taken = saver->taken ? saver->taken : json_object();
        saver->out_of_memory |=
            json_object_set_nocheck(saver->taken, id, json_boolean(is_input)) != 0;
    }
}

static void take_input(void *user, const char *path)
{
    toon_saver *saver = user;
    take(saver, path, true);
    if (saver->desc.job) {
        toon_claim_input(saver->desc.job->claims, path);
    }
}

toon_reads toon_saver_reads(toon_saver *saver)
{
    return (toon_reads){take_input, saver};
}

toon_status toon_saver_check_file(const toon_saver *saver, const char *path, toon_error *err)
{
    char id[TOON_FILE_ID_SIZE];
    const json_t *is_input =
        saver->taken && toon_identify_file(path, id) ? json_object_get(saver->taken, id) : NULL;
    if (is_input) {
        return toon_fail(err, TOON_ERROR_FILE, "%.500s: %s; choose another name or folder", path,
                         json_is_true(is_input) ? "writing it would replace an input"
                                                : "two of the outputs would be this one file");
    }
    return saver->out_of_memory ? toon_fail_memory(err) : TOON_OK;
}

toon_status toon_saver_add_file(toon_saver *saver, const char *path, toon_output **out,
                                toon_error *err)
{
    *out = NULL;
    toon_output_desc desc = {.path = path, .allocator = saver->desc.allocator};
    TOON_TRY(toon_saver_check_file(saver, path, err));
    const toon_batch_job *job = saver->desc.job;
    if (job && toon_claim_output(job->claims, job->index, path, err) != TOON_OK) {
        return toon_error_at(err, TOON_ERROR_FILE, "%.500s", path);
    }
    if (saver->shelf) {
        desc = (toon_output_desc){NULL, toon_shelved_write, toon_shelf_add(saver->shelf, path),
                                  desc.allocator};
    }
    if ((saver->shelf && !desc.user) ||
        !toon_reserve(&desc.allocator, (void *)&saver->outputs, saver->output_count + 1,
                      sizeof(toon_output *))) {
        return toon_fail_memory(err);
    }
    TOON_TRY(toon_output_create(&desc, out, err));
    saver->outputs[saver->output_count++] = *out;
    take(saver, path, false);
    return TOON_OK;
}

toon_status toon_saver_commit(toon_saver *saver, toon_error *err)
{
    if (saver->palette_file) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "no picture came after the palette, to fill it");
    }
    return toon_output_commit_all(saver->outputs, saver->output_count, err);
}

toon_status toon_saver_finish(toon_saver *saver, toon_status status, toon_error *err)
{
    status = status == TOON_OK ? toon_saver_commit(saver, err) : status;
    toon_saver_destroy(saver);
    return status;
}
