/* Normals for the corners that have none. They follow the file's own in the one array: first each
 * face's, which a flat face uses, then the sum at each position in each smoothing group. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/obj/polygon.h"

#include <stdlib.h>

typedef struct normal_builder {
    toon_obj_reader *reader;
    size_t first_face, first_sum; /* Among the normals. */
    uint32_t *sums;               /* Per position, the newest sum there. */
    float *angles;                /* Per corner. */
} normal_builder;

static int compare_smoothing(const void *first, const void *second)
{
    const toon_obj_run *a = first;
    const toon_obj_run *b = second;
    return toon_obj_order(a->smoothing, b->smoothing, a->first_face, b->first_face);
}

/* The sums from `group_start` on belong to this run's group. */
static void number_run(const normal_builder *m, const toon_obj_run *run, size_t group_start)
{
    toon_obj_reader *r = m->reader;
    for (size_t face = run->first_face; face < run->end_face; face++) {
        for (size_t i = r->faces[face]; i < r->faces[face + 1]; i++) {
            toon_obj_corner *corner = &r->corners[i];
            uint32_t *sum = &m->sums[corner->position];
            if (corner->normal != TOON_OBJ_NONE) {
                continue;
            }
            if (run->smoothing == TOON_OBJ_NONE) {
                corner->normal = (uint32_t)(m->first_face + face);
                continue;
            }
            if (*sum < group_start) {
                *sum = (uint32_t)r->normal_count++;
            }
            corner->normal = *sum;
        }
    }
}

static void number_normals(const normal_builder *m)
{
    toon_obj_reader *r = m->reader;
    qsort(r->runs, r->run_count, sizeof *r->runs, compare_smoothing);
    r->normal_count = m->first_sum;
    size_t group_start = 0;
    for (size_t i = 0; i < r->run_count; i++) {
        if (i == 0 || r->runs[i].smoothing != r->runs[i - 1].smoothing) {
            group_start = r->normal_count;
        }
        number_run(m, &r->runs[i], group_start);
    }
}

static toon_status measure_run(void *context, size_t index, toon_error *err)
{
    (void)err;
    const normal_builder *m = context;
    const toon_obj_reader *r = m->reader;
    for (size_t face = r->runs[index].first_face; face < r->runs[index].end_face; face++) {
        r->normals[m->first_face + face] =
            toon_polygon_measure(toon_obj_face(r, face), &m->angles[r->faces[face]]);
    }
    return TOON_OK;
}

/* On one thread, so that the sums round alike every time. A mesh normalises what it is given. */
static void add_faces(const normal_builder *m)
{
    const toon_obj_reader *r = m->reader;
    memset(&r->normals[m->first_sum], 0, (r->normal_count - m->first_sum) * sizeof *r->normals);
    for (size_t face = 0; face < r->face_count; face++) {
        const toon_vec3 normal = r->normals[m->first_face + face];
        for (size_t i = r->faces[face]; i < r->faces[face + 1]; i++) {
            if (r->corners[i].normal >= m->first_sum) {
                toon_vec3 *sum = &r->normals[r->corners[i].normal];
                *sum = toon_vec3_add(*sum, toon_vec3_scale(normal, m->angles[i]));
            }
        }
    }
}

static toon_status build_normals(normal_builder *m, toon_error *err)
{
    toon_obj_reader *r = m->reader;
    number_normals(m);
    if (!TOON_RESERVE(&r->loader->allocator, r->normals, r->normal_count)) {
        return toon_fail_memory(err);
    }
    TOON_TRY(toon_loader_run(r->loader, r->run_count, measure_run, m, err));
    add_faces(m);
    return TOON_OK;
}

toon_status toon_obj_make_normals(toon_obj_reader *reader, toon_error *err)
{
    if (!reader->lacks_normals) {
        return TOON_OK;
    }
    const toon_allocator *allocator = &reader->loader->allocator;
    normal_builder m = {.reader = reader,
                        .first_face = reader->normal_count,
                        .first_sum = reader->normal_count + reader->face_count,
                        .sums = toon_alloc_zero(allocator, reader->position_count, sizeof *m.sums),
                        .angles = toon_alloc(allocator, reader->corner_count, sizeof *m.angles)};
    const toon_status status = m.sums && m.angles ? build_normals(&m, err) : toon_fail_memory(err);
    toon_free(allocator, m.sums);
    toon_free(allocator, m.angles);
    return status;
}
