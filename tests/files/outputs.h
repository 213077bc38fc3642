/* Steps that the tests of writing share. */
#ifndef TOON_TESTS_FILES_OUTPUTS_H
#define TOON_TESTS_FILES_OUTPUTS_H

#include "files/fixtures.h"

void assert_holds(const char *path, const char *text);

/* In the working folder. */
int count_files(void);

/* Creates an output, and writes "new". */
toon_output *start(const char *path);

/* Commits and destroys it. */
void finish(toon_output *output);

#endif
