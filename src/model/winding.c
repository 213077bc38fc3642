#include "model/winding.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "model/pieces.h"

/* A piece's area, and how much of it has normals clearly on its front, or on its back. */
typedef struct tally {
    double all, along, against;
} tally;

typedef struct mender {
    toon_model *model;
    toon_pieces pieces;
    tally *tallies; /* Per piece. */
    bool *stays;    /* Per vertex of one mesh: its normal does not turn. */
    toon_winding_fault *faults;
} mender;

/* Returns the cosine between a triangle's front and the mean of its normals. */
static float agreement(const toon_mesh *mesh, size_t triangle, float *area)
{
    toon_vec3 corners[3];
    toon_vec3 sum = {0, 0, 0};
    for (size_t k = 0; k < 3; k++) {
        const uint32_t vertex = mesh->indices[3 * triangle + k];
        corners[k] = toon_vec3_load(mesh->streams[TOON_STREAM_POSITION][vertex]);
        sum = toon_vec3_add(sum, toon_vec3_load(mesh->streams[TOON_STREAM_NORMAL][vertex]));
    }
    const toon_vec3 front = toon_vec3_cross(toon_vec3_sub(corners[1], corners[0]),
                                            toon_vec3_sub(corners[2], corners[0]));
    *area = toon_vec3_length(front);
    return *area > 0 ? toon_vec3_dot(front, sum) / (3 * *area) : 0;
}

/* With both sides drawn, a shell hides what it holds, so it cannot be meant as one. */
static void survey_part(const mender *m, const toon_part *part, const uint32_t *piece_of)
{
    toon_model_material *material = &m->model->materials[part->material];
    for (size_t i = 0; i < part->mesh->triangle_count; i++) {
        tally *t = &m->tallies[piece_of[i]];
        float area = 0;
        const float cosine = agreement(part->mesh, i, &area);
        t->all += area;
        t->along += cosine > 0.5f ? area : 0;
        t->against += cosine < -0.5f ? area : 0;
        material->is_shell |= m->pieces.list[piece_of[i]].is_shell &&
                              material->settings.cull != TOON_CULL_NONE &&
                              material->origin != TOON_ORIGIN_MTOON;
    }
}

/* Normals that do not follow the faces, as on foliage, are an artist's. So are those that oppose
 * only some of a piece that is wound one way, as under a lock of hair. */
static toon_winding_fault fault_of(const mender *m, uint32_t index)
{
    const toon_model_piece *piece = &m->pieces.list[index];
    const tally t = m->tallies[index];
    if (piece->area > 0 && t.against + (piece->mixed ? t.along : 0) > 0.75 * t.all) {
        return TOON_WINDING_AGAINST_NORMALS;
    }
    if (piece->inside_out) {
        return TOON_WINDING_INSIDE_OUT;
    }
    return piece->mixed && t.all > 0 ? TOON_WINDING_MIXED : TOON_WINDING_RIGHT;
}

/* Unless the faces are known to be wrong it is the normals that turn, so that a lining keeps to its
 * own side. */
static bool has_wrong_normals(const mender *m, uint32_t index)
{
    const toon_model_piece *piece = &m->pieces.list[index];
    const bool opposed = fault_of(m, index) == TOON_WINDING_AGAINST_NORMALS;
    return !piece->mixed && opposed != piece->inside_out;
}

static void negate(toon_float4 v)
{
    toon_float4_store(v, toon_vec3_scale(toon_vec3_load(v), -1));
}

static void turn_normals(const mender *m, toon_mesh *mesh, const uint32_t *piece_of)
{
    memset(m->stays, 0, mesh->vertex_count * sizeof *m->stays);
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        const uint32_t piece = piece_of[corner / 3];
        m->stays[mesh->indices[corner]] |=
            m->tallies[piece].all > 0 && !has_wrong_normals(m, piece);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (!m->stays[i]) {
            negate(mesh->streams[TOON_STREAM_NORMAL][i]);
            negate(mesh->streams[TOON_STREAM_HULL][i]);
        }
    }
    const size_t deltas = mesh->morph_starts ? mesh->morph_starts[mesh->morph_target_count] : 0;
    for (size_t i = 0; i < deltas; i++) {
        toon_morph_delta *delta = &mesh->morph_deltas[i];
        delta->normal = toon_vec3_scale(delta->normal, m->stays[delta->vertex] ? 1 : -1);
    }
}

static void turn_faces(const mender *m, toon_mesh *mesh, const uint32_t *piece_of)
{
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        float area = 0;
        if (m->pieces.list[piece_of[i]].inside_out ||
            (fault_of(m, piece_of[i]) == TOON_WINDING_AGAINST_NORMALS &&
             agreement(mesh, i, &area) < 0)) {
            const uint32_t second = mesh->indices[3 * i + 1];
            mesh->indices[3 * i + 1] = mesh->indices[3 * i + 2];
            mesh->indices[3 * i + 2] = second;
        }
    }
}

static void mend_part(const mender *m, const toon_part *part, const uint32_t *piece_of)
{
    const toon_model_material *material = &m->model->materials[part->material];
    if (material->origin == TOON_ORIGIN_MTOON || material->is_shell) {
        return;
    }
    toon_winding_fault worst = TOON_WINDING_RIGHT;
    for (size_t i = 0; i < part->mesh->triangle_count; i++) {
        const toon_winding_fault fault = fault_of(m, piece_of[i]);
        worst = fault > worst ? fault : worst;
    }
    if (worst > TOON_WINDING_MIXED) {
        turn_normals(m, part->mesh, piece_of);
        turn_faces(m, part->mesh, piece_of);
    }
    /* With both sides drawn already, only wrong normals showed. */
    const bool showed =
        material->settings.cull != TOON_CULL_NONE || worst == TOON_WINDING_AGAINST_NORMALS;
    if (showed && worst > m->faults[part->material]) {
        m->faults[part->material] = worst;
    }
}

static void for_each_part(const mender *m,
                          void (*step)(const mender *, const toon_part *, const uint32_t *))
{
    for (size_t first = 0; first < m->pieces.triangle_count;) {
        const toon_part *part = &m->model->parts[m->pieces.part_of[first]];
        step(m, part, &m->pieces.piece_of[first]);
        first += part->mesh->triangle_count;
    }
}

static bool mend(mender *m)
{
    toon_model *model = m->model;
    if (!toon_pieces_find(model, &m->pieces)) {
        return false;
    }
    m->tallies = toon_alloc_zero(&model->allocator, m->pieces.count, sizeof *m->tallies);
    m->stays = toon_alloc(&model->allocator, m->pieces.vertex_count, sizeof *m->stays);
    if (!m->tallies || !m->stays) {
        return false;
    }
    toon_judge_pieces(&m->pieces);
    for_each_part(m, survey_part);
    for_each_part(m, mend_part);
    for (size_t i = 0; i < model->material_count; i++) {
        toon_material *settings = &model->materials[i].settings;
        settings->cast_shadows &= !model->materials[i].is_shell; /* It would shade all within. */
        settings->cull = m->faults[i] == TOON_WINDING_RIGHT ? settings->cull : TOON_CULL_NONE;
    }
    return true;
}

toon_status toon_model_mend_winding(toon_model *model, toon_winding_fault *faults, toon_error *err)
{
    mender m = {.model = model};
    m.faults = faults;
    const bool done = model->info.triangle_count == 0 || mend(&m);
    toon_pieces_release(model, &m.pieces);
    toon_free(&model->allocator, m.tallies);
    toon_free(&model->allocator, m.stays);
    return done ? TOON_OK : toon_fail_memory(err);
}
