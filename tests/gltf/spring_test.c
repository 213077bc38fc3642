/* Spring bones. Node 1 is a head at the origin, and its tail, node 2, rests at (1, 0, 0). */
#include "gltf/subject.h"
#include "support/failing_allocator.h"

#define SPRINGS(keys) "'extensions':{'VRMC_springBone':{" keys "}}"
#define JOINT(keys) SPRINGS("'springs':[{'joints':[{'node':1, " keys "}, {'node':2}]}]")
#define COLLIDER(shape)                                                                            \
    SPRINGS("'colliders':[{'node':0, 'shape':{" shape "}}], 'colliderGroups':[{'colliders':[0]}]," \
            "'springs':[{'colliderGroups':[0]}]")

static const char bone[] =
    "'nodes':[{'children':[1]}, {'children':[2]}, {'translation':[1, 0, 0]}]";
static const float STEP = 1.0f / 60;

static toon_vec3 tail_of(const subject *s)
{
    const toon_mat4 matrix = toon_pose_node_matrix(s->pose, 2);
    return (toon_vec3){matrix.m[12], matrix.m[13], matrix.m[14]};
}

static void assert_tail_along(const subject *s, double x, double y, double z)
{
    const double length = sqrt(x * x + y * y + z * z);
    assert_vec3(tail_of(s), x / length, y / length, z / length);
}

static void step_at(const subject *s, float y, float seconds)
{
    const toon_mat4 where = place(0, y, 0, 1);
    toon_pose_step_springs(s->pose, &where, seconds);
}

static void a_step_adds_speed_stiffness_and_gravity(void **state)
{
    subject *s = *state;
    subject_load(s, bone, JOINT("'stiffness':20, 'gravityPower':60, 'dragForce':0.25"));
    step_at(s, 0, STEP);
    assert_tail_along(s, 0.8, -0.6, 0); /* (1 + 20/60, -60/60) */
    step_at(s, 0, STEP);
    assert_tail_along(s, 0.8 + 0.75 * -0.2 + 1.0 / 3, -0.6 + 0.75 * -0.6 - 1, 0);
}

static void a_settled_bone_lies_along_the_sum_of_its_forces(void **state)
{
    subject *s = *state;
    subject_load(s, bone, JOINT("'stiffness':3, 'gravityPower':4, 'gravityDir':[0, 0, 1]"));
    toon_pose_settle_springs(s->pose, NULL, 5);
    assert_tail_along(s, 3, 0, 4);
}

static void the_frame_rate_does_not_matter(void **state)
{
    static const int rates[] = {60, 4, 24, 144};
    subject *s = *state;
    subject_load(s, bone, JOINT("'gravityPower':2"));
    toon_vec3 expected = {0, 0, 0};
    for (size_t i = 0; i < 4; i++) {
        toon_pose_settle_springs(s->pose, NULL, 0);
        for (int frame = 0; frame < rates[i] / 4; frame++) {
            step_at(s, (float)(frame + 1) / (float)rates[i], 1 / (float)rates[i]); /* Rising. */
        }
        expected = i == 0 ? tail_of(s) : expected;
        assert_vec3(tail_of(s), expected.x, expected.y, 0);
    }
    assert_true(expected.y < -0.3f);
}

static void a_tail_lags_unless_its_centre_moves_too_or_the_body_jumps(void **state)
{
    subject *s = *state;
    subject_load(s, bone, JOINT("'stiffness':0"));
    step_at(s, 0, 0);
    step_at(s, 0.1f, STEP);
    assert_tail_along(s, 1, -0.1, 0);

    toon_pose_settle_springs(s->pose, NULL, 0);
    step_at(s, 8, STEP);
    assert_tail_along(s, 1, 0, 0);

    subject_load(s, bone, JOINT("'stiffness':0"), SPRINGS("'springs':[{'center':0}]"));
    step_at(s, 0, 0);
    step_at(s, 0.1f, STEP);
    assert_tail_along(s, 1, 0, 0);
}

