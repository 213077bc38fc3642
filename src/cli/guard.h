/* Checks on the files that a run will write, made before the long work. */
#ifndef TOON_CLI_GUARD_H
#define TOON_CLI_GUARD_H

#include "options.h"

#include <stdio.h>

enum {
    MAX_OUTPUTS = 5 /* A sheet's four, and the saved scene. */
};

typedef struct guard {
    char outputs[MAX_OUTPUTS][FILENAME_MAX];
    size_t output_count;
    const char *clash; /* An output that was read too, or NULL. */
} guard;

/* Lists the outputs, and fails if one cannot be written or two have the same name. */
toon_status guard_start(guard *files, const options *opts, toon_error *err);

/* The callback by which a load tells the guard what it reads. */
toon_reads guard_reads(guard *files);

/* Fails if an output would replace a file that was read, as "bob.obj -o bob.png" might its map. */
toon_status guard_check_reads(const guard *files, toon_error *err);

#endif
