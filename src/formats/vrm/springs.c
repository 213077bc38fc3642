/* Spring bones: VRMC_springBone, and VRM 0.x's secondaryAnimation. */
#include "base/transform.h"
#include "formats/vrm/vrm.h"

/* Of colliders in the springs' lists, and of pairs of a joint and a collider. */
enum {
    MOST_COLLISIONS = 1 << 20
};

typedef struct spring_read {
    toon_gltf *g;
    toon_rig *rig;
    bool old; /* VRM 0.x, whose groups hold their colliders and do not name them. */
    const json_t *groups;
    size_t *group_starts; /* In an old file, each group's first collider. */
    size_t listed;
} spring_read;

/* Returns TOON_NO_INDEX unless entry `at` is an index below `count`. Exporters leave -1 for a bone
 * or a group that was deleted. */
static size_t listed_index(const json_t *list, size_t at, size_t count)
{
    const json_t *value = json_array_get(list, at);
    const double index = json_is_number(value) ? json_number_value(value) : -1;
    return index >= 0 && index < (double)count ? (size_t)index : TOON_NO_INDEX;
}

static const json_t *members_of(const spring_read *r, size_t group)
{
    return toon_gltf_list(r->g, toon_gltf_item(r->g, r->groups, group), "colliders");
}

static void add_collider(const spring_read *r, const json_t *owner, const json_t *shape)
{
    toon_collider *collider = &r->rig->colliders[r->rig->collider_count++];
    toon_vec3 offset = toon_vrm_vector(r->g, shape, "offset", (toon_vec3){0, 0, 0});
    offset.z *= r->old ? -1 : 1;
    collider->node = shape ? toon_gltf_loose_index(r->g, owner, "node", "nodes") : TOON_NO_INDEX;
    collider->ends[0] = collider->ends[1] = offset;
    collider->radius = toon_max(toon_gltf_number(r->g, shape, "radius", 0), 0);
}

static void read_colliders(const spring_read *r, const json_t *list)
{
    toon_gltf *g = r->g;
    if (!TOON_GLTF_ARRAY(g, &g->model->arena, r->rig->colliders, json_array_size(list))) {
        return;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = toon_gltf_item(g, list, i);
        const json_t *shape = toon_gltf_object(g, json, "shape");
        const json_t *capsule = toon_gltf_object(g, shape, "capsule");
        add_collider(r, json, capsule ? capsule : toon_gltf_object(g, shape, "sphere"));
        if (capsule) {
            r->rig->colliders[i].ends[1] =
                toon_vrm_vector(g, capsule, "tail", (toon_vec3){0, 0, 0});
        }
    }
}

static void read_old_colliders(spring_read *r)
{
    toon_gltf *g = r->g;
    const size_t group_count = json_array_size(r->groups);
    size_t count = 0;
    for (size_t i = 0; i < group_count; i++) {
        count += json_array_size(members_of(r, i));
    }
    if (!TOON_GLTF_ARRAY(g, &g->model->arena, r->rig->colliders, count) ||
        !TOON_GLTF_ARRAY(g, &g->scratch, r->group_starts, group_count)) {
        return;
    }
    for (size_t i = 0; i < group_count; i++) {
        const json_t *members = members_of(r, i);
        r->group_starts[i] = r->rig->collider_count;
        for (size_t j = 0; j < json_array_size(members); j++) {
            add_collider(r, toon_gltf_item(g, r->groups, i), toon_gltf_item(g, members, j));
        }
    }
}

static bool check_collisions(toon_gltf *g, size_t count)
{
    if (count > MOST_COLLISIONS) {
        toon_gltf_fail(g, NULL, NULL, "its springs have more than %d collisions to test",
                       MOST_COLLISIONS);
    }
    return toon_gltf_ok(g);
}

/* Returns what the joints of one spring share. */
static toon_spring read_chain(spring_read *r, const json_t *json)
{
    toon_gltf *g = r->g;
    toon_spring chain = {.center = toon_gltf_loose_index(g, json, "center", "nodes")};
    const json_t *groups = toon_gltf_list(g, json, "colliderGroups");
    const size_t group_count = json_array_size(r->groups);
    size_t most = 0;
    for (size_t i = 0; i < json_array_size(groups) && most <= MOST_COLLISIONS; i++) {
        most += json_array_size(members_of(r, listed_index(groups, i, group_count)));
    }
    r->listed += most;
    size_t *colliders = NULL;
    if (!check_collisions(g, r->listed) || !TOON_GLTF_ARRAY(g, &g->model->arena, colliders, most)) {
        return chain;
    }
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const size_t group = listed_index(groups, i, group_count);
        const json_t *members = members_of(r, group);
        for (size_t j = 0; j < json_array_size(members); j++) {
            const size_t index = r->group_starts ? r->group_starts[group] + j
                                                 : listed_index(members, j, r->rig->collider_count);
            if (index != TOON_NO_INDEX && r->rig->colliders[index].node != TOON_NO_INDEX) {
                colliders[chain.collider_count++] = index;
            }
        }
    }
    chain.colliders = colliders;
    return chain;
}

