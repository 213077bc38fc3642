#include "model/pieces.h"

#include "base/maths.h"
#include "base/sets.h"

/* A mirror turns the faces over, so two corners swap to keep them as the mesh has them. */
static void place_part(const toon_model *model, size_t part, const toon_mat4 *matrix,
                       toon_pieces *out)
{
    const toon_mesh *mesh = model->parts[part].mesh;
    const uint32_t step = toon_mat4_mirrors(matrix) ? 2 : 1;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            out->indices[3 * out->triangle_count + k] =
                (uint32_t)out->vertex_count + mesh->indices[toon_next_corner(3 * i, k * step)];
        }
        out->part_of[out->triangle_count++] = (uint32_t)part;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        out->positions[out->vertex_count++] =
            toon_mat4_point(matrix, toon_vec3_load(mesh->streams[TOON_STREAM_POSITION][i]));
    }
}

static bool place_shapes(const toon_model *model, toon_pieces *out)
{
    const toon_allocator *allocator = &model->allocator;
    size_t vertices = 0;
    size_t triangles = 0;
    for (size_t i = 0; i < model->shape_count; i++) {
        vertices += model->shapes[i].vertex_count;
        triangles += model->shapes[i].triangle_count;
    }
    bool *placed = toon_alloc_zero(allocator, model->shape_count, sizeof *placed);
    const bool ready = placed && vertices < INT32_MAX && triangles < INT32_MAX / 3 &&
                       TOON_RESERVE(allocator, out->positions, vertices) &&
                       TOON_RESERVE(allocator, out->indices, 3 * triangles) &&
                       TOON_RESERVE(allocator, out->part_of, triangles);
    for (size_t i = 0; ready && i < model->node_count; i++) {
        const toon_node *node = &model->nodes[i];
        if (node->shape == TOON_NO_INDEX || placed[node->shape]) {
            continue;
        }
        placed[node->shape] = true;
        const toon_shape *shape = &model->shapes[node->shape];
        const toon_mat4 *matrix = node->skin == TOON_NO_INDEX ? &node->rest_matrix : &model->root;
        for (size_t part = 0; part < shape->part_count; part++) {
            place_part(model, shape->first_part + part, matrix, out);
        }
    }
    toon_free(allocator, placed);
    return ready;
}

/* Each set's first triangle takes the next number, and the others copy it. */
static void number_pieces(const uint32_t *neighbours, toon_pieces *out)
{
    uint32_t *sets = out->piece_of;
    for (uint32_t corner = 0; corner < 3 * out->triangle_count; corner++) {
        toon_sets_join(sets, corner / 3, neighbours[corner] / 3);
    }
    for (uint32_t i = 0; i < out->triangle_count; i++) {
        sets[i] = sets[i] == i ? (uint32_t)out->count++ : sets[sets[i]];
    }
}

static void measure_edge(const toon_pieces *pieces, uint32_t corner, uint32_t across)
{
    toon_model_piece *piece = &pieces->list[pieces->piece_of[corner / 3]];
    const toon_vec3 from = toon_pieces_corner(pieces, toon_next_corner(corner, 1));
    const toon_vec3 to = toon_pieces_corner(pieces, toon_next_corner(corner, 2));
    const toon_vec3 theirs = toon_pieces_corner(pieces, toon_next_corner(across, 1));
    piece->box = toon_box_include(piece->box, from);
    if (across == corner) {
        piece->border += toon_vec3_length(toon_vec3_sub(to, from));
    } else if (theirs.x == from.x && theirs.y == from.y && theirs.z == from.z) {
        piece->mixed = true;
    }
}

static void measure_face(const toon_pieces *pieces, size_t triangle)
{
    toon_model_piece *piece = &pieces->list[pieces->piece_of[triangle]];
    const toon_vec3 origin = toon_pieces_corner(pieces, 3 * triangle);
    const toon_vec3 normal =
        toon_vec3_cross(toon_vec3_sub(toon_pieces_corner(pieces, 3 * triangle + 1), origin),
                        toon_vec3_sub(toon_pieces_corner(pieces, 3 * triangle + 2), origin));
    const toon_vec3 centre = toon_vec3_scale(toon_vec3_add(piece->box.min, piece->box.max), 0.5f);
    piece->area += (double)toon_vec3_length(normal) / 2;
    piece->volume += (double)toon_vec3_dot(normal, toon_vec3_sub(origin, centre)) / 6;
}

static bool measure_pieces(const toon_allocator *allocator, const uint32_t *neighbours,
                           toon_pieces *out)
{
    number_pieces(neighbours, out);
    out->list = toon_alloc(allocator, out->count, sizeof *out->list);
    if (!out->list) {
        return false;
    }
    for (size_t i = 0; i < out->count; i++) {
        out->list[i] = (toon_model_piece){.box = toon_box_empty()};
    }
    for (uint32_t corner = 0; corner < 3 * out->triangle_count; corner++) {
        measure_edge(out, corner, neighbours[corner]);
    }
    for (size_t i = 0; i < out->triangle_count; i++) {
        measure_face(out, i);
    }
    return true;
}

bool toon_pieces_find(const toon_model *model, toon_pieces *out)
{
    *out = (toon_pieces){0};
    if (!place_shapes(model, out)) {
        return false;
    }
    const toon_triangle_soup soup = {(const float *)out->positions, 3, out->vertex_count,
                                     out->indices, out->triangle_count};
    uint32_t *neighbours = toon_find_neighbours(&model->allocator, &soup);
    out->piece_of = toon_sets_create(&model->allocator, out->triangle_count);
    const bool found =
        neighbours && out->piece_of && measure_pieces(&model->allocator, neighbours, out);
    toon_free(&model->allocator, neighbours);
    return found;
}

void toon_pieces_release(const toon_model *model, const toon_pieces *pieces)
{
    void *const blocks[] = {pieces->list, pieces->positions, pieces->indices, pieces->piece_of,
                            pieces->part_of};
    for (size_t i = 0; i < TOON_COUNT_OF(blocks); i++) {
        toon_free(&model->allocator, blocks[i]);
    }
}
