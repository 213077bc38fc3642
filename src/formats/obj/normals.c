/* Normals for the corners that have none. They follow the file's own in the one array. */
#include "mesh/normals.h"

#include "formats/obj/polygon.h"

typedef struct normal_builder {
    toon_obj_reader *reader;
    toon_vec3 *normals; /* Per face. */
    uint32_t *groups;   /* Per face. */
    float *angles;      /* Per corner. */
    uint32_t *numbers;  /* Per corner. */
} normal_builder;

/* A flat face is a group of its own, numbered down from the top. */
static toon_status measure_run(void *context, size_t index, toon_error *err)
{
    (void)err;
    const normal_builder *m = context;
    const toon_obj_reader *r = m->reader;
    const toon_obj_run run = r->runs[index];
    for (uint32_t face = run.first_face; face < run.end_face; face++) {
        m->normals[face] = toon_polygon_measure(toon_obj_face(r, face), &m->angles[r->faces[face]]);
        m->groups[face] = run.smoothing == TOON_OBJ_NONE ? ~face : run.smoothing;
    }
    return TOON_OK;
}

/* Within a smoothing group, only a surface that folds right back has a hard edge. */
static toon_status build_normals(normal_builder *m, toon_error *err)
{
    toon_obj_reader *r = m->reader;
    TOON_TRY(toon_loader_run(r->loader, r->run_count, measure_run, m, err));
    const toon_faces faces = {
        .count = r->face_count,
        .place_count = r->position_count,
        .starts = r->faces,
        .normals = m->normals,
        .groups = m->groups,
        .places = &r->corners->position,
        .stride = sizeof *r->corners / sizeof(uint32_t),
        .angles = m->angles,
        .crease_cosine = r->has_smoothing_groups ? -0.9999f : TOON_CREASE_COSINE,
    };
    if (!toon_smooth_faces(&r->loader->allocator, &faces, &r->normals, &r->normal_count,
                           m->numbers)) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < r->corner_count; i++) {
        if (r->corners[i].normal == TOON_OBJ_NONE) {
            r->corners[i].normal = m->numbers[i];
        }
    }
    return TOON_OK;
}

toon_status toon_obj_make_normals(toon_obj_reader *reader, toon_error *err)
{
    if (!reader->lacks_normals) {
        return TOON_OK;
    }
    toon_arena arena = {.allocator = reader->loader->allocator};
    normal_builder m = {.reader = reader};
    const bool ready = TOON_ARENA_ARRAY(&arena, m.normals, reader->face_count) &&
                       TOON_ARENA_ARRAY(&arena, m.groups, reader->face_count) &&
                       TOON_ARENA_ARRAY(&arena, m.angles, reader->corner_count) &&
                       TOON_ARENA_ARRAY(&arena, m.numbers, reader->corner_count);
    const toon_status status = ready ? build_normals(&m, err) : toon_fail_memory(err);
    toon_arena_clear(&arena);
    return status;
}
