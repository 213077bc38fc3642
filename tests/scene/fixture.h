/* Loading and drawing scenes in a line or two.
 *
 * An input is the text of a scene, with ' for ", or the name of a file in version-1/, or a path
 * that starts with "." or "/". Settings are "key=value". */
#ifndef TOON_TESTS_SCENE_FIXTURE_H
#define TOON_TESTS_SCENE_FIXTURE_H

#include "support/test.h"

#define FIXTURES TOON_SOURCE_DIR "/tests/scene/version-1/"
#define MASCOT TOON_SOURCE_DIR "/assets/mascot.glb"

/* A scene of one object, with more keys for that object. */
#define CUBE(keys) "{'size': 32, 'objects': [{'model': 'cube.obj', " keys "}]}"
#define FIGURE(keys) "{'size': 32, 'objects': [{'model': 'figure.gltf', " keys "}]}"

/* The members of a glTF file whose first accessor is the corners of a triangle. */
#define TRIANGLE_ACCESSOR                                                                          \
    "\"accessors\": [{\"bufferView\": 0, \"type\": \"VEC3\", \"componentType\": 5126, \"count\": " \
    "3}],"                                                                                         \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"buffers\": [{\"byteLength\": 36,"   \
    "\"uri\": "                                                                                    \
    "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]"

/* An input, then any settings. */
#define INPUT(...) ((const char *const[]){__VA_ARGS__, NULL})

/* `desc` may be NULL. The caller destroys the scene. */
toon_status try_load(const char *const *input, const toon_load_desc *desc, toon_scene **out,
                     toon_error *err);

/* What these give lasts until the test ends. */
#define load(...) load_input(INPUT(__VA_ARGS__))
toon_scene *load_input(const char *const *input);
toon_image draw(const toon_scene *scene);
toon_image draw_from(const toon_scene *scene, toon_camera camera);
const char *read_file(const char *path);

#define scene_test(test) cmocka_unit_test_teardown(test, release_all)
int release_all(void **state);

/* Returns `path`. */
const char *write_file(const char *path, const char *text);

const toon_material *material_of(toon_scene *scene, size_t object, size_t material);
toon_box bounds_of(toon_scene *scene, size_t object);

/* The clear pixels on each side of a picture. */
typedef struct margins {
    int left, right, top, bottom;
} margins;

margins margins_of(toon_image image);
int least_margin(toon_image image);
bool same_picture(toon_image a, toon_image b);

#define assert_refused(status, part_of_message, ...)                                               \
    do {                                                                                           \
        toon_scene *refused = NULL;                                                                \
        assert_fails(try_load(INPUT(__VA_ARGS__), NULL, &refused, &err), status, part_of_message); \
        assert_null(refused);                                                                      \
    } while (0)

/* For a vector or a colour. */
#define assert_floats(value, ...)                                                                  \
    check_floats(&(value), sizeof(value), (const float[4]){__VA_ARGS__}, __FILE__, __LINE__)
void check_floats(const void *value, size_t size, const float *expected, const char *file,
                  int line);

#endif
