/* Gaze, blinks and breath. Node 1 is the hips and the chest, 2 the head, and 3 and 4 the eyes. */
#include "gltf/subject.h"

#define VRM1(keys) "'extensions':{'VRMC_vrm':{" keys "}}"
#define BIND(target) "{'morphTargetBinds':[{'node':0, 'index':" #target ", 'weight':1}]}"
#define VRMA(keys) "'extensions':{'VRMC_vrm_animation':{" keys "}}"
#define CLIP(path, values)                                                                         \
    "'animations':[{'channels':[{'sampler':0, 'target':{'node':0, 'path':'" path "'}}],"           \
    "'samplers':[{'input':'@SCALAR f32 0', 'output':'" values "'}]}]"

static const double pi = 3.14159265358979;
static const char nodes[] = "'nodes':[{}, {'children':[2]}, {'children':[3, 4]}, {}, {}]";
static const char avatar[] =
    VRM1("'humanoid':{'humanBones':{'hips':{'node':1}, 'chest':{'node':1}, 'head':{'node':2},"
         "'leftEye':{'node':3}, 'rightEye':{'node':4}}}, 'lookAt':{'offsetFromHeadBone':[0, 1, 0],"
         "'rangeMapHorizontalOuter':{'inputMaxValue':90, 'outputScale':20},"
         "'rangeMapHorizontalInner':{'inputMaxValue':30, 'outputScale':6}}");

/* The quad goes along y to blink, along z to look left, and along x to look up. */
static const char morphs[] =
    PRIMITIVE("'targets':[{'POSITION':'@VEC3 u8 0 1 0  0 1 0  0 1 0  0 1 0'},"
              "           {'POSITION':'@VEC3 u8 0 0 1  0 0 1  0 0 1  0 0 1'},"
              "           {'POSITION':'@VEC3 u8 1 0 0  1 0 0  1 0 0  1 0 0'}]");
static const char expressions[] = VRM1(
    "'expressions':{'preset':{'blink':" BIND(0) ", 'lookLeft':" BIND(1) ", 'lookUp':" BIND(2) "}}");

/* Draws the pose, and checks how far a node has turned to the left, and down. */
static void assert_turned(subject *s, size_t node, double yaw, double pitch)
{
    assert_ok(subject_try_draw(s, &err));
    const toon_quat q = toon_pose_node_transform(s->pose, node)->rotation;
    assert_near(2 * atan2((double)q.y, (double)q.w) * 180 / pi, yaw, 1e-3);
    assert_near(2 * atan2((double)q.x, (double)q.w) * 180 / pi, pitch, 1e-3);
}

static void each_eye_takes_its_own_range(void **state)
{
    subject *s = *state;
    subject_load(s, nodes, avatar);
    toon_pose_look_at(s->pose, TOON_GAZE_POINT, (toon_vec3){1, 1 - sqrtf(2), 1});
    assert_turned(s, 3, 45.0 / 90 * 20, 45.0 / 90 * 10);
    assert_turned(s, 4, 6, 5);
}

static void eyes_find_the_camera_from_a_turned_head(void **state)
{
    subject *s = *state;
    subject_load(s, nodes, avatar);
    toon_pose_turn_node(s->pose, 2, (toon_vec3){0, 18, 0});
    assert_turned(s, 4, 0, 0);
    toon_pose_look_at(s->pose, TOON_GAZE_CAMERA, (toon_vec3){0, 0, 0});
    assert_turned(s, 4, -18.0 / 90 * 20, 0);
}

static void expressions_can_do_the_looking(void **state)
{
    static const char by_expressions[] =
        VRM1("'lookAt':{'type':'expression', 'rangeMapHorizontalOuter':{'outputScale':1},"
             "'rangeMapVerticalUp':{'inputMaxValue':60}}");
    subject *s = *state;
    subject_load(s, nodes, avatar, morphs, expressions, by_expressions);
    toon_pose_look_at(s->pose, TOON_GAZE_POINT, (toon_vec3){1, 1 + sqrtf(2), 1});
    assert_corner(s, 0, -1 + 45.0 / 60, -1, 45.0 / 90);
}

/* It faces -Z in its file, and its offset's z is negated: the eyes start from (0, 0, 1). */
static void vrm0_looks_too(void **state)
{
    subject *s = *state;
    subject_load(s, nodes,
                 "'extensions':{'VRM':{'humanoid':{'humanBones':[{'bone':'head', 'node':2},"
                 "{'bone':'leftEye', 'node':3}]}, 'firstPerson':{'lookAtTypeName':'Bone',"
                 "'firstPersonBoneOffset':{'x':0, 'y':0, 'z':1},"
                 "'lookAtHorizontalOuter':{'xRange':90, 'yRange':30}}}}");
    toon_pose_look_at(s->pose, TOON_GAZE_POINT, (toon_vec3){1, 0, 2});
    assert_turned(s, 3, 15, 0);
}

static void a_motions_own_gaze_gives_way_only_to_an_order(void **state)
{
    subject *s = *state;
    subject_load(s, nodes, avatar);
    assert_ok(subject_try_motion(s,
                                 LAYERS(quad, VRMA("'lookAt':{'node':0}"),
                                        CLIP("rotation", "@VEC4 f32 0 0.3826834 0 0.9238795")),
                                 &err));
    for (toon_gaze gaze = TOON_GAZE_POSED; gaze <= TOON_GAZE_CAMERA; gaze++) {
        toon_pose_look_at(s->pose, gaze, (toon_vec3){0, 0, 0});
        subject_play(s, (toon_playback){0});
        assert_turned(s, 3, gaze == TOON_GAZE_CAMERA ? 0 : 45.0 / 90 * 20, 0);
    }
}

static void idle_at(subject *s, float time)
{
    assert_ok(toon_pose_play(s->pose, &(toon_playback){.motion = s->motion}, &err));
    toon_pose_idle(s->pose, &(toon_idle){time, .blink = true, .breathe = true});
}

static void it_blinks_and_breathes_unless_a_motion_does(void **state)
{
    subject *s = *state;
    subject_load(s, nodes, avatar, morphs, expressions);
    idle_at(s, 0);
    assert_corner(s, 0, -1, -1, 0);
    assert_turned(s, 1, 0, 0);
    idle_at(s, 4.42f);
    assert_corner(s, 0, -1, 0, 0);
    idle_at(s, 2);
    assert_corner(s, 0, -1, -1, 0);
    assert_turned(s, 1, 0, -1.6);

    assert_ok(subject_try_motion(s,
                                 LAYERS(quad, VRMA("'expressions':{'preset':{'blink':{'node':0}}}"),
                                        CLIP("translation", "@VEC3 f32 0.25 0 0")),
                                 &err));
    idle_at(s, 4.42f);
    assert_corner(s, 0, -1, -0.75, 0);
    assert_turned(s, 1, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(each_eye_takes_its_own_range),
        subject_test(eyes_find_the_camera_from_a_turned_head),
        subject_test(expressions_can_do_the_looking),
        subject_test(vrm0_looks_too),
        subject_test(a_motions_own_gaze_gives_way_only_to_an_order),
        subject_test(it_blinks_and_breathes_unless_a_motion_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
