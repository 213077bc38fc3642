/* One figure's clip on another, and poses that mean the same on both. */
#include "base/maths.h"
#include "base/memory.h"
#include "base/transform.h"
#include "gltf/subject.h"
#include "support/failing_allocator.h"

#include <math.h>
#include <stdio.h>

enum {
    HIPS,
    SPINE,
    HEAD,
    L_ARM,
    L_FOREARM,
    L_HAND,
    L_THIGH,
    L_SHIN,
    L_FOOT,
    R_ARM,
    R_FOREARM,
    R_HAND,
    R_THIGH,
    R_SHIN,
    R_FOOT,
    BONES,
};

/* Three names for the middle, then six for a limb, in which # stands for the side. */
typedef struct naming {
    const char *left, *right, *names[R_ARM];
} naming;

static const naming vrm = {"left",
                           "right",
                           {"hips", "spine", "head", "#UpperArm", "#LowerArm", "#Hand", "#UpperLeg",
                            "#LowerLeg", "#Foot"}};
static const naming mixamo = {"Left",
                              "Right",
                              {"rig7:Hips", "rig7:Spine", "rig7:Head", "rig7:#Arm", "rig7:#ForeArm",
                               "rig7:#Hand", "rig7:#UpLeg", "rig7:#Leg", "rig7:#Foot"}};
static const naming joined = {"Left",
                              "Right",
                              {"mixamorigHips", "mixamorigSpine", "mixamorigHead", "mixamorig#Arm",
                               "mixamorig#ForeArm", "mixamorig#Hand", "mixamorig#UpLeg",
                               "mixamorig#Leg", "mixamorig#Foot"}};
static const naming unreal = {"l",
                              "r",
                              {"pelvis", "spine_01", "head", "upperarm_#", "lowerarm_#", "hand_#",
                               "thigh_#", "calf_#", "foot_#"}};
static const naming rigify = {"L",
                              "R",
                              {"DEF-hips", "DEF-spine.001", "DEF-head", "DEF-upper_arm.#",
                               "DEF-forearm.#", "DEF-hand.#", "DEF-thigh.#", "DEF-shin.#",
                               "DEF-foot.#"}};
static const naming vroid = {"L",
                             "R",
                             {"J_Bip_C_Hips", "J_Bip_C_Spine", "J_Bip_C_Head", "J_Bip_#_UpperArm",
                              "J_Bip_#_LowerArm", "J_Bip_#_Hand", "J_Bip_#_UpperLeg",
                              "J_Bip_#_LowerLeg", "J_Bip_#_Foot"}};
static const naming kaykit = {"l",
                              "r",
                              {"hips", "spine", "head", "upperarm.#", "lowerarm.#", "wrist.#",
                               "upperleg.#", "lowerleg.#", "foot.#"}};
static const naming unknown = {
    "a", "b", {"j0", "j1", "j2", "j3#", "j4#", "j5#", "j6#", "j7#", "j8#"}};

/* In metres, an arm's two bones are 0.3 long, and an ankle is 0.1 above the ground. */
typedef struct figure {
    const naming *naming;
    float units;       /* To a metre. */
    float thigh, shin; /* Metres. */
    float droop;       /* Degrees by which its arms rest below the level. */
    float twist;       /* Degrees by which each bone's axes differ from the last one's. */
    float tilt; /* If not 0, the hips hang from a root, which undoes this turn of the node above. */
} figure;

static const figure plain = {&vrm, 1, 0.4f, 0.4f, 0, 0, 0};
static const figure odd = {&mixamo, 100, 0.1f, 0.3f, 45, 37, 0};

static const int parents[BONES] = {-1,        HIPS,      SPINE,   SPINE,   L_ARM,
                                   L_FOREARM, HIPS,      L_THIGH, L_SHIN,  SPINE,
                                   R_ARM,     R_FOREARM, HIPS,    R_THIGH, R_SHIN};

static int on_left(int bone)
{
    return bone >= R_ARM ? bone - (R_ARM - L_ARM) : bone;
}

static void name_bone(const naming *n, int bone, char out[64])
{
    const char *name = n->names[on_left(bone)];
    const int head = (int)strcspn(name, "#");
    snprintf(out, 64, "%.*s%s%s", head, name,
             !name[head]     ? ""
             : bone >= R_ARM ? n->right
                             : n->left,
             name + head + (name[head] != '\0'));
}

