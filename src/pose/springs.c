#include "pose/springs.h"

#include "base/transform.h"
#include "pose/stages.h"

#include <math.h>
#include <string.h>

static const toon_quat NO_TURN = {0, 0, 0, 1};

/* Drag does not change where hair comes to rest, and this much gets it there soonest. */
static const float SETTLING_DRAG = 0.3f;

typedef struct step {
    toon_pose *pose;
    toon_mat4 root; /* The parent of the root nodes, in the world. */
    float scale;    /* Of the model in the world. A giant swings as a doll does. */
    bool settling;
} step;

static const toon_mat4 *above(const step *s, size_t node)
{
    const size_t parent = s->pose->model->nodes[node].parent;
    return parent == TOON_NO_INDEX ? &s->root : &s->pose->matrices[parent];
}

static void place_node(const step *s, size_t node)
{
    s->pose->matrices[node] = toon_transform_under(above(s, node), &s->pose->locals[node]);
}

static void set_turn(toon_pose *pose, size_t node, toon_quat turn)
{
    pose->locals[node].rotation = toon_quat_multiply(pose->model->nodes[node].rest.rotation, turn);
}

/* Puts the nodes and the colliders in the world, with the springs as the last step left them. */
static step begin(toon_pose *pose, const toon_mat4 *world)
{
    const toon_model *model = pose->model;
    const step s = {pose, toon_mat4_multiply(world, &pose->root),
                    .scale = toon_vec3_length(toon_vec3_load(&world->m[4]))};
    toon_stage_constraints(pose);
    for (size_t i = 0; i < model->node_count; i++) {
        const size_t node = model->node_order[i];
        if (model->rig.springs[node].swings) {
            set_turn(pose, node, pose->springs.swings[node].turn);
        }
        place_node(&s, node);
    }
    for (size_t i = 0; i < model->rig.collider_count; i++) {
        const toon_collider *own = &model->rig.colliders[i];
        if (own->node != TOON_NO_INDEX) {
            const toon_mat4 *matrix = &pose->matrices[own->node];
            pose->springs.colliders[i] =
                (toon_collider){.ends = {toon_mat4_point(matrix, own->ends[0]),
                                         toon_mat4_point(matrix, own->ends[1])},
                                .radius = own->radius * s.scale};
        }
    }
    return s;
}

static toon_vec3 from_center(const toon_pose *pose, const toon_spring *spring, toon_vec3 point)
{
    return spring->center == TOON_NO_INDEX
               ? point
               : toon_mat4_point(&pose->matrices[spring->center], point);
}

static toon_vec3 to_center(const toon_pose *pose, const toon_spring *spring, toon_vec3 point)
{
    return spring->center == TOON_NO_INDEX
               ? point
               : toon_mat4_local_point(&pose->matrices[spring->center], point);
}

/* Returns the point that lies `distance` from `from`, toward `to`. */
static toon_vec3 hold(toon_vec3 from, toon_vec3 to, float distance)
{
    const toon_vec3 way = toon_vec3_normalize(toon_vec3_sub(to, from));
    return toon_vec3_add(from, toon_vec3_scale(way, distance));
}

static toon_vec3 nearest_on_axis(const toon_collider *collider, toon_vec3 point)
{
    const toon_vec3 axis = toon_vec3_sub(collider->ends[1], collider->ends[0]);
    const float along = toon_vec3_dot(toon_vec3_sub(point, collider->ends[0]), axis);
    const float share = along > 0 ? toon_min(along / toon_vec3_dot(axis, axis), 1) : 0;
    return toon_vec3_add(collider->ends[0], toon_vec3_scale(axis, share));
}

static toon_vec3 collide(const step *s, const toon_spring *spring, toon_vec3 head, toon_vec3 tail,
                         float length)
{
    for (size_t i = 0; i < spring->collider_count; i++) {
        const toon_collider *collider = &s->pose->springs.colliders[spring->colliders[i]];
        const toon_vec3 middle = nearest_on_axis(collider, tail);
        const toon_vec3 gap = toon_vec3_sub(tail, middle);
        const float reach = collider->radius + spring->radius * s->scale;
        if (toon_vec3_dot(gap, gap) < reach * reach) {
            tail = hold(head, hold(middle, tail, reach), length);
        }
    }
    return tail;
}

