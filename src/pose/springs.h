/* Spring bones, one fixed step at a time. */
#ifndef TOON_POSE_SPRINGS_H
#define TOON_POSE_SPRINGS_H

#include "model/rig.h"

enum {
    TOON_SPRING_RATE = 60 /* Steps in a second. */
};

/* Where one node has swung to. */
typedef struct toon_swing {
    toon_vec3 tail, last_tail; /* In its centre's space. */
    toon_quat turn, last_turn; /* From its rest. */
    toon_quat mend;            /* Takes the turn at a loop's end to the one at its start. */
} toon_swing;

typedef struct toon_springs {
    toon_swing *swings;       /* One per node. */
    toon_collider *colliders; /* In the world. */
    bool started;
    toon_vec3 place, stride; /* Of the body, at the last step. */
    toon_vec3 called_at;     /* Its place when the caller last moved time on. */
    double owed;             /* The steps that the caller's time is past the last one: -1 to 0. */
} toon_springs;

/* The calls below need a model with springs. `world` places the model. */

/* Returns how many steps take a second or so at the very most, however large the model is, and
 * the motions that it last played. */
int toon_springs_budget(const toon_pose *pose);

/* Starts at rest in the present pose, then takes `steps` toward hanging still in it. */
void toon_springs_start(toon_pose *pose, const toon_mat4 *world, int steps);

void toon_springs_step(toon_pose *pose, const toon_mat4 *world);

/* Returns a node's turn, `share` of the way from the step before the last to the last. */
toon_quat toon_springs_turn(const toon_pose *pose, size_t node, float share);

/* Gives the nodes those turns, and `mended` of their mends. */
void toon_springs_apply(toon_pose *pose, float share, float mended);

#endif
