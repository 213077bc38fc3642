#include "scenefile/repair.h"

#include "mesh/mesh.h"
#include "pose/pose.h"
#include "scene/blank.h"
#include "scene/only.h"
#include "scene/specks.h"

static const char *const blank_causes[] = {
    [TOON_BLANK_EMPTY] = "the model has no triangles, and points and lines are not drawn; export "
                         "it with its faces",
    [TOON_BLANK_ONLY_CLIPS] = "the file has clips but no triangles; play it as a model's motion",
    [TOON_BLANK_HIDDEN] = "every mesh of the model is hidden; show one",
    [TOON_BLANK_NO_AREA] = "no triangle of the model has any area; check its scale",
    [TOON_BLANK_CLEAR] = "every surface of the model is wholly transparent; set material.alpha to "
                         "opaque",
    [TOON_BLANK_CULLED] = "every face of the model looks away from the camera",
};

static const char *path_of(const toon_scene *scene, const toon_model *model)
{
    const toon_asset *asset = scene->assets;
    while (asset->model != model) {
        asset++;
    }
    return asset->path;
}

toon_status toon_note_specks(toon_reader *reader)
{
    const toon_scene *scene = reader->scene;
    const bool framed = !scene->camera.has_eye && !scene->camera.model_camera;
    for (size_t i = 0; scene->repair && framed && i < scene->entry_count; i++) {
        const toon_object *object = &scene->entries[i].object;
        toon_bulk bulk;
        TOON_TRY(toon_loader_check_cancel(reader->loader, reader->err));
        object->pose->has_specks = true; /* Until it is known to have none. */
        TOON_TRY(toon_find_bulk(object->pose, NULL, &bulk, reader->err));
        object->pose->has_specks = bulk.radius > 0;
        if (object->pose->has_specks) {
            const char *name = object->model->nodes[bulk.speck_node].name;
            TOON_TRY(toon_loader_warn(
                reader->loader, reader->err, TOON_ERROR_FORMAT,
                "%s: the framing leaves out a speck at (%.4g, %.4g, %.4g) in node %zu%s%s, far "
                "from the rest; delete it, or set repair to false",
                path_of(scene, object->model), (double)bulk.speck.x, (double)bulk.speck.y,
                (double)bulk.speck.z, bulk.speck_node, *name ? ", " : "", name));
        }
    }
    return TOON_OK;
}

static bool is_tinted_black(const toon_pose *pose, const toon_part *part)
{
    toon_float4 *colors = part->mesh->streams[TOON_STREAM_COLOR];
    bool black = colors && pose->materials[part->material].tint_by_vertex_color;
    for (size_t i = 0; black && i < part->mesh->vertex_count; i++) {
        black = colors[i][0] <= 0 && colors[i][1] <= 0 && colors[i][2] <= 0;
    }
    return black;
}

/* Modelling programs export a colour layer that nobody painted, and that they never showed. */
static toon_status mend_black(toon_reader *reader, const toon_object *object)
{
    bool black = reader->scene->repair;
    for (size_t i = 0; black && i < object->model->part_count; i++) {
        black = is_tinted_black(object->pose, &object->model->parts[i]);
    }
    for (size_t i = 0; black && i < object->model->material_count; i++) {
        object->pose->materials[i].tint_by_vertex_color = false;
    }
    return black ? toon_loader_warn(reader->loader, reader->err, TOON_ERROR_FORMAT,
                                    "%s: all its vertex colours are black, so they are left out; "
                                    "delete them, or set repair to false",
                                    reader->file)
                 : TOON_OK;
}

/* What is blank now may show from another side, or once a clip plays. */
toon_status toon_refuse_blank(toon_reader *reader)
{
    const toon_scene *scene = reader->scene;
    const toon_object *object = &scene->entries[0].object;
    if (toon_scene_picks_no_mesh(scene)) {
        return toon_fail(reader->err, TOON_ERROR_ARGUMENT,
                         "%s: nothing can be drawn: no mesh hangs from what \"only\" names, and a "
                         "bone does not take its part of a skin along; name a mesh's node",
                         reader->file);
    }
    toon_blank blank = TOON_NOT_BLANK;
    TOON_TRY(toon_find_blank(object, &scene->frame.camera, &blank, reader->err));
    if (blank == TOON_NOT_BLANK) {
        return mend_black(reader, object);
    }
    const bool culled = blank == TOON_BLANK_CULLED;
    if (!culled && (blank < TOON_BLANK_HIDDEN || object->model->clip_count == 0)) {
        return toon_fail(reader->err, TOON_ERROR_FORMAT, "%s: nothing can be drawn: %s",
                         reader->file, blank_causes[blank]);
    }
    const bool mends = culled && scene->repair;
    for (size_t i = 0; mends && i < object->model->material_count; i++) {
        object->pose->materials[i].cull = TOON_CULL_NONE;
    }
    return toon_loader_warn(reader->loader, reader->err, TOON_ERROR_FORMAT, "%s: %s: %s",
                            reader->file, mends ? "both sides are drawn" : "nothing shows at first",
                            blank_causes[blank]);
}
