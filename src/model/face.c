/* All that the head bone moves falls into connected pieces: skin, eyes, locks of hair, a hat. The
 * skin is the piece that fills most of the view forward from the joint, and the face is every piece
 * that lies within it. Places are in body space, from that joint. */
#include "model/face.h"

#include "base/error.h"
#include "base/sets.h"
#include "base/transform.h"
#include "mesh/neighbours.h"

#include <math.h>

#define NONE UINT32_MAX

enum {
    MOST_POINTS = 1 << 21 /* The rest of a head that has more is left as it is. */
};

/* A vertex that the head moves. */
typedef struct head_point {
    toon_vec3 at;
    uint32_t node, part, vertex;
} head_point;

typedef struct piece {
    toon_box bounds;
    float view; /* The solid angle that it fills, counting most what is straight ahead. */
} piece;

typedef struct face_search {
    toon_model *model;
    toon_vec3 joint;
    bool *on_head;    /* For each node. */
    size_t *draws;    /* For each shape, how often it is drawn. */
    uint32_t *places; /* For each vertex of the part in hand, its point or NONE. */
    head_point *points;
    uint32_t *corners;
    size_t point_count, corner_count;
    uint32_t *roots; /* Sets of points, one for each piece. */
    piece *pieces;   /* At the sets' first points. */
} face_search;

size_t toon_vertex_mover(const toon_model *model, size_t node, const toon_mesh *mesh, size_t vertex,
                         toon_mat4 *bind)
{
    const size_t skin = model->nodes[node].skin;
    const size_t first = vertex * mesh->joints_per_vertex;
    size_t heaviest = first;
    for (size_t i = first; i < first + mesh->joints_per_vertex; i++) {
        heaviest = mesh->weights[i] > mesh->weights[heaviest] ? i : heaviest;
    }
    const bool skinned = skin != TOON_NO_INDEX && mesh->joints_per_vertex > 0 &&
                         mesh->joints[heaviest] < model->skins[skin].joint_count;
    if (bind) {
        *bind = skinned ? model->skins[skin].inverse_binds[mesh->joints[heaviest]]
                        : toon_mat4_identity();
    }
    return skinned ? model->skins[skin].nodes[mesh->joints[heaviest]] : node;
}

/* From a point's mesh to model space, at rest. */
static toon_mat4 rest_matrix(const toon_model *model, const head_point *point)
{
    toon_mat4 bind;
    const size_t mover =
        toon_vertex_mover(model, point->node, model->parts[point->part].mesh, point->vertex, &bind);
    return toon_mat4_multiply(&model->nodes[mover].rest_matrix, &bind);
}

static bool gather_part(face_search *s, size_t node, size_t part)
{
    const toon_model *model = s->model;
    const toon_mesh *mesh = model->parts[part].mesh;
    if (!TOON_RESERVE_SCRATCH(&model->allocator, s->places, mesh->vertex_count)) {
        return false;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        s->places[i] = NONE;
        if (!s->on_head[toon_vertex_mover(model, node, mesh, i, NULL)] ||
            s->point_count == MOST_POINTS) {
            continue;
        }
        if (!TOON_RESERVE(&model->allocator, s->points, s->point_count + 1)) {
            return false;
        }
        head_point point = {.node = (uint32_t)node, (uint32_t)part, (uint32_t)i};
        const toon_mat4 matrix = rest_matrix(model, &point);
        const toon_vec3 at =
            toon_mat4_point(&matrix, toon_vec3_load(mesh->streams[TOON_STREAM_POSITION][i]));
        point.at =
            toon_quat_turn(toon_quat_conjugate(model->body.facing), toon_vec3_sub(at, s->joint));
        s->places[i] = (uint32_t)s->point_count;
        s->points[s->point_count++] = point;
    }
    for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * mesh->triangle_count;
         at += 3) {
        if (s->places[at[0]] == NONE || s->places[at[1]] == NONE || s->places[at[2]] == NONE) {
            continue;
        }
        if (!TOON_RESERVE(&model->allocator, s->corners, s->corner_count + 3)) {
            return false;
        }
        for (size_t k = 0; k < 3; k++) {
            s->corners[s->corner_count++] = s->places[at[k]];
        }
    }
    return true;
}

