/* What moves a model's nodes besides its clips: constraints, gaze and springs. */
#ifndef TOON_MODEL_RIG_H
#define TOON_MODEL_RIG_H

#include <toonrast/model.h>

typedef enum toon_constraint_type {
    TOON_CONSTRAINT_ROTATION,
    TOON_CONSTRAINT_ROLL,
    TOON_CONSTRAINT_AIM,
} toon_constraint_type;

typedef struct toon_constraint {
    toon_constraint_type type;
    size_t node, source;
    toon_vec3 axis; /* In the node's space. */
    float weight;
} toon_constraint;

typedef enum toon_eye_way {
    TOON_EYE_OUTWARD, /* Away from the nose. With expressions, left. */
    TOON_EYE_INWARD,  /* With expressions, right. */
    TOON_EYE_DOWN,
    TOON_EYE_UP,
    TOON_EYE_WAYS,
} toon_eye_way;

/* A gaze of `degrees` or more gives `result`: degrees of an eye, or an expression's weight. */
typedef struct toon_eye_range {
    float degrees, result;
    size_t expression; /* May be TOON_NO_INDEX. */
} toon_eye_range;

typedef struct toon_eyes {
    bool by_expressions;
    toon_vec3 origin; /* In the head's space. */
    size_t nodes[2];  /* Left and right. Each may be TOON_NO_INDEX. */
    toon_eye_range ranges[TOON_EYE_WAYS];
} toon_eyes;

/* A capsule in a node's space. A sphere's two ends are the same. */
typedef struct toon_collider {
    size_t node;
    toon_vec3 ends[2];
    float radius;
} toon_collider;

/* How one node swings. */
typedef struct toon_spring {
    bool swings;
    toon_vec3 tail; /* In the node's space. */
    size_t center;  /* The node whose movement it does not feel, or TOON_NO_INDEX. */
    float stiffness, drag, radius;
    toon_vec3 gravity;
    const size_t *colliders;
    size_t collider_count;
} toon_spring;

typedef struct toon_rig {
    toon_constraint *constraints; /* Each after those that it depends on. */
    toon_collider *colliders;
    size_t constraint_count, collider_count;
    size_t constraint_work; /* The nodes that they visit. */
    size_t blink;           /* The expression, or TOON_NO_INDEX. */
    toon_eyes *eyes;        /* NULL if it cannot look. */
    toon_spring *springs;   /* One per node; NULL if none swings. */
    size_t collisions;      /* That one step of the springs tests for. */
} toon_rig;

#endif