/* Moves a node's tail on, and turns the node to point at it. */
static void swing_node(const step *s, size_t node)
{
    toon_pose *pose = s->pose;
    const toon_spring *spring = &pose->model->rig.springs[node];
    toon_swing *swing = &pose->springs.swings[node];
    set_turn(pose, node, NO_TURN);
    const toon_mat4 rest = toon_transform_under(above(s, node), &pose->locals[node]);
    const toon_vec3 head = toon_mat4_origin(&rest);
    const toon_vec3 bone = toon_mat4_direction(&rest, spring->tail);
    const float length = toon_vec3_length(bone);

    const toon_vec3 tail = from_center(pose, spring, swing->tail);
    const toon_vec3 speed = toon_vec3_sub(tail, from_center(pose, spring, swing->last_tail));
    const toon_vec3 pull = toon_vec3_add(
        toon_vec3_scale(toon_vec3_normalize(bone), spring->stiffness), spring->gravity);
    const float drag = s->settling ? SETTLING_DRAG : spring->drag;
    const toon_vec3 move = toon_vec3_add(toon_vec3_scale(speed, 1 - drag),
                                         toon_vec3_scale(pull, s->scale / TOON_SPRING_RATE));
    const toon_vec3 next =
        collide(s, spring, head, hold(head, toon_vec3_add(tail, move), length), length);

    swing->last_tail = swing->tail;
    swing->tail = to_center(pose, spring, next);
    swing->last_turn = swing->turn;
    swing->turn = toon_quat_arc(spring->tail, toon_mat4_local_point(&rest, next));
    set_turn(pose, node, swing->turn);
}

static void swing_all(const step *s)
{
    const toon_model *model = s->pose->model;
    for (size_t i = 0; i < model->node_count; i++) {
        const size_t node = model->node_order[i];
        if (model->rig.springs[node].swings) {
            swing_node(s, node);
        }
        place_node(s, node);
    }
}

/* The hips, or else what the first spring hangs from. */
static size_t find_body(const toon_model *model)
{
    size_t node = model->bones[TOON_BONE_HIPS];
    for (size_t i = 0; node == TOON_NO_INDEX; i++) {
        node = model->rig.springs[model->node_order[i]].swings ? model->node_order[i] : node;
    }
    return node;
}

/* A body that crosses a third of its hips' height in one step was put there, as when a clip that
 * travels starts again. Its hair goes with it. */
static void follow_jump(const step *s)
{
    const toon_model *model = s->pose->model;
    toon_springs *springs = &s->pose->springs;
    const size_t body = find_body(model);
    const toon_vec3 place = toon_mat4_origin(&s->pose->matrices[body]);
    const toon_vec3 stride = toon_vec3_sub(place, springs->place);
    const float height = toon_max(toon_mat4_origin(&model->nodes[body].rest_matrix).y, 0.5f);
    springs->place = place;
    if (toon_vec3_length(stride) <= height * s->scale / 3) {
        springs->stride = stride;
        return;
    }
    const toon_vec3 jump = toon_vec3_sub(stride, springs->stride);
    for (size_t i = 0; i < model->node_count; i++) {
        if (model->rig.springs[i].center == TOON_NO_INDEX) {
            springs->swings[i].tail = toon_vec3_add(springs->swings[i].tail, jump);
            springs->swings[i].last_tail = toon_vec3_add(springs->swings[i].last_tail, jump);
        }
    }
}

int toon_springs_budget(const toon_pose *pose)
{
    const toon_model *model = pose->model;
    const size_t work = 16 * (model->node_count + model->rig.constraint_work) +
                        8 * pose->played_tracks + model->rig.collider_count + model->rig.collisions;
    return 1 + (int)(((size_t)1 << 25) / work);
}