/* A mesh that is drawn in several places cannot have the normals of one of them. */
static bool gather(face_search *s, size_t head)
{
    const toon_model *model = s->model;
    for (size_t i = 0; i < model->node_count; i++) {
        const size_t index = model->node_order[i];
        const toon_node *node = &model->nodes[index];
        s->on_head[index] =
            index == head || (node->parent != TOON_NO_INDEX && s->on_head[node->parent]);
        if (node->shape != TOON_NO_INDEX) {
            s->draws[node->shape] += node->instances ? 2 : 1;
        }
    }
    for (size_t i = 0; i < model->node_count; i++) {
        const size_t shape = model->nodes[i].shape;
        const bool once = shape != TOON_NO_INDEX && s->draws[shape] == 1;
        for (size_t k = 0; once && k < model->shapes[shape].part_count; k++) {
            const size_t part = model->shapes[shape].first_part + k;
            if (!model->materials[model->parts[part].material].is_hair &&
                !gather_part(s, i, part)) {
                return false;
            }
        }
    }
    return true;
}

static uint32_t root_of(const face_search *s, size_t point)
{
    return toon_sets_find(s->roots, (uint32_t)point);
}

/* Seen from the joint, the triangle's corners lie on a unit sphere. */
static float view_filled(const face_search *s, const uint32_t corners[3])
{
    const toon_vec3 a = toon_vec3_normalize(s->points[corners[0]].at);
    const toon_vec3 b = toon_vec3_normalize(s->points[corners[1]].at);
    const toon_vec3 c = toon_vec3_normalize(s->points[corners[2]].at);
    const float ahead = toon_max(a.z + b.z + c.z, 0);
    return toon_vec3_dot(a, toon_vec3_cross(b, c)) * ahead * ahead;
}

/* Returns the piece that is the skin. */
static uint32_t find_pieces(const face_search *s)
{
    for (size_t i = 0; i < s->corner_count; i++) {
        toon_sets_join(s->roots, s->corners[i], s->corners[i - i % 3]);
    }
    for (size_t i = 0; i < s->point_count; i++) {
        s->pieces[i] = (piece){.bounds = toon_box_empty()};
    }
    for (size_t i = 0; i < s->corner_count; i += 3) {
        s->pieces[root_of(s, s->corners[i])].view += view_filled(s, &s->corners[i]);
    }
    uint32_t skin = root_of(s, 0);
    for (size_t i = 0; i < s->point_count; i++) {
        const uint32_t root = root_of(s, i);
        s->pieces[root].bounds = toon_box_include(s->pieces[root].bounds, s->points[i].at);
        skin = fabsf(s->pieces[root].view) > fabsf(s->pieces[skin].view) ? root : skin;
    }
    return skin;
}

/* Ears, horns or hair may be of one piece with the skin, so the size comes from the cheeks: the
 * front of the lower half. Each round's height says better where that half ends. */
static toon_box measure_skull(const face_search *s, uint32_t skin)
{
    const toon_box whole = s->pieces[skin].bounds;
    const float chin = whole.min.y;
    float height = whole.max.y - chin;
    toon_box cheeks = whole;
    for (int round = 0; round < 3; round++) {
        toon_box found = toon_box_empty();
        for (size_t i = 0; i < s->point_count; i++) {
            const toon_vec3 at = s->points[i].at;
            if (root_of(s, i) == skin && at.y <= chin + 0.55f * height &&
                at.z >= 0.25f * cheeks.max.z) {
                found = toon_box_include(found, at);
            }
        }
        cheeks = found.max.x > found.min.x ? found : cheeks;
        height = toon_min(height, 2.5f * toon_max(cheeks.max.x, -cheeks.min.x));
    }
    const float half = toon_max(cheeks.max.x, -cheeks.min.x);
    return (toon_box){{-half, chin, cheeks.max.z - 2 * half}, {half, chin + height, cheeks.max.z}};
}

/* Says whether a piece is on the skin, as eyes and brows are, and does not rise above it. */
static bool lies_within(toon_box inner, toon_box skin)
{
    const float half = toon_max(skin.max.x, -skin.min.x);
    const float slack = 0.15f * half;
    return inner.min.x >= -half - slack && inner.max.x <= half + slack &&
           inner.min.y >= skin.min.y - slack && inner.max.y <= skin.max.y &&
           inner.max.z <= skin.max.z + slack;
}

/* `at` is on the skull made a unit sphere. A drawn face is flatter than that in front, and leans
 * back evenly from chin to brow: its shadow runs down one cheek, and a high light reaches it all.
 */
