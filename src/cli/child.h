/* Running another program on scratch files. All that depends on the system is behind these. */
#ifndef TOON_CLI_CHILD_H
#define TOON_CLI_CHILD_H

#include <toonrast/base.h>

typedef enum child_end {
    CHILD_SUCCEEDED,
    CHILD_FAILED,
    CHILD_CRASHED, /* Or it was ended, as `cancel` asked. */
    CHILD_MISSING,
} child_end;

/* Runs arguments[0] from the PATH, with no shell, and waits for it or for a cancel. What it prints
 * goes to the file `log`. */
child_end child_run(const char *const *arguments, const char *log, toon_cancel cancel);

/* Makes a private folder among the temporary files, and writes its path. False sets errno. */
bool child_make_folder(char *path, size_t room);

/* Removes it, with the files in it. */
void child_remove_folder(const char *path);

#endif
