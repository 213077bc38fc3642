#include "scene/only.h"

#include "base/error.h"
#include "pose/draw.h"
#include "render/renderer.h"

toon_status toon_scene_pick(toon_scene *scene, toon_scene_entry *entry, size_t node,
                            toon_error *err)
{
    if (!entry->picked &&
        !TOON_ARENA_ARRAY(&scene->arena, entry->picked, entry->object.model->node_count)) {
        return toon_fail_memory(err);
    }
    entry->picked[node] = scene->has_picked = true;
    return TOON_OK;
}

static bool shows(const toon_scene *scene, const toon_scene_entry *entry, size_t node)
{
    for (;;) {
        for (; node != TOON_NO_INDEX; node = entry->object.model->nodes[node].parent) {
            if (entry->picked && entry->picked[node]) {
                return true;
            }
        }
        if (!entry->parent.given) {
            return false;
        }
        node = entry->parent.node;
        entry = &scene->entries[entry->parent.object];
    }
}

bool toon_scene_picks_no_mesh(const toon_scene *scene)
{
    for (size_t i = 0; scene->has_picked && i < scene->entry_count; i++) {
        const toon_model *model = scene->entries[i].object.model;
        for (size_t node = 0; node < model->node_count; node++) {
            if (model->nodes[node].shape != TOON_NO_INDEX &&
                shows(scene, &scene->entries[i], node)) {
                return false;
            }
        }
    }
    return scene->has_picked;
}

typedef struct picker {
    const toon_scene *scene;
    size_t object;
    toon_renderer *renderer;
} picker;

static toon_status submit(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    const picker *from = context;
    toon_draw marked = *draw;
    marked.id = (uint32_t)from->object + 1;
    marked.holdout = !shows(from->scene, &from->scene->entries[from->object], node);
    return toon_renderer_draw(from->renderer, &marked, err);
}

toon_status toon_scene_draw_picked(const toon_scene *scene, size_t object, toon_renderer *renderer,
                                   toon_error *err)
{
    const toon_object *drawn = &scene->entries[object].object;
    const toon_frame *frame = toon_renderer_frame(renderer);
    return toon_pose_visit(drawn->pose, &drawn->transform, frame ? &frame->camera : NULL, submit,
                           &(picker){scene, object, renderer}, err);
}
