/* Files, folders and warnings for the tests of loading and writing. */
#ifndef TOON_TESTS_FILES_FIXTURES_H
#define TOON_TESTS_FILES_FIXTURES_H

#include "base/error.h"
#include "model/model.h"
#include "support/test.h"

/* A test that runs in a new, empty working folder. */
#define folder_test(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int enter_folder(void **state);
int leave_folder(void **state);

/* A block from malloc(), with a terminator after its bytes. Zero is empty. */
typedef struct buffer {
    uint8_t *data;
    size_t size;
} buffer;

/* It suits toon_output_desc.write, with a buffer as `user`. */
bool buffer_append(void *user, const void *data, size_t size);
void buffer_print(buffer *out, const char *format, ...) TOON_PRINTF(2, 3);

/* These make the folders on the way. */
void write_file(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);

/* A PNG of one pixel, given as 0xRRGGBBAA. */
void write_pixel(const char *path, uint32_t color);

buffer read_file(const char *path);

/* The first pixel of a texture's top row, as 0xRRGGBBAA. */
uint32_t first_texel(const toon_texture *texture);

/* Every warning, one a line. */
typedef struct warning_log {
    char text[4096];
    size_t count;
} warning_log;

toon_load_desc logging_to(warning_log *log);

/* Asserts that OBJ text loads as if from "model.obj". With a NULL log, a warning fails too. */
toon_model *load_obj(const char *text, warning_log *log);

/* The same for any outcome. The model is dropped. */
toon_status try_obj(const char *text, const toon_load_desc *desc, toon_error *err);

void assert_same_geometry(const toon_model *a, const toon_model *b);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part)) {                                                                 \
            fail_msg("\"%s\" lacks \"%s\"", text, part);                                           \
        }                                                                                          \
    } while (0)

/* Three vertices, and the statement that joins them. */
#define VERTICES "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define TRIANGLE VERTICES "f 1 2 3\n"

#endif
