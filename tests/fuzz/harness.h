/* What the fuzz targets share. They touch no disk: an input is one or more files, each after the
 * first led by a line such as "--- skin.png". A broken promise aborts. */
#ifndef TOON_TESTS_FUZZ_HARNESS_H
#define TOON_TESTS_FUZZ_HARNESS_H

#include <toonrast/toonrast.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct fuzz_input {
    const uint8_t *data;
    size_t size;
} fuzz_input;

/* The size of the input's first file. */
size_t fuzz_first_size(const fuzz_input *input);

/* Low limits and one thread. The input's other files come through `files`, so it must outlive the
 * load. Any other name that ends in ".png" or ".tga" is a small image with a hole in it. */
toon_load_desc fuzz_load_desc(fuzz_input *input);

/* Checks that a failure has its status and a printable message. Returns whether it is TOON_OK. */
bool fuzz_succeeded(toon_status status, const toon_error *err);

/* Frames and draws the model with outlines and shadows: at rest, then in its first clips or, if it
 * is not NULL, in `motion`. */
void fuzz_draw_model(const toon_model *model, const toon_motion *motion);

/* Loads the input as a model, and draws it in that way if it loads. */
void fuzz_load_and_draw(fuzz_input input, const toon_motion *motion);

#endif
