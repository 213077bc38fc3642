#include "sequence/drawing.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/thread.h"
#include "render/renderer.h"
#include "scene/scene.h"

enum {
    /* Past either of these one frame has work for all, and a renderer each would waste memory. */
    SMALL_PIXELS = 1 << 18,
    SMALL_TRIANGLES = 1 << 17,
    /* Threads wait for each other once a round, so each gets several frames if they are tiny. */
    MOST_FRAMES_EACH = 16,
};

struct toon_drawing {
    toon_drawing_desc desc;
    toon_arena arena;     /* Holds the arrays, and this struct. */
    toon_renderer **solo; /* One for each thread, made when that first draws. */
    toon_target *slots;
    int thread_count, slot_count;
    int first, end; /* The frames in the slots. */

    toon_monitor turn; /* Guards the scene and these two. */
    int next;
    toon_error error;
};

static bool is_small(const toon_scene *scene, size_t pixels)
{
    size_t triangles = 0;
    for (size_t i = 0; i < scene->entry_count; i++) {
        triangles += toon_model_describe(scene->entries[i].object.model).triangle_count;
    }
    return pixels <= SMALL_PIXELS && triangles <= SMALL_TRIANGLES;
}

static bool allocate_slots(toon_drawing *drawing)
{
    const toon_drawing_desc *desc = &drawing->desc;
    toon_arena *arena = &drawing->arena;
    const int width = toon_scene_width(desc->scene);
    const int height = toon_scene_height(desc->scene);
    const size_t pixels = (size_t)width * (size_t)height;
    const int each = (int)toon_min_size(SMALL_PIXELS / pixels, MOST_FRAMES_EACH);
    drawing->slot_count = drawing->thread_count > 1 && is_small(desc->scene, pixels)
                              ? toon_min_int(drawing->thread_count * each, desc->end - desc->first)
                              : 1;
    bool ok = TOON_ARENA_ARRAY(arena, drawing->slots, (size_t)drawing->slot_count);
    for (int i = 0; ok && i < drawing->slot_count; i++) {
        toon_target *slot = &drawing->slots[i];
        *slot = (toon_target){.width = width, .height = height, .stride = 4 * (size_t)width};
        ok = TOON_ARENA_ARRAY(arena, slot->pixels, 4 * pixels) &&
             (!desc->depth || TOON_ARENA_ARRAY(arena, slot->depth, pixels)) &&
             (!desc->normals || TOON_ARENA_ARRAY(arena, slot->normals, pixels));
    }
    drawing->solo = toon_arena_alloc(arena, (size_t)drawing->thread_count, sizeof(toon_renderer *));
    return ok && drawing->solo;
}

toon_status toon_drawing_create(const toon_drawing_desc *desc, toon_drawing **out, toon_error *err)
{
    toon_arena arena = {.allocator = desc->allocator};
    toon_drawing *drawing = *out = toon_arena_alloc(&arena, 1, sizeof *drawing);
    if (!drawing) {
        return toon_fail_memory(err);
    }
    *drawing = (toon_drawing){
        .desc = *desc,
        .arena = arena,
        .thread_count = toon_renderer_thread_count(desc->renderer),
        .first = desc->first,
        .end = desc->first,
    };
    toon_monitor_init(&drawing->turn);
    if (!allocate_slots(drawing)) {
        toon_drawing_destroy(drawing);
        *out = NULL;
        return toon_fail_memory(err);
    }
    return TOON_OK;
}

void toon_drawing_destroy(toon_drawing *drawing)
{
    if (!drawing) {
        return;
    }
    for (int i = 0; drawing->solo && i < drawing->thread_count; i++) {
        toon_renderer_destroy(drawing->solo[i]);
    }
    toon_monitor_destroy(&drawing->turn);
    toon_arena_clear(&drawing->arena);
}

/* Takes the next frame, whichever job this is. The renderer copies the pose, which frees the scene
 * for the other threads while the frame is drawn. */
static void draw_next(void *context, size_t job, int worker)
{
    (void)job;
    toon_drawing *drawing = context;
    const toon_drawing_desc *desc = &drawing->desc;
    toon_renderer **renderer = &drawing->solo[worker];

    toon_monitor_enter(&drawing->turn);
    const int index = drawing->next++;
    toon_error *shared = &drawing->error;
    const bool begun =
        shared->status == TOON_OK &&
        (*renderer || toon_renderer_create_solo(desc->renderer, renderer, shared) == TOON_OK) &&
        desc->submit(desc->user, index, *renderer, &drawing->slots[index - drawing->first],
                     shared) == TOON_OK;
    toon_monitor_leave(&drawing->turn);

    toon_error error;
    if (begun && toon_renderer_end(*renderer, &error) != TOON_OK) {
        toon_monitor_enter(&drawing->turn);
        *shared = error;
        toon_monitor_leave(&drawing->turn);
    }
}

static toon_status fill_slots(toon_drawing *drawing, int count, toon_error *err)
{
    const toon_drawing_desc *desc = &drawing->desc;
    if (count == 1) {
        TOON_TRY(desc->submit(desc->user, drawing->first, desc->renderer, drawing->slots, err));
        return toon_renderer_end(desc->renderer, err);
    }
    drawing->next = drawing->first;
    toon_pool_run(toon_renderer_pool(desc->renderer), (size_t)count, draw_next, drawing);
    if (err && drawing->error.status != TOON_OK) {
        *err = drawing->error;
    }
    return drawing->error.status;
}

toon_status toon_drawing_get(toon_drawing *drawing, int index, toon_target *out, toon_error *err)
{
    const toon_drawing_desc *desc = &drawing->desc;
    TOON_TRY(toon_check_cancel(&desc->cancel, err));
    if (index < drawing->first || index >= drawing->end) {
        const bool in_order = index == drawing->end && index < desc->end;
        const int count = in_order ? toon_min_int(drawing->slot_count, desc->end - index) : 1;
        drawing->first = drawing->end = index;
        TOON_TRY(fill_slots(drawing, count, err));
        drawing->end += count;
    }
    *out = drawing->slots[index - drawing->first];
    return TOON_OK;
}
