#include "base/error.h"
#include "scenefile/print.h"
#include "scenefile/tables.h"

toon_status toon_scene_write(const toon_scene *scene, toon_output *output, const char *path,
                             toon_error *err)
{
    toon_writer writer = {
        .scene = scene, .file = path, .err = err, .assets = toon_index_assets(scene)};
    json_t *document =
        writer.assets ? toon_scene_type.write(&writer, &toon_scene_type, scene) : NULL;
    json_decref(writer.assets);
    if (!document) {
        if (writer.status == TOON_OK) {
            return toon_fail_memory(err);
        }
        return toon_error_at(err, writer.status, "%s", path);
    }
    const toon_status status = toon_print_json(document, output, err);
    json_decref(document);
    return status;
}

toon_status toon_scene_save(const toon_scene *scene, const char *path, toon_error *err)
{
    const toon_output_desc desc = {.path = path, .allocator = scene->allocator};
    toon_output *output = NULL;
    TOON_TRY(toon_output_create(&desc, &output, err));
    toon_status status = toon_scene_write(scene, output, path, err);
    status = status == TOON_OK ? toon_output_commit(output, err) : status;
    toon_output_destroy(output);
    return status;
}
