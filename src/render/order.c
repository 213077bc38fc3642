#include "render/order.h"

#include "base/maths.h"
#include "base/memory.h"

#include <math.h>

/* Each change of pass costs a job, so passes take turns only from one slab of depth to the next. */
enum {
    SLABS = 256
};

static size_t padded_indices(const toon_pass *pass)
{
    return 3 * (pass->mesh->triangle_count + TOON_MESH_PADDING);
}

bool toon_order_reserve(toon_order *order, const toon_allocator *allocator,
                        const toon_passes *passes, size_t *job_count)
{
    size_t indices = 0;
    for (const toon_pass *pass = passes->list; pass < passes->list + passes->count; pass++) {
        if (pass->sorted) {
            const size_t triangles = pass->mesh->triangle_count;
            indices += padded_indices(pass);
            *job_count += toon_min_size(triangles, SLABS) + triangles / TOON_BIN_TRIANGLES;
        }
    }
    order->used = 0;
    return indices == 0 || (indices / 3 <= UINT32_MAX &&
                            TOON_RESERVE_SCRATCH(allocator, order->items, indices / 3 * 2) &&
                            TOON_RESERVE_SCRATCH(allocator, order->owners, indices / 3) &&
                            TOON_RESERVE_SCRATCH(allocator, order->indices, indices) &&
                            TOON_RESERVE_SCRATCH(allocator, order->progress, passes->count));
}

void toon_order_release(toon_order *order, const toon_allocator *allocator)
{
    void *const blocks[] = {order->items, order->owners, order->indices, order->progress};
    for (size_t i = 0; i < TOON_COUNT_OF(blocks); i++) {
        toon_free(allocator, blocks[i]);
    }
}

static bool sort_together(const toon_pass *a, const toon_pass *b)
{
    return a->sorted && b->sorted &&
           a->surface.shader->material.order == b->surface.shader->material.order;
}

/* Lists a pass's triangles by the depth of their centres, after the `count` that are listed. */
static void list_triangles(toon_order *order, toon_pass *pass, uint32_t number, uint32_t count)
{
    const float *positions = pass->surface.streams[TOON_STREAM_POSITION];
    const float *m = pass->surface.to_view.m;
    const toon_vec3 back = {m[2] / 3, m[6] / 3, m[10] / 3};
    for (uint32_t i = 0; i < pass->mesh->triangle_count; i++) {
        float z = m[14];
        for (uint32_t k = 3 * i; k < 3 * i + 3; k++) {
            z +=
                toon_vec3_dot(back, toon_vec3_load(&positions[4 * (size_t)pass->mesh->indices[k]]));
        }
        order->items[count + i] = (toon_sort_item){toon_sort_key(isnan(z) ? 0 : z), count + i};
        order->owners[count + i] = number;
    }
    order->progress[number] = (toon_sorted_pass){.first = count};
    pass->triangles.indices = &order->indices[order->used];
    order->used += padded_indices(pass);
    memset(&order->indices[order->used - 3 * (size_t)TOON_MESH_PADDING], 0,
           sizeof(uint32_t[3 * TOON_MESH_PADDING]));
}

/* Copies a triangle to the next place in its pass, and returns that. */
static uint32_t place_triangle(const toon_order *order, const toon_pass *pass,
                               toon_sorted_pass *progress, uint32_t number)
{
    uint32_t *indices = &order->indices[pass->triangles.indices - order->indices];
    memcpy(&indices[3 * (size_t)progress->placed],
           &pass->mesh->indices[3 * (size_t)(number - progress->first)], sizeof(uint32_t[3]));
    return progress->placed++;
}

size_t toon_order_triangles(toon_order *order, const toon_passes *passes, size_t first,
                            toon_job *jobs)
{
    toon_pass *list = passes->list;
    if (first > 0 && sort_together(&list[first - 1], &list[first])) {
        return 0;
    }
    size_t count = 0;
    for (size_t i = first; i < passes->count && sort_together(&list[first], &list[i]); i++) {
        list_triangles(order, &list[i], (uint32_t)i, (uint32_t)count);
        count += list[i].mesh->triangle_count;
    }
    toon_sort(order->items, count);

    const size_t slab = toon_divide_up(count, SLABS);
    size_t job_count = 0;
    size_t earlier = 0; /* The jobs of the slabs before. */
    for (size_t i = 0; i < count; i++) {
        const uint32_t owner = order->owners[order->items[i].index];
        toon_sorted_pass *progress = &order->progress[owner];
        const uint32_t place = place_triangle(order, &list[owner], progress, order->items[i].index);
        earlier = i % slab == 0 ? job_count : earlier;
        const bool continues =
            progress->newest_job > earlier || (progress->newest_job == job_count && job_count > 0);
        if (!continues || jobs[progress->newest_job - 1].count == TOON_BIN_TRIANGLES) {
            jobs[job_count++] = (toon_job){owner, place, 0};
            progress->newest_job = (uint32_t)job_count;
        }
        jobs[progress->newest_job - 1].count++;
    }
    return job_count;
}
