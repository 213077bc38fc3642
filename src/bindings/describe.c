/* What a context's scene holds, as JSON. */
#include "formats/describe.h"

#include "base/error.h"
#include "bindings/context.h"
#include "io/json_write.h"
#include "scene/scene.h"
#include "scenefile/writer.h"

/* A .vrma is one clip, which goes by the file's name. */
static json_t *describe_motion(const toon_motion_file *file)
{
    const toon_motion *motion = file->motion;
    json_t *clips = motion->file ? toon_describe_list(motion->file, TOON_MODEL_CLIPS)
                                 : json_pack("[{so sf}]", "name", toon_json_text(file->name),
                                             "seconds", (double)toon_motion_duration(motion));
    return json_pack("{so so}", "file", toon_json_text(file->path), "clips", clips);
}

static json_t *describe_object(const toon_scene_entry *entry)
{
    json_t *motions = json_array();
    for (size_t i = 0; i < entry->file_count; i++) {
        motions = toon_append(motions, describe_motion(&entry->files[i]));
    }
    return json_pack("{so so}", "model", toon_describe_model(entry->object.model), "motions",
                     motions);
}

static json_t *describe_scene(const toon_context *context)
{
    const toon_scene *scene = context->scene;
    json_t *objects = json_array();
    for (size_t i = 0; i < scene->entry_count; i++) {
        objects = toon_append(objects, describe_object(&scene->entries[i]));
    }
    return json_pack("{si si sf ss so}", "width", scene->size[0], "height", scene->size[1],
                     "seconds", (double)toon_scene_duration(scene), "backend",
                     toon_backend_name(toon_renderer_backend(context->renderer)), "objects",
                     objects);
}

static toon_status write_text(toon_context *context, toon_shelved *text)
{
    toon_error *err = &context->error;
    toon_output *output = NULL;
    TOON_TRY(toon_output_create(&(toon_output_desc){.write = toon_shelved_write, .user = text},
                                &output, err));
    toon_status status =
        toon_write_description(describe_scene(context), &context->allocator, output, err);
    status = status == TOON_OK ? toon_output_write(output, "", 1, err) : status;
    toon_output_destroy(output);
    return status;
}

const char *toon_context_describe(toon_context *context)
{
    if (toon_context_begin(context) != TOON_OK || toon_context_prepare(context, NULL) != TOON_OK) {
        return NULL;
    }
    toon_shelf_clear(&context->description);
    toon_shelved *text = toon_shelf_add(&context->description, "");
    const toon_status status = text ? write_text(context, text) : toon_fail_memory(&context->error);
    return status == TOON_OK ? (const char *)text->data : NULL;
}