/* From its parent, along the model's axes. */
static toon_vec3 offset_of(const figure *f, int bone)
{
    const toon_vec3 arm = {0.3f * toon_cos_degrees(f->droop), -0.3f * toon_sin_degrees(f->droop),
                           0};
    const toon_vec3 offsets[] = {{0, 0.1f + f->thigh + f->shin, 0},
                                 {0, 0.2f, 0},
                                 {0, 0.5f, 0},
                                 {0.2f, 0.3f, 0},
                                 arm,
                                 arm,
                                 {0.1f, 0, 0},
                                 {0, -f->thigh, 0},
                                 {0, -f->shin, 0}};
    toon_vec3 offset = toon_vec3_scale(offsets[on_left(bone)], f->units);
    offset.x *= bone >= R_ARM ? -1 : 1;
    return offset;
}

static toon_quat axes_of(const figure *f, int bone)
{
    const float degrees = f->twist * (float)(bone + 1);
    return toon_quat_from_degrees((toon_vec3){degrees, 2 * degrees, 0});
}

/* The local rotation that turns a bone from rest by `degrees` about its parent's resting axes. */
static toon_quat turned(const figure *f, int bone, toon_vec3 degrees)
{
    return toon_quat_product(toon_quat_conjugate(axes_of(f, parents[bone])),
                             toon_quat_from_degrees(degrees), axes_of(f, bone));
}

#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

static const char *nodes_of(const figure *f)
{
    static char text[8192];
    snprintf(text, sizeof text, "'nodes':[");
    for (int bone = 0; bone < BONES; bone++) {
        char name[64];
        name_bone(f->naming, bone, name);
        const toon_quat q = turned(f, bone, (toon_vec3){0, 0, 0});
        const toon_vec3 t =
            toon_quat_turn(toon_quat_conjugate(axes_of(f, parents[bone])), offset_of(f, bone));
        APPEND(
            text,
            "%s{'name':'%s', 'translation':[%f, %f, %f], 'rotation':[%f, %f, %f, %f], 'children':[",
            bone ? "," : "", name, t.x, t.y, t.z, q.x, q.y, q.z, q.w);
        for (int child = 0, count = 0; child < BONES; child++) {
            if (parents[child] == bone) {
                APPEND(text, "%s%d", count++ ? "," : "", child);
            }
        }
        APPEND(text, "]}");
    }
    if (f->tilt != 0) {
        const toon_quat q = toon_quat_from_degrees((toon_vec3){f->tilt, 0, 0});
        APPEND(text,
               ",{'name':'root', 'rotation':[%f, 0, 0, %f], 'children':[0]},"
               "{'rotation':[%f, 0, 0, %f], 'children':[%d]}",
               -q.x, q.w, q.x, q.w, BONES);
    }
    APPEND(text, "]");
    return text;
}

/* In one second it steps 0.8 m forward and kneels: the shins go back, and the hips sink by a
 * shin's length. Its left arm goes straight up. */
