#include "support/shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct vertex {
    double position[3], normal[3];
} vertex;

/* A whole turn ends exactly where it began, so that seams close. */
static double sine(double turns)
{
    const double part = turns - floor(turns);
    return part == 0.5 ? 0 : sin(part * 6.283185307179586);
}

static vertex cube_vertex(int face, double u, double v)
{
    const int axis = (2 + face / 2) % 3;
    const double side = face % 2 ? -1 : 1;
    vertex out = {0};
    out.position[(axis + 1) % 3] = (2 * u - 1) * side;
    out.position[(axis + 2) % 3] = 2 * v - 1;
    out.position[axis] = out.normal[axis] = side;
    return out;
}

/* A circle of radius `tube`, `ring` from the Y axis, turned round that axis. */
static vertex lathe_vertex(double ring, double tube, double around, double along)
{
    const double x = sine(around), z = sine(around + 0.25);
    const double out = sine(along + 0.25), y = sine(along);
    const double radius = ring + tube * out;
    return (vertex){{x * radius, y * tube, z * radius}, {x * out, y, z * out}};
}

static vertex shape_vertex(shape_kind kind, int face, double u, double v)
{
    switch (kind) {
    case SHAPE_CUBE:
        return cube_vertex(face, u, v);
    case SHAPE_SPHERE:
        return lathe_vertex(0, 1, u - 0.5, v / 2 - 0.25);
    case SHAPE_TORUS:
        return lathe_vertex(0.7, 0.3, u - 0.5, v - 0.5);
    default:
        return (vertex){{2 * u - 1, 2 * v - 1, 0}, {0, 0, 1}};
    }
}

shape shape_make(shape_kind kind, int detail)
{
    const uint32_t cells = (uint32_t)detail, side = cells + 1, faces = kind == SHAPE_CUBE ? 6 : 1;
    const size_t count = faces * side * side;
    float *positions = calloc(count, (3 + 3 + 2 + 2 + 4) * sizeof(float) + 6 * sizeof(uint32_t));
    if (!positions) {
        abort();
    }
    float *normals = positions + 3 * count, *uvs = normals + 3 * count;
    float *swapped_uvs = uvs + 2 * count, *colors = swapped_uvs + 2 * count;
    uint32_t *indices = (void *)(colors + 4 * count);

    size_t index_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t column = i % side, row = i / side % side;
        const double u = (double)column / cells, v = (double)row / cells;
        const vertex made = shape_vertex(kind, (int)(i / side / side), u, v);
        for (uint32_t axis = 0; axis < 3; axis++) {
            positions[3 * i + axis] = (float)made.position[axis];
            normals[3 * i + axis] = (float)made.normal[axis];
        }
        uvs[2 * i] = swapped_uvs[2 * i + 1] = colors[4 * i] = (float)u;
        uvs[2 * i + 1] = swapped_uvs[2 * i] = colors[4 * i + 1] = (float)v;
        colors[4 * i + 2] = 0.25f;
        colors[4 * i + 3] = 1;
        if (column < cells && row < cells) {
            const uint32_t cell[] = {i, i + 1, i + side + 1, i, i + side + 1, i + side};
            memcpy(&indices[index_count], cell, sizeof cell);
            index_count += 6;
        }
    }
    const toon_mesh_desc desc = {.vertex_count = count,
                                 .positions = positions,
                                 .normals = normals,
                                 .uvs = {uvs, swapped_uvs},
                                 .colors = colors,
                                 .indices = indices,
                                 .index_count = index_count};
    return (shape){desc, positions, normals};
}
