/* What a studio's scene holds, as JSON. */
#include "formats/describe.h"

#include "base/error.h"
#include "io/json_write.h"
#include "scene/scene.h"
#include "scenefile/writer.h"
#include "studio/studio.h"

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

static json_t *describe_scene(const toon_studio *studio)
{
    const toon_scene *scene = studio->scene;
    json_t *objects = json_array();
    for (size_t i = 0; i < scene->entry_count; i++) {
        objects = toon_append(objects, describe_object(&scene->entries[i]));
    }
    return json_pack("{si si sf ss so}", "width", scene->size[0], "height", scene->size[1],
                     "seconds", (double)toon_scene_duration(scene), "backend",
                     toon_backend_name(toon_renderer_backend(studio->renderer)), "objects",
                     objects);
}

static toon_status write_text(toon_studio *studio, toon_shelved *text)
{
    toon_error *err = &studio->error;
    toon_output *output = NULL;
    TOON_TRY(toon_output_create(&(toon_output_desc){.write = toon_shelved_write, .user = text},
                                &output, err));
    toon_status status =
        toon_write_description(describe_scene(studio), &studio->allocator, output, err);
    status = status == TOON_OK ? toon_output_write(output, "", 1, err) : status;
    toon_output_destroy(output);
    return status;
}

const char *toon_studio_describe(toon_studio *studio)
{
    if (toon_studio_begin(studio) != TOON_OK || toon_studio_prepare(studio, NULL) != TOON_OK) {
        return NULL;
    }
    toon_shelf_clear(&studio->description);
    toon_shelved *text = toon_shelf_add(&studio->description, "");
    const toon_status status = text ? write_text(studio, text) : toon_fail_memory(&studio->error);
    return status == TOON_OK ? (const char *)text->data : NULL;
}