static toon_spring read_joint(const spring_read *r, const json_t *json, toon_spring spring)
{
    toon_gltf *g = r->g;
    const toon_vec3 down = toon_vrm_vector(g, json, "gravityDir", (toon_vec3){0, -1, 0});
    spring.swings = true;
    spring.stiffness =
        toon_max(toon_gltf_number(g, json, r->old ? "stiffiness" : "stiffness", 1), 0);
    spring.drag = toon_clamp(toon_gltf_number(g, json, "dragForce", 0.5f), 0, 1);
    spring.radius = toon_max(toon_gltf_number(g, json, "hitRadius", 0), 0);
    spring.gravity = toon_vec3_scale(down, toon_gltf_number(g, json, "gravityPower", 0));
    return spring;
}

static void read_spring(spring_read *r, const json_t *json)
{
    toon_gltf *g = r->g;
    const toon_spring chain = read_chain(r, json);
    const json_t *joints = toon_gltf_list(g, json, "joints");
    for (size_t i = 0; i + 1 < json_array_size(joints); i++) {
        const json_t *joint = toon_gltf_item(g, joints, i);
        const size_t head = toon_gltf_loose_index(g, joint, "node", "nodes");
        const size_t tail =
            toon_gltf_loose_index(g, toon_gltf_item(g, joints, i + 1), "node", "nodes");
        if (head != TOON_NO_INDEX && tail != TOON_NO_INDEX) {
            const toon_mat4 *from = &g->model->nodes[head].rest_matrix;
            const toon_vec3 end = toon_mat4_origin(&g->model->nodes[tail].rest_matrix);
            r->rig->springs[head] = read_joint(r, joint, chain);
            r->rig->springs[head].tail = toon_mat4_local_point(from, end);
        }
    }
}

static void read_old_spring(spring_read *r, const json_t *json)
{
    const toon_spring spring = read_joint(r, json, read_chain(r, json));
    const json_t *bones = toon_gltf_list(r->g, json, "bones");
    for (size_t i = 0; i < json_array_size(bones); i++) {
        const size_t node = listed_index(bones, i, r->g->model->node_count);
        if (node != TOON_NO_INDEX) {
            r->rig->springs[node] = spring;
        }
    }
}

/* All below one of an old file's bones swings as it does, each node toward its first child. */
static void spread_old_springs(const spring_read *r)
{
    const float leaf_length = 0.07f;
    const toon_model *model = r->g->model;
    for (size_t i = 0; i < model->node_count; i++) {
        const size_t index = model->node_order[i];
        const toon_node *node = &model->nodes[index];
        toon_spring *spring = &r->rig->springs[index];
        if (!spring->swings && node->parent != TOON_NO_INDEX) {
            *spring = r->rig->springs[node->parent];
        }
        const json_t *list =
            toon_gltf_list(r->g, toon_gltf_entry(r->g, "nodes", index), "children");
        const size_t child = listed_index(list, 0, model->node_count);
        spring->tail =
            child != TOON_NO_INDEX
                ? model->nodes[child].rest.translation
                : toon_vec3_scale(toon_vec3_normalize(node->rest.translation), leaf_length);
    }
}

void toon_vrm_read_springs(toon_gltf *g, toon_rig *rig)
{
    const json_t *modern = toon_gltf_extension(g, g->root, "VRMC_springBone");
    const json_t *json = modern ? modern : toon_gltf_object(g, toon_vrm0(g), "secondaryAnimation");
    const json_t *list = toon_gltf_list(g, json, modern ? "springs" : "boneGroups");
    spring_read r = {g, rig, .old = !modern, .groups = toon_gltf_list(g, json, "colliderGroups")};
    if (json_array_size(list) == 0 ||
        !TOON_GLTF_ARRAY(g, &g->model->arena, rig->springs, g->model->node_count)) {
        return;
    }
    if (r.old) {
        read_old_colliders(&r);
    } else {
        read_colliders(&r, toon_gltf_list(g, json, "colliders"));
    }
    for (size_t i = 0; i < json_array_size(list) && toon_gltf_ok(g); i++) {
        (r.old ? read_old_spring : read_spring)(&r, toon_gltf_item(g, list, i));
    }
    if (r.old) {
        spread_old_springs(&r);
    }
    bool any = false;
    for (size_t i = 0; i < g->model->node_count && check_collisions(g, rig->collisions); i++) {
        rig->collisions += rig->springs[i].collider_count;
        any = any || rig->springs[i].swings;
    }
    rig->springs = any ? rig->springs : NULL;
}
