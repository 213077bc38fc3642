/* An avatar's eyes, and the rest of its rig. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "formats/vrm/vrm.h"

#include <string.h>

toon_vec3 toon_vrm_vector(toon_gltf *g, const json_t *from, const char *key, toon_vec3 fallback)
{
    float values[] = {fallback.x, fallback.y, fallback.z};
    const json_t *named = json_object_get(from, key);
    if (json_is_object(named)) {
        static const char *const axes[] = {"x", "y", "z"};
        for (size_t i = 0; i < 3; i++) {
            values[i] = toon_gltf_number(g, named, axes[i], 0);
        }
    } else {
        toon_gltf_numbers(g, from, key, values, 3);
    }
    return toon_vec3_load(values);
}

/* What each version calls the parts of a gaze. */
typedef struct gaze_keys {
    const char *type, *types[3], *origin, *degrees, *result, *ranges[TOON_EYE_WAYS];
} gaze_keys;

static const gaze_keys vrm1_keys = {
    "type",
    {"bone", "expression"},
    "offsetFromHeadBone",
    "inputMaxValue",
    "outputScale",
    {"rangeMapHorizontalOuter", "rangeMapHorizontalInner", "rangeMapVerticalDown",
     "rangeMapVerticalUp"},
};

static const gaze_keys vrm0_keys = {
    "lookAtTypeName",
    {"Bone", "BlendShape"},
    "firstPersonBoneOffset",
    "xRange",
    "yRange",
    {"lookAtHorizontalOuter", "lookAtHorizontalInner", "lookAtVerticalDown", "lookAtVerticalUp"},
};

static size_t find_expression(const toon_model *model, const char *name)
{
    for (size_t i = 0; i < model->expression_count; i++) {
        if (strcmp(model->expressions[i].name, name) == 0) {
            return i;
        }
    }
    return TOON_NO_INDEX;
}

static void read_eyes(toon_gltf *g, toon_rig *rig)
{
    static const char *const expressions[] = {"lookLeft", "lookRight", "lookDown", "lookUp"};
    toon_model *model = g->model;
    if (!(toon_vrm0(g) || toon_vrm1(g)) || model->bones[TOON_BONE_HEAD] == TOON_NO_INDEX ||
        !TOON_GLTF_ARRAY(g, &model->arena, rig->eyes, 1)) {
        return;
    }
    const gaze_keys *keys = toon_vrm1(g) ? &vrm1_keys : &vrm0_keys;
    const json_t *json = toon_vrm1(g) ? toon_gltf_object(g, toon_vrm1(g), "lookAt")
                                      : toon_gltf_object(g, toon_vrm0(g), "firstPerson");
    toon_eyes *eyes = rig->eyes;
    eyes->by_expressions = toon_gltf_choice(g, json, keys->type, keys->types) == 1;
    eyes->origin = toon_vrm_vector(g, json, keys->origin, (toon_vec3){0, 0.06f, 0});
    eyes->origin.z *= toon_vrm1(g) ? 1 : -1;
    eyes->nodes[0] = model->bones[toon_bone_named("leftEye")];
    eyes->nodes[1] = model->bones[toon_bone_named("rightEye")];
    for (toon_eye_way way = 0; way < TOON_EYE_WAYS; way++) {
        const bool as_outward = eyes->by_expressions && way == TOON_EYE_INWARD;
        const json_t *map =
            toon_gltf_object(g, json, keys->ranges[as_outward ? TOON_EYE_OUTWARD : way]);
        toon_eye_range *range = &eyes->ranges[way];
        range->degrees = toon_max(toon_gltf_number(g, map, keys->degrees, 90), 0.001f);
        range->result = toon_gltf_number(g, map, keys->result, eyes->by_expressions ? 1 : 10);
        range->expression = find_expression(model, expressions[way]);
    }
}

/* A model can be drawn without any of these, so a fault in one loses that one alone. */
void toon_vrm_read_rig(toon_gltf *g)
{
    static const struct {
        void (*read)(toon_gltf *g, toon_rig *rig);
        const char *loss;
    } parts[] = {
        {toon_vrm_read_constraints, "no constraint applies"},
        {read_eyes, "the eyes do not move"},
        {toon_vrm_read_springs, "nothing swings"},
    };
    g->model->rig.blink = find_expression(g->model, "blink");
    toon_error *const err = g->err;
    for (size_t i = 0; i < TOON_COUNT_OF(parts) && toon_gltf_ok(g); i++) {
        toon_error fault = {0};
        toon_rig rig = g->model->rig;
        g->err = &fault;
        parts[i].read(g, &rig);
        const toon_status status = g->status;
        g->status = TOON_OK;
        g->err = err;
        if (status == TOON_OK) {
            g->model->rig = rig;
        } else if (status == TOON_ERROR_FORMAT) {
            toon_gltf_warn(g, NULL, NULL, "%s, so %s", fault.message, parts[i].loss);
        } else {
            toon_gltf_check(g, toon_fail(err, status, "%s", fault.message));
        }
    }
}
