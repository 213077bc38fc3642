/* Node constraints. Node 1 follows node 2. */
#include "gltf/subject.h"

#define RULE(keys) "'extensions':{'VRMC_node_constraint':{'constraint':{" keys "}}}"
#define FOLLOWER(keys) "'nodes':[{}, {" RULE(keys) "}, {'translation':[0, 3, 4]}]"

/* Where a node's axis points once the pose has been used. */
static toon_vec3 axis_of(const subject *s, size_t node, size_t axis)
{
    (void)toon_pose_bounds(s->pose, NULL);
    const toon_mat4 matrix = toon_pose_node_matrix(s->pose, node);
    return (toon_vec3){matrix.m[4 * axis], matrix.m[4 * axis + 1], matrix.m[4 * axis + 2]};
}

static void rotation_copies_a_share_of_the_turn(void **state)
{
    subject *s = *state;
    subject_load(s, FOLLOWER("'rotation':{'source':2, 'weight':0.5}"));
    toon_pose_turn_node(s->pose, 2, (toon_vec3){0, 0, 60});
    assert_vec3(axis_of(s, 1, 0), sqrt(0.75), 0.5, 0);
}

static void roll_keeps_the_twist_and_drops_the_swing(void **state)
{
    subject *s = *state;
    subject_load(s, FOLLOWER("'roll':{'source':2, 'rollAxis':'X'}"));
    toon_pose_turn_node(s->pose, 2, (toon_vec3){30, 0, 70});
    assert_vec3(axis_of(s, 1, 0), 1, 0, 0);
    assert_vec3(axis_of(s, 1, 1), 0, sqrt(0.75), 0.5);
}

static void aim_points_at_the_source_as_soon_as_it_is_played(void **state)
{
    subject *s = *state;
    subject_load(s, FOLLOWER("'aim':{'source':2, 'aimAxis':'NegativeX'}"));
    assert_near(toon_pose_node_matrix(s->pose, 1).m[2], -0.8, 1e-6);
    assert_vec3(axis_of(s, 1, 0), 0, -0.6, -0.8);
}

static void a_constrained_source_goes_first(void **state)
{
    subject *s = *state;
    subject_load(s, "'nodes':[{" RULE("'rotation':{'source':1}") "}]",
                 FOLLOWER("'rotation':{'source':2}"));
    toon_pose_turn_node(s->pose, 2, (toon_vec3){0, 0, 90});
    assert_vec3(axis_of(s, 0, 0), 0, 1, 0);
}

static void a_node_matrix_follows_a_swinging_source(void **state)
{
    static const char spring[] =
        "'extensions':{'VRMC_springBone':{'springs':[{'joints':[{'node':2, 'stiffness':3,"
        "'gravityPower':4}, {'node':3}]}]}}, 'nodes':[{}, {}, {'children':[3]},"
        "{'translation':[1, 0, 0]}]";
    subject *s = *state;
    subject_load(s, FOLLOWER("'rotation':{'source':2}"), spring);
    toon_pose_settle_springs(s->pose, NULL, 5);
    assert_near(toon_pose_node_matrix(s->pose, 1).m[1], -0.8, 1e-4);
}

static void a_cycle_is_a_warning_and_moves_nothing(void **state)
{
    static const char *const cycles[] = {
        FOLLOWER("'rotation':{'source':1}"),
        "'nodes':[{}, {" RULE("'roll':{'source':2}") "}, {" RULE("'rotation':{'source':1}") "}]",
        "'nodes':[{}, {'children':[2], " RULE("'aim':{'source':2}") "}, {'translation':[0, 1, 0]}]",
    };
    subject *s = *state;
    for (size_t i = 0; i < 3; i++) {
        subject_load(s, cycles[i]);
        assert_warned(s, "depends on itself");
        assert_vec3(axis_of(s, 1, 0), 1, 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(rotation_copies_a_share_of_the_turn),
        subject_test(roll_keeps_the_twist_and_drops_the_swing),
        subject_test(aim_points_at_the_source_as_soon_as_it_is_played),
        subject_test(a_constrained_source_goes_first),
        subject_test(a_node_matrix_follows_a_swinging_source),
        subject_test(a_cycle_is_a_warning_and_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
