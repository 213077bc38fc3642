/* The files of one run, of which none may be another, nor an input. */
#ifndef TOON_IO_OUTPUT_SET_H
#define TOON_IO_OUTPUT_SET_H

#include <toonrast/output.h>

/* Starts as {allocator}. */
typedef struct toon_output_set {
    toon_allocator allocator;
    toon_output **outputs;
    size_t count;
    struct json_t *taken; /* From each file's id to whether it is an input. */
    bool out_of_memory;   /* While an input was noted. */
} toon_output_set;

/* Notes an input. It has the form of a toon_reads callback. */
void toon_output_set_spare(void *set, const char *path);

/* Fails if `path` leads to an input, or to one of the outputs. */
toon_status toon_output_set_check(const toon_output_set *set, const char *path, toon_error *err);

/* Checks that, and opens an output that the set owns. */
toon_status toon_output_set_open(toon_output_set *set, const char *path, toon_output **out,
                                 toon_error *err);

/* Destroys the outputs. */
void toon_output_set_clear(toon_output_set *set);

#endif