static void colliders_push_a_tail_out(void **state)
{
    static const char *const shapes[] = {
        COLLIDER("'sphere':{'offset':[1, -0.25, 0], 'radius':0.5}"),
        COLLIDER("'capsule':{'offset':[1, -0.25, -3], 'tail':[1, -0.25, 1], 'radius':0.5}"),
    };
    for (size_t i = 0; i < 2; i++) {
        subject_load(*state, bone, JOINT("'stiffness':0, 'hitRadius':0.25"), shapes[i]);
        step_at(*state, 0, STEP);
        assert_tail_along(*state, 1, 0.5, 0);
    }
}

/* The model is turned half way round Y, and the collider's z is negated. */
static void vrm0_swings_a_whole_branch(void **state)
{
    subject *s = *state;
    subject_load(s, bone,
                 "'extensions':{'VRM':{'secondaryAnimation':{'boneGroups':[{'bones':[1, -1], "
                 "'stiffiness':0, 'center':-1, 'colliderGroups':[0]}], 'colliderGroups':[{'node':0,"
                 "'colliders':[{'offset':{'x':1, 'y':0, 'z':0.25}, 'radius':0.75}]}]}}}");
    step_at(s, 0, STEP);
    assert_tail_along(s, -1, 0, -0.5);
    const toon_quat leaf = toon_pose_node_transform(s->pose, 2)->rotation;
    assert_true(leaf.w < 0.99f);
}

static void absurd_values_leave_a_bone_its_length(void **state)
{
    static const char *const absurd[] = {
        JOINT("'stiffness':3e38, 'gravityPower':3e38, 'gravityDir':[3e38, -3e38, 1]"),
        JOINT("'stiffness':-5, 'dragForce':-1e30, 'gravityPower':1e9"),
        JOINT("'hitRadius':3e38, 'dragForce':1e30"),
        COLLIDER("'capsule':{'offset':[3e38, 0, 0], 'tail':[-3e38, 0, 0], 'radius':3e38}"),
        COLLIDER("'sphere':{'offset':[1, 0, 0], 'radius':1}"),
        SPRINGS("'springs':[{'center':2, 'joints':[{}, {}, {'node':1}, {'node':1}]}]"),
    };
    static const float seconds[] = {STEP, 1e30f, -1, NAN, INFINITY};
    subject *s = *state;
    for (size_t i = 0; i < sizeof absurd / sizeof *absurd; i++) {
        subject_load(s, bone, JOINT("'gravityPower':1"), COLLIDER("'sphere':{}"), absurd[i]);
        for (size_t j = 0; j < 5; j++) {
            step_at(s, seconds[4 - j], seconds[j]);
            const toon_vec3 tail = tail_of(s);
            assert_near(tail.x * tail.x + tail.y * tail.y + tail.z * tail.z, 1, 1e-5);
        }
    }
}

static void a_malformed_spring_is_a_warning(void **state)
{
    subject *s = *state;
    subject_load(s, bone, JOINT("'gravityPower':9, 'stiffness':'very'"));
    assert_warned(s, "nothing swings");
    step_at(s, 0, 1);
    assert_tail_along(s, 1, 0, 0);
}

static void a_frame_of_a_game_allocates_nothing(void **state)
{
    static failing_allocator memory;
    subject *s = *state;
    s->desc.allocator = failing_allocator_use(&memory);
    subject_load(s, bone, JOINT("'gravityPower':1"), COLLIDER("'sphere':{}"));
    const size_t calls = memory.calls;
    assert_ok(toon_pose_play(s->pose, &(toon_playback){0}, &err));
    toon_pose_idle(s->pose, &(toon_idle){.time = 1, .blink = true, .breathe = true});
    step_at(s, 0, 0.1f);
    assert_true(tail_of(s).y < 0 && memory.calls == calls);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(a_step_adds_speed_stiffness_and_gravity),
        subject_test(a_settled_bone_lies_along_the_sum_of_its_forces),
        subject_test(the_frame_rate_does_not_matter),
        subject_test(a_tail_lags_unless_its_centre_moves_too_or_the_body_jumps),
        subject_test(colliders_push_a_tail_out),
        subject_test(vrm0_swings_a_whole_branch),
        subject_test(absurd_values_leave_a_bone_its_length),
        subject_test(a_malformed_spring_is_a_warning),
        subject_test(a_frame_of_a_game_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
