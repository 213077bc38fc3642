/* VRMC_node_constraint. */
#include "base/maths.h"
#include "formats/vrm/vrm.h"

/* Of nodes visited each time that the model is posed. An aim visits all above its two. */
enum {
    MOST_WORK = 1 << 16
};

typedef enum progress {
    DONE, /* Also for a node with no constraint. */
    WAITING,
    STARTED,
} progress;

typedef struct pending {
    toon_constraint constraint;
    progress progress;
    size_t wanted_by; /* The node that waits for this one. */
} pending;

static toon_vec3 read_axis(toon_gltf *g, const json_t *json, toon_constraint_type type)
{
    static const char *const rolls[] = {"X", "Y", "Z", NULL};
    static const char *const aims[] = {"PositiveX", "PositiveY", "PositiveZ", "NegativeX",
                                       "NegativeY", "NegativeZ", NULL};
    const size_t index = type == TOON_CONSTRAINT_AIM ? toon_gltf_choice(g, json, "aimAxis", aims)
                                                     : toon_gltf_choice(g, json, "rollAxis", rolls);
    float axis[] = {0, 0, 0};
    axis[index % 3] = index < 3 ? 1 : -1;
    return toon_vec3_load(axis);
}

static bool read_constraint(toon_gltf *g, size_t node, toon_constraint *out)
{
    static const char *const names[] = {"rotation", "roll", "aim"};
    const json_t *extension =
        toon_gltf_extension(g, toon_gltf_entry(g, "nodes", node), "VRMC_node_constraint");
    const json_t *kinds = toon_gltf_object(g, extension, "constraint");
    for (toon_constraint_type type = 0; type <= TOON_CONSTRAINT_AIM; type++) {
        const json_t *json = toon_gltf_object(g, kinds, names[type]);
        if (json) {
            *out = (toon_constraint){.type = type, .node = node, .axis = read_axis(g, json, type)};
            out->source = toon_gltf_loose_index(g, json, "source", "nodes");
            out->weight = toon_clamp(toon_gltf_number(g, json, "weight", 1), 0, 1);
            return out->source != TOON_NO_INDEX;
        }
    }
    return false;
}

/* Returns a node whose constraint must go before this one and has not, or TOON_NO_INDEX. An aim
 * reads places, which all the nodes above have a part in. */
static size_t find_need(const toon_model *model, const pending *all, const toon_constraint *own)
{
    const size_t starts[] = {own->source, own->node};
    for (size_t i = 0; own->type == TOON_CONSTRAINT_AIM && i < 2; i++) {
        for (size_t at = starts[i]; (at = model->nodes[at].parent) != TOON_NO_INDEX;) {
            if (all[at].progress != DONE) {
                return at;
            }
        }
    }
    const bool reads_turn = own->type != TOON_CONSTRAINT_AIM;
    return reads_turn && all[own->source].progress != DONE ? own->source : TOON_NO_INDEX;
}

/* Appends a node's constraint, after those that it needs. */
static void append(toon_gltf *g, toon_rig *rig, pending *all, size_t node)
{
    all[node].wanted_by = TOON_NO_INDEX;
    while (node != TOON_NO_INDEX && toon_gltf_ok(g)) {
        pending *own = &all[node];
        own->progress = STARTED;
        const size_t need = find_need(g->model, all, &own->constraint);
        if (need == TOON_NO_INDEX) {
            own->progress = DONE;
            rig->constraints[rig->constraint_count++] = own->constraint;
            node = own->wanted_by;
        } else if (all[need].progress == STARTED) {
            toon_gltf_fail(g, toon_gltf_entry(g, "nodes", node), NULL,
                           "its constraint depends on itself");
        } else {
            all[need].wanted_by = node;
            node = need;
        }
    }
}

void toon_vrm_read_constraints(toon_gltf *g, toon_rig *rig)
{
    const size_t node_count = g->model->node_count;
    size_t count = 0;
    for (size_t i = 0; i < node_count; i++) {
        toon_constraint own;
        if (read_constraint(g, i, &own) && rig->constraint_work <= MOST_WORK) {
            const size_t depths = g->model->nodes[i].depth + g->model->nodes[own.source].depth;
            rig->constraint_work += own.type == TOON_CONSTRAINT_AIM ? depths : 1;
            count++;
        }
    }
    if (rig->constraint_work > MOST_WORK) {
        toon_gltf_fail(g, g->root, "nodes", "their constraints visit more than %d nodes",
                       MOST_WORK);
    }
    pending *all = NULL;
    if (count == 0 || !TOON_GLTF_ARRAY(g, &g->scratch, all, node_count) ||
        !TOON_GLTF_ARRAY(g, &g->model->arena, rig->constraints, count)) {
        return;
    }
    for (size_t i = 0; i < node_count; i++) {
        all[i].progress = read_constraint(g, i, &all[i].constraint) ? WAITING : DONE;
    }
    for (size_t i = 0; i < node_count; i++) {
        if (all[i].progress == WAITING) {
            append(g, rig, all, i);
        }
    }
}