void toon_springs_start(toon_pose *pose, const toon_mat4 *world, int steps)
{
    const toon_model *model = pose->model;
    toon_springs *springs = &pose->springs;
    for (size_t i = 0; i < model->node_count; i++) {
        springs->swings[i].turn = springs->swings[i].last_turn = NO_TURN;
    }
    step s = begin(pose, world);
    for (size_t i = 0; i < model->node_count; i++) {
        const toon_spring *spring = &model->rig.springs[i];
        if (spring->swings) {
            const toon_vec3 tail = toon_mat4_point(&pose->matrices[i], spring->tail);
            springs->swings[i].tail = springs->swings[i].last_tail = to_center(pose, spring, tail);
        }
    }
    springs->started = true;
    springs->place = toon_mat4_origin(&pose->matrices[find_body(model)]);
    springs->called_at = springs->place;
    springs->stride = (toon_vec3){0, 0, 0};
    springs->owed = 0;
    s.settling = true;
    for (int i = toon_min_int(steps, toon_springs_budget(pose)); i > 0; i--) {
        swing_all(&s);
    }
}

void toon_springs_step(toon_pose *pose, const toon_mat4 *world)
{
    const step s = begin(pose, world);
    follow_jump(&s);
    swing_all(&s);
}

toon_quat toon_springs_turn(const toon_pose *pose, size_t node, float share)
{
    const toon_swing *swing = &pose->springs.swings[node];
    return share < 1 ? toon_quat_slerp(swing->last_turn, swing->turn, share) : swing->turn;
}

void toon_springs_apply(toon_pose *pose, float share, float mended)
{
    for (size_t i = 0; i < pose->model->node_count; i++) {
        if (pose->model->rig.springs[i].swings) {
            const toon_quat mend =
                mended > 0 ? toon_quat_slerp(NO_TURN, pose->springs.swings[i].mend, mended)
                           : NO_TURN;
            set_turn(pose, i, toon_quat_multiply(mend, toon_springs_turn(pose, i, share)));
        }
    }
    toon_stage_constraints(pose);
}

void toon_pose_settle_springs(toon_pose *pose, const toon_mat4 *transform, float seconds)
{
    const toon_mat4 world = transform ? *transform : toon_mat4_identity();
    if (pose->model->rig.springs) {
        toon_springs_start(pose, &world, (int)(toon_clamp(seconds, 0, 60) * TOON_SPRING_RATE));
        toon_springs_apply(pose, 1, 0);
    }
}

void toon_pose_step_springs(toon_pose *pose, const toon_mat4 *transform, float seconds)
{
    const toon_mat4 world = transform ? *transform : toon_mat4_identity();
    toon_springs *springs = &pose->springs;
    if (!pose->model->rig.springs) {
        toon_stage_constraints(pose);
        return;
    }
    if (!springs->started) {
        toon_springs_start(pose, &world, 0);
    }
    /* The slack keeps a float's idea of 1/60 from taking two steps, or none. */
    const double due = springs->owed + (double)toon_clamp(seconds, 0, 1) * TOON_SPRING_RATE;
    const int steps = (int)ceil(due - 1e-3);
    const toon_mat4 body = toon_pose_node_matrix(pose, find_body(pose->model));
    const toon_vec3 place = toon_mat4_point(&world, toon_mat4_origin(&body));
    for (int i = 1; i <= steps; i++) {
        /* The body is put where it would be at the step's own time, or its hair would flutter. */
        const float ahead = toon_clamp((float)((i - due) / (due - springs->owed)), -1, 8);
        const toon_vec3 shift = toon_vec3_scale(toon_vec3_sub(place, springs->called_at), ahead);
        const toon_vec3 origin = toon_vec3_add(toon_mat4_origin(&world), shift);
        toon_mat4 then = world;
        memcpy(&then.m[12], &origin, sizeof origin);
        toon_springs_step(pose, &then);
    }
    springs->called_at = place;
    springs->owed = toon_min((float)(due - steps), 0);
    toon_springs_apply(pose, (float)(1 + springs->owed), 0);
}
