/* Running another program on scratch files. child/ has a file for each system. */
#ifndef TOON_CLI_CHILD_H
#define TOON_CLI_CHILD_H

#include <toonrast/base.h>

#include <stdio.h>

typedef enum child_end {
    CHILD_SUCCEEDED,
    CHILD_FAILED,
    CHILD_CRASHED, /* Or it was ended, as `cancel` asked. */
    CHILD_MISSING,
} child_end;

/* Runs arguments[0] from the PATH, with no shell, and waits for it or for a cancel. The other
 * arguments are plain words, or files in the scratch `folder`. What it prints goes to `log`. */
child_end child_run(const char *const *arguments, const char *folder, const char *log,
                    toon_cancel cancel);

/* The environment variable that says where temporary files go. */
extern const char child_folder_variable[];

/* Makes a private folder among the temporary files, and writes its path. False sets errno. */
bool child_make_folder(char *path, size_t room);

/* As fopen(), for a file in it. */
FILE *child_open(const char *path, const char *mode);

/* Removes it, with the files in it. */
void child_remove_folder(const char *path);

#endif