static toon_vec3 proxy_normal(toon_vec3 at)
{
    const float ring = sqrtf(toon_max(1 - 0.75f * at.y * at.y, 0.2f));
    return toon_vec3_normalize((toon_vec3){at.x / ring, 0.1f * at.y + 0.55f, at.z / ring + 0.4f});
}

static bool smooth_point(const face_search *s, const head_point *point, toon_vec3 on_sphere)
{
    toon_mesh *mesh = s->model->parts[point->part].mesh;
    const size_t padded = mesh->vertex_count + TOON_MESH_PADDING;
    if (!mesh->face_normals) {
        if (!TOON_RESERVE(&mesh->allocator, mesh->face_normals, padded)) {
            return false;
        }
        memcpy(mesh->face_normals, mesh->streams[TOON_STREAM_NORMAL], padded * sizeof(toon_float4));
    }
    const toon_mat4 matrix = rest_matrix(s->model, point);
    const toon_vec3 proxy = toon_quat_turn(s->model->body.facing, proxy_normal(on_sphere));
    /* What stands far out of the skull keeps its own shape. */
    const float share = toon_clamp((2.25f - toon_vec3_length(on_sphere)) * 2, 0, 1);
    float *normal = mesh->face_normals[point->vertex];
    toon_vec3 local;
    if (toon_mat4_undo_direction(&matrix, proxy, &local)) {
        const toon_vec3 mixed = toon_vec3_add(toon_vec3_scale(toon_vec3_normalize(local), share),
                                              toon_vec3_scale(toon_vec3_load(normal), 1 - share));
        toon_float4_store(normal, toon_vec3_normalize(mixed));
        normal[3] = share;
    }
    return true;
}

static bool smooth_face(const face_search *s, uint32_t skin)
{
    const toon_box skull = measure_skull(s, skin);
    const toon_vec3 centre = toon_vec3_scale(toon_vec3_add(skull.min, skull.max), 0.5f);
    const toon_vec3 radii = toon_vec3_sub(skull.max, centre);
    if (!(radii.x > 0 && radii.y > 0 && radii.z > 0 && toon_all_finite(&radii.x, 3))) {
        return true;
    }
    const toon_quat facing = s->model->body.facing;
    s->model->skull =
        (toon_transform){toon_vec3_add(s->joint, toon_quat_turn(facing, centre)), facing, radii};
    for (size_t i = 0; i < s->point_count; i++) {
        const toon_vec3 at = toon_vec3_sub(s->points[i].at, centre);
        if (lies_within(s->pieces[root_of(s, i)].bounds, s->pieces[skin].bounds) &&
            !smooth_point(s, &s->points[i],
                          (toon_vec3){at.x / radii.x, at.y / radii.y, at.z / radii.z})) {
            return false;
        }
    }
    return true;
}

static bool search(face_search *s, size_t head)
{
    const toon_allocator *allocator = &s->model->allocator;
    s->on_head = toon_alloc(allocator, s->model->node_count, sizeof *s->on_head);
    s->draws = toon_alloc_zero(allocator, s->model->shape_count, sizeof *s->draws);
    if (!s->on_head || !s->draws || !gather(s, head)) {
        return false;
    }
    if (s->corner_count == 0) {
        return true;
    }
    const toon_triangle_soup soup = {.positions = &s->points->at.x,
                                     .stride = sizeof(head_point) / sizeof(float),
                                     .vertex_count = s->point_count};
    s->roots = toon_weld(allocator, &soup);
    s->pieces = toon_alloc(allocator, s->point_count, sizeof *s->pieces);
    return s->roots && s->pieces && smooth_face(s, find_pieces(s));
}

toon_status toon_model_find_face(toon_model *model, toon_error *err)
{
    const size_t head = model->bones[TOON_BONE_HEAD];
    if (head == TOON_NO_INDEX) {
        return TOON_OK;
    }
    face_search s = {.model = model, .joint = toon_mat4_origin(&model->nodes[head].rest_matrix)};
    const bool done = search(&s, head);
    void *const blocks[] = {s.on_head, s.draws, s.places, s.points, s.corners, s.roots, s.pieces};
    for (size_t i = 0; i < TOON_COUNT_OF(blocks); i++) {
        toon_free(&model->allocator, blocks[i]);
    }
    return done ? TOON_OK : toon_fail_memory(err);
}