static void load_motion(subject *s, const figure *f)
{
    const struct {
        int bone;
        toon_vec3 degrees;
    } turns[] = {{L_SHIN, {90, 0, 0}}, {R_SHIN, {90, 0, 0}}, {L_ARM, {0, 0, 90 + f->droop}}};
    const float hips = offset_of(f, HIPS).y;
    char text[2048] = "";
    APPEND(text,
           "'animations':[{'samplers':[{'input':'@SCALAR f32 0 1', 'output':'@VEC3 f32 0 %f 0  0 "
           "%f %f'}",
           hips, hips - f->shin * f->units, 0.8 * f->units);
    for (size_t i = 0; i < TOON_COUNT_OF(turns); i++) {
        const toon_quat a = turned(f, turns[i].bone, (toon_vec3){0, 0, 0});
        const toon_quat b = turned(f, turns[i].bone, turns[i].degrees);
        APPEND(text, ",{'input':'@SCALAR f32 0 1', 'output':'@VEC4 f32 %f %f %f %f  %f %f %f %f'}",
               a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
    }
    const toon_quat root = toon_quat_from_degrees((toon_vec3){-f->tilt, 0, 0});
    APPEND(text, ",{'input':'@SCALAR f32 0', 'output':'@VEC4 f32 %f 0 0 %f'}", root.x, root.w);
    APPEND(text, "], 'channels':[{'sampler':0, 'target':{'node':0, 'path':'translation'}}");
    if (f->tilt != 0) {
        APPEND(text, ",{'sampler':4, 'target':{'node':%d, 'path':'rotation'}}", BONES);
    }
    for (size_t i = 0; i < TOON_COUNT_OF(turns); i++) {
        APPEND(text, ",{'sampler':%zu, 'target':{'node':%d, 'path':'rotation'}}", i + 1,
               turns[i].bone);
    }
    APPEND(text, "]}]");
    assert_ok(subject_try_motion(s, LAYERS(nodes_of(f), text), &err));
}

static void load_figure(subject *s, const figure *f)
{
    assert_ok(subject_try(s, LAYERS(nodes_of(f)), &err));
}

/* In metres. */
static toon_vec3 place_of(const subject *s, const figure *f, int bone)
{
    const toon_mat4 matrix = toon_pose_node_matrix(s->pose, (size_t)bone);
    return toon_vec3_scale(toon_mat4_origin(&matrix), 1 / f->units);
}

static toon_vec3 between(const subject *s, const figure *f, int from, int to)
{
    return toon_vec3_sub(place_of(s, f, to), place_of(s, f, from));
}

static void the_usual_names_are_recognised(void **state)
{
    subject *s = *state;
    const naming *const all[] = {&vrm, &mixamo, &joined, &unreal, &rigify, &vroid, &kaykit};
    for (size_t i = 0; i < TOON_COUNT_OF(all); i++) {
        load_figure(s, &(figure){all[i], 1, 0.4f, 0.4f, 0, 0, 0});
        for (int bone = 0; bone < BONES; bone++) {
            char name[64];
            size_t index = 0;
            name_bone(&vrm, bone, name);
            assert_ok(toon_model_find(s->model, TOON_MODEL_BONES, name, &index, &err));
            assert_int_equal(toon_model_bone_node(s->model, index), bone);
        }
    }
}

static void check_kneels(subject *s, const figure *from, const figure *to)
{
    subject_play(s, (toon_playback){.time = 1});
    assert_vec3(between(s, to, L_ARM, L_HAND), 0, 0.6, 0);
    const double droop = from->droop * TOON_PI / 180; /* The other arm hangs as the actor's does. */
    assert_vec3(between(s, to, R_ARM, R_HAND), -0.6 * cos(droop), -0.6 * sin(droop), 0);
    /* The step is in proportion to the legs, and the ankles stay at their height. */
    const double step = 0.8 * (to->thigh + to->shin) / (from->thigh + from->shin);
    assert_vec3(place_of(s, to, HIPS), 0, 0.1 + to->thigh, step);
    assert_vec3(place_of(s, to, L_FOOT), 0.1, 0.1, step - to->shin);
}

static void axes_units_rest_pose_and_legs_are_allowed_for(void **state)
{
    subject *s = *state;
    const figure *const pairs[][2] = {{&plain, &odd}, {&odd, &plain}, {&odd, &odd}};
    for (size_t i = 0; i < TOON_COUNT_OF(pairs); i++) {
        load_motion(s, pairs[i][0]);
        load_figure(s, pairs[i][1]);
        check_kneels(s, pairs[i][0], pairs[i][1]);
    }
}

static void one_rig_exported_with_other_axes_stays_upright(void **state)
{
    const figure from = {&kaykit, 1, 0.4f, 0.4f, 0, 0, -90};
    const figure to = {&kaykit, 1, 0.4f, 0.4f, 0, 0, 90};
    load_motion(*state, &from);
    load_figure(*state, &to);
    check_kneels(*state, &from, &to);
}

static void a_retargeted_clip_can_stay_in_place(void **state)
{
    subject *s = *state;
    load_motion(s, &plain);
    load_figure(s, &odd);
    subject_play(s, (toon_playback){.time = 1, .in_place = true});
    assert_vec3(place_of(s, &odd, HIPS), 0, 0.2, 0);
}

static void unknown_names_bind_to_their_like_or_once_they_are_named(void **state)
{
    subject *s = *state;
    const figure stranger = {&unknown, 1, 0.3f, 0.2f, 30, 11, 0};
    load_motion(s, &stranger);
    load_figure(s, &stranger);
    check_kneels(s, &stranger, &stranger);

    load_motion(s, &plain);
    toon_motion *fitted = NULL;
    assert_fails(toon_motion_retarget(s->motion, s->model, &fitted, &err), TOON_ERROR_ARGUMENT,
                 "its rig has hips, ");
    assert_fails(toon_motion_retarget(s->motion, s->model, &fitted, &err), TOON_ERROR_ARGUMENT,
                 "the model has j0, ");
    char names[BONES][2][64];
    toon_bone_alias aliases[BONES];
    for (int bone = 0; bone < BONES; bone++) {
        name_bone(&unknown, bone, names[bone][0]);
        name_bone(&vrm, bone, names[bone][1]);
        aliases[bone] = (toon_bone_alias){names[bone][0], names[bone][1]};
    }
    assert_ok(toon_model_name_bones(s->model, aliases, BONES, &err));
    check_kneels(s, &plain, &stranger);
    assert_fails(toon_model_name_bones(s->model, &(toon_bone_alias){"j0", "tail"}, 1, &err),
                 TOON_ERROR_ARGUMENT, "no humanoid bone");
}

static void one_shared_name_does_not_make_a_rig_the_same(void **state)
{
    subject *s = *state;
    load_motion(s, &plain);
    assert_ok(subject_try(
        s,
        LAYERS(nodes_of(&(figure){&unknown, 1, 1, 1, 0, 0, 0}),
               "'nodes':[{'name':'hips'}], 'skins':[{'joints':[0, 1, 2, 3, 4, 5, 6, 7]}]"),
        &err));
    toon_motion *fitted = NULL;
    assert_fails(toon_motion_retarget(s->motion, s->model, &fitted, &err), TOON_ERROR_ARGUMENT,
                 "does not fit");
}

static void turns_and_stances_mean_the_same_on_every_rig(void **state)
{
    subject *s = *state;
    const figure *const figures[] = {&plain, &odd};
    for (size_t i = 0; i < TOON_COUNT_OF(figures); i++) {
        const figure *f = figures[i];
        load_figure(s, f);
        subject_play(s, (toon_playback){.relaxed = true});
        const double droop = 68 * TOON_PI / 180;
        assert_vec3(between(s, f, L_ARM, L_FOREARM), 0.3 * cos(droop), -0.3 * sin(droop), 0);

        /* The arm rises, and carries the axis about which the elbow bends forward. */
        toon_pose_set_turn(s->pose, L_ARM, (toon_vec3){0, 0, 90});
        toon_pose_set_turn(s->pose, L_FOREARM, (toon_vec3){0, -90, 0});
        subject_play(s, (toon_playback){.stance = TOON_STANCE_T_POSE});
        assert_vec3(between(s, f, L_ARM, L_HAND), 0, 0.3, 0.3);
        assert_vec3(between(s, f, R_ARM, R_HAND), -0.6, 0, 0);

        subject_play(s, (toon_playback){.stance = TOON_STANCE_WAVE});
        assert_true(between(s, f, R_FOREARM, R_HAND).y > 0.2f);
    }
}

static void a_turn_lies_on_top_of_a_clip(void **state)
{
    subject *s = *state;
    load_motion(s, &plain);
    load_figure(s, &odd);
    toon_pose_set_turn(s->pose, L_ARM, (toon_vec3){90, 0, 0});
    subject_play(s, (toon_playback){.time = 1});
    assert_vec3(between(s, &odd, L_ARM, L_HAND), 0, 0, 0.6);
}

static toon_status load_and_retarget(toon_allocator allocator, void *context, toon_error *err)
{
    subject *s = context;
    s->desc = (toon_load_desc){.allocator = allocator, .thread_count = 1};
    toon_motion *fitted = NULL;
    toon_status status = subject_try(s, LAYERS(nodes_of(&odd)), err);
    status = status == TOON_OK ? toon_motion_retarget(s->motion, s->model, &fitted, err) : status;
    toon_motion_destroy(fitted);
    toon_pose_destroy(s->pose);
    toon_model_destroy(s->model);
    s->pose = NULL;
    s->model = NULL;
    return status;
}

static void running_out_of_memory_is_an_error_and_no_leak(void **state)
{
    load_motion(*state, &plain);
    sweep_allocations(load_and_retarget, *state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(the_usual_names_are_recognised),
        subject_test(axes_units_rest_pose_and_legs_are_allowed_for),
        subject_test(one_rig_exported_with_other_axes_stays_upright),
        subject_test(a_retargeted_clip_can_stay_in_place),
        subject_test(unknown_names_bind_to_their_like_or_once_they_are_named),
        subject_test(one_shared_name_does_not_make_a_rig_the_same),
        subject_test(turns_and_stances_mean_the_same_on_every_rig),
        subject_test(a_turn_lies_on_top_of_a_clip),
        subject_test(running_out_of_memory_is_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
