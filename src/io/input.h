/* The course that every public loading call takes. */
#ifndef TOON_IO_INPUT_H
#define TOON_IO_INPUT_H

#include "io/loader.h"

/* The file at `path` or, if `in_memory`, bytes for which `path` may be NULL. */
typedef struct toon_input {
    const char *path;
    bool in_memory;
    const uint8_t *data;
    size_t size;
} toon_input;

/* Reads an input whose data is set. Errors leave its path to the caller. */
typedef toon_status toon_input_fn(toon_loader *loader, const toon_input *input, void *result,
                                  toon_error *err);

toon_status toon_load(toon_input input, const toon_load_desc *desc, toon_input_fn *read,
                      void *result, toon_error *err);

#endif
