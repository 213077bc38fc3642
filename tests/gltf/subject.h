/* A model for a test to load, pose and look at. */
#ifndef TOON_TESTS_GLTF_SUBJECT_H
#define TOON_TESTS_GLTF_SUBJECT_H

#include "gltf/shorthand.h"
#include "support/stage.h"

#include <string.h>

/* One node draws a quad that fills the stage, in one plain material. Its triangles' corners are
 * bottom left, bottom right, top right; and bottom left, top right, top left. */
extern const char quad[];

/* Layers over the quad. */
#define PRIMITIVE(keys) "'meshes':[{'primitives':[{" keys "}]}]"
#define ATTRIBUTES(keys) PRIMITIVE("'attributes':{" keys "}")
#define MATERIAL(keys) "'materials':[{" keys "}]"
#define IMAGE(pixels) "'textures':[{'source':0}], 'images':[{'bufferView':'@TGA " pixels "'}]"
#define UNLIT MATERIAL("'extensions':{'KHR_materials_unlit':{}}")
#define LAYERS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct subject {
    stage *stage; /* In linear colour. */
    toon_load_desc desc;
    char warnings[4096]; /* The last load's, one per line. */
    toon_model *model;
    toon_pose *pose;
    toon_motion *motion;
} subject;

#define subject_test(test) cmocka_unit_test_setup_teardown(test, subject_set_up, subject_tear_down)
int subject_set_up(void **state);
int subject_tear_down(void **state);

/* Each replaces the model and its pose. The first takes the file, and frees it. */
toon_status subject_open(subject *s, blob file, toon_error *err);
toon_status subject_try(subject *s, const char *const *layers, toon_error *err);

/* These lay the texts over the quad. */
#define subject_load(s, ...) assert_ok(subject_try(s, LAYERS(quad, __VA_ARGS__), &err))
#define assert_refused(s, status, message, ...)                                                    \
    assert_fails(subject_try(s, LAYERS(quad, __VA_ARGS__), &err), status, message)
#define assert_warned(s, message) assert_non_null(strstr((s)->warnings, message))

toon_status subject_try_motion(subject *s, const char *const *layers, toon_error *err);

/* Plays the subject's motion if it has one, and else its first clip. */
void subject_play(subject *s, toon_playback playback);
void subject_express(subject *s, const char *name, float weight);

toon_status subject_try_draw(subject *s, toon_error *err);

/* Draws the pose, and looks at the middle of the stage. The colour is linear. */
#define assert_shows(s, r, g, b, a)                                                                \
    do {                                                                                           \
        assert_ok(subject_try_draw(s, &err));                                                      \
        assert_pixel((s)->stage, STAGE_MIDDLE, STAGE_MIDDLE, encoded(r), encoded(g), encoded(b),   \
                     a);                                                                           \
    } while (0)

double encoded(double linear);

/* Where a corner is in model space, counting through the triangles of every draw. */
toon_vec3 subject_corner(subject *s, size_t corner);

/* The material of the first draw, with the expressions applied. */
toon_material subject_material(subject *s);

#define assert_vec3(actual, x, y, z)                                                               \
    check_vec3(actual, (const double[]){x, y, z}, __FILE__, __LINE__)
#define assert_corner(s, corner, x, y, z) assert_vec3(subject_corner(s, corner), x, y, z)
void check_vec3(toon_vec3 actual, const double expected[3], const char *file, int line);

#endif
