#include "mesh/normals.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum {
    WIDEST_FAN = 512 /* Bounds the work where a great many faces meet. */
};

#define NONE UINT32_MAX

/* One of the faces round a place. */
typedef struct blade {
    uint32_t corner, face;
    uint32_t before, after; /* The places that its two edges lead to. */
    float side;             /* -1 if it is wound against the first of its fan, else 1. */
} blade;

static blade blade_at(const toon_faces *faces, uint32_t corner, uint32_t face)
{
    const uint32_t first = faces->starts[face];
    const uint32_t last = faces->starts[face + 1] - 1;
    return (blade){corner, face,
                   faces->places[(corner == first ? last : corner - 1) * faces->stride],
                   faces->places[(corner == last ? first : corner + 1) * faces->stride], 1};
}

/* Returns 0 unless the two share a smooth edge; then 1, or -1 if they are wound differently. */
static float joint_between(const toon_faces *faces, const blade *a, const blade *b)
{
    const bool alike = a->after == b->before || a->before == b->after;
    const bool opposed = a->after == b->after || a->before == b->before;
    if (alike == opposed || (faces->groups && faces->groups[a->face] != faces->groups[b->face])) {
        return 0;
    }
    const float side = alike ? 1 : -1;
    const float cosine = toon_vec3_dot(faces->normals[a->face], faces->normals[b->face]);
    return side * cosine >= faces->crease_cosine ? side : 0;
}

/* Moves the blades that smooth edges join to the first up behind it, and returns their number. */
static size_t gather_fan(const toon_faces *faces, blade *blades, size_t count)
{
    size_t size = 1;
    for (size_t i = 0; i < size; i++) {
        for (size_t j = size; j < count; j++) {
            blade other = blades[j];
            other.side = blades[i].side * joint_between(faces, &blades[i], &other);
            if (other.side != 0) {
                blades[j] = blades[size];
                blades[size++] = other;
            }
        }
    }
    return size;
}

/* Each fan adds its normal, and the opposite one if a blade needs it. Returns the new count. */
static size_t smooth_place(const toon_faces *faces, blade *blades, size_t count, toon_vec3 *normals,
                           size_t made, uint32_t *corner_normals)
{
    for (size_t size = 0; count > 0; blades += size, count -= size) {
        size = gather_fan(faces, blades, count);
        toon_vec3 sum = {0, 0, 0};
        bool mixed = false;
        for (const blade *b = blades; b < blades + size; b++) {
            const float weight = b->side * faces->angles[b->corner];
            sum = toon_vec3_add(sum, toon_vec3_scale(faces->normals[b->face], weight));
            corner_normals[b->corner] = (uint32_t)made + (b->side < 0);
            mixed |= b->side < 0;
        }
        normals[made++] = sum;
        if (mixed) {
            normals[made++] = toon_vec3_scale(sum, -1);
        }
    }
    return made;
}

bool toon_smooth_faces(const toon_allocator *allocator, const toon_faces *faces,
                       toon_vec3 **normals, size_t *normal_count, uint32_t *corner_normals)
{
    uint32_t *heads =
        toon_alloc(allocator, faces->place_count + faces->starts[faces->count], sizeof *heads);
    if (!heads) {
        return false;
    }
    /* Until a corner gets its normal, that entry links it to the next corner at its place. */
    uint32_t *const next = corner_normals;
    uint32_t *const face_of = heads + faces->place_count;
    memset(heads, 0xFF, faces->place_count * sizeof *heads);
    for (uint32_t face = (uint32_t)faces->count; face-- > 0;) {
        for (uint32_t corner = faces->starts[face]; corner < faces->starts[face + 1]; corner++) {
            uint32_t *head = &heads[faces->places[corner * faces->stride]];
            next[corner] = *head;
            *head = corner;
            face_of[corner] = face;
        }
    }
    bool ok = true;
    for (size_t place = 0; ok && place < faces->place_count; place += heads[place] == NONE) {
        blade blades[WIDEST_FAN];
        size_t count = 0;
        for (uint32_t *at = &heads[place]; *at != NONE && count < WIDEST_FAN; *at = next[*at]) {
            blades[count++] = blade_at(faces, *at, face_of[*at]);
        }
        ok = TOON_RESERVE(allocator, *normals, *normal_count + count);
        if (ok) {
            *normal_count =
                smooth_place(faces, blades, count, *normals, *normal_count, corner_normals);
        }
    }
    toon_free(allocator, heads);
    return ok;
}
