/* Each forearm is tried at a few spreads, as a line from the elbow to the fingers and on to where
 * those are in the next try. An arm well inside a cape crosses nothing, and so stays there. */
#include "scene/arms.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/transform.h"
#include "model/face.h"
#include "pose/draw.h"
#include "scene/seen.h"

enum {
    STEP = 3,      /* Degrees from one try to the next. */
    THICKNESS = 2, /* The tries that lie between the middle of an arm and either side. */
    TRIES = 2 * THICKNESS + 8,
};

typedef struct arm_search {
    toon_pose *pose;
    toon_seen seen;
    toon_vec3 elbows[2][TRIES + 1], fingers[2][TRIES + 1]; /* Left, then right. */
    toon_box reach[2];                                     /* Of all those. */
    unsigned crossed;                                      /* A bit for each try. */
} arm_search;

static toon_vec3 place_of(const toon_pose *pose, size_t left, bool right)
{
    const toon_mat4 matrix =
        toon_pose_node_matrix(pose, pose->model->bones[toon_bone_on(left, right)]);
    return toon_mat4_origin(&matrix);
}

static toon_status try_arms(arm_search *s, toon_error *err)
{
    for (int i = 0; i <= TRIES; i++) {
        s->pose->arm_spread = (float)(STEP * (i - THICKNESS));
        TOON_TRY(toon_pose_play(s->pose, &(toon_playback){.relaxed = true}, err));
        for (int side = 0; side < 2; side++) {
            const toon_vec3 elbow = place_of(s->pose, TOON_BONE_LEFT_LOWER_ARM, side);
            const toon_vec3 forearm =
                toon_vec3_sub(place_of(s->pose, TOON_BONE_LEFT_HAND, side), elbow);
            s->elbows[side][i] = elbow;
            s->fingers[side][i] = toon_vec3_add(elbow, toon_vec3_scale(forearm, 1.5f));
            s->reach[side] =
                toon_box_include(toon_box_include(s->reach[side], elbow), s->fingers[side][i]);
        }
    }
    return TOON_OK;
}

/* Says which side of the plane through a, b and c a point is on. */
static bool is_above(toon_vec3 a, toon_vec3 b, toon_vec3 c, toon_vec3 point)
{
    const toon_vec3 normal = toon_vec3_cross(toon_vec3_sub(b, a), toon_vec3_sub(c, a));
    return toon_vec3_dot(normal, toon_vec3_sub(point, a)) > 0;
}

static bool crosses(toon_vec3 from, toon_vec3 to, const toon_vec3 t[3])
{
    const bool side = is_above(from, to, t[0], t[1]);
    return is_above(from, to, t[1], t[2]) == side && is_above(from, to, t[2], t[0]) == side &&
           is_above(t[0], t[1], t[2], from) != is_above(t[0], t[1], t[2], to);
}

static bool overlap(toon_box a, toon_box b)
{
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y &&
           a.min.z <= b.max.z && a.max.z >= b.min.z;
}

/* Returns a bit for each try that crosses a triangle. */
static unsigned find_crossings(const arm_search *s, const toon_vec3 t[3])
{
    const toon_box box = toon_box_include(toon_box_include((toon_box){t[0], t[0]}, t[1]), t[2]);
    unsigned crossed = 0;
    for (int side = 0; side < 2; side++) {
        const toon_vec3 *fingers = s->fingers[side];
        for (int i = 0; i < TRIES && overlap(box, s->reach[side]); i++) {
            crossed |= (unsigned)(crosses(s->elbows[side][i], fingers[i], t) ||
                                  crosses(fingers[i], fingers[i + 1], t))
                       << i;
        }
    }
    return crossed;
}

/* Sleeves and what the hands hold move with the arms, and long hair gives way to them. */
static bool is_in_the_way(const toon_model *model, size_t node, const toon_mesh *mesh, size_t first)
{
    const size_t roots[] = {TOON_BONE_HEAD, TOON_BONE_LEFT_UPPER_ARM,
                            toon_bone_on(TOON_BONE_LEFT_UPPER_ARM, true)};
    bool stays = true;
    for (size_t k = 0; k < 3; k++) {
        const size_t mover = toon_vertex_mover(model, node, mesh, mesh->indices[first + k], NULL);
        for (size_t i = 0; i < TOON_COUNT_OF(roots); i++) {
            stays = stays && !toon_hangs_from(model, mover, model->bones[roots[i]]);
        }
    }
    return stays;
}

static toon_status cross_draw(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    arm_search *s = context;
    const toon_mesh *mesh = draw->mesh;
    TOON_TRY(toon_seen_find(&s->seen, draw, err));
    for (size_t first = 0; first < 3 * mesh->triangle_count; first += 3) {
        const toon_vec3 t[] = {toon_seen_corner(&s->seen, mesh, first),
                               toon_seen_corner(&s->seen, mesh, first + 1),
                               toon_seen_corner(&s->seen, mesh, first + 2)};
        const unsigned crossed = s->seen.areas[first / 3] > 0 ? find_crossings(s, t) : 0;
        if (crossed && is_in_the_way(s->pose->model, node, mesh, first)) {
            s->crossed |= crossed;
        }
    }
    return TOON_OK;
}

static int least_spread(unsigned crossed)
{
    const unsigned arm = (1U << 2 * THICKNESS) - 1;
    for (int steps = 0; steps + 2 * THICKNESS <= TRIES; steps++) {
        if (!(crossed >> steps & arm)) {
            return STEP * steps;
        }
    }
    return 0;
}

toon_status toon_clear_arms(toon_scene_entry *entry, toon_error *err)
{
    const toon_model *model = entry->object.model;
    if (!model->body.whole ||
        !(entry->playback.relaxed || entry->playback.stance == TOON_STANCE_WAVE)) {
        return TOON_OK;
    }
    /* A pose of its own is free of the scene's turns. */
    arm_search s = {.seen = {.allocator = model->allocator},
                    .reach = {toon_box_empty(), toon_box_empty()}};
    TOON_TRY(toon_pose_create(model, &s.pose, err));
    toon_status status = try_arms(&s, err);
    status = status == TOON_OK ? toon_pose_visit(s.pose, NULL, NULL, cross_draw, &s, err) : status;
    entry->object.pose->arm_spread = (float)least_spread(s.crossed);
    toon_seen_release(&s.seen);
    toon_pose_destroy(s.pose);
    return status;
}
