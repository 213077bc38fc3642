/* Reading from the file system, or from one folder of it. */
#ifndef TOON_IO_DISK_H
#define TOON_IO_DISK_H

#include "io/path.h"

/* The folder that reading must stay in. Zero allows every file. */
typedef struct toon_confinement {
    const char *name;          /* As the caller spelled it. */
    char real[TOON_PATH_SIZE]; /* Absolute, with links resolved and no last slash. */
} toon_confinement;

toon_status toon_disk_confine(const char *folder, toon_confinement *out, toon_error *err);

/* Says whether `path` is a regular file that may be read. */
bool toon_disk_has(const toon_confinement *within, const char *path);

/* Makes the folders that lead to a file. One that cannot be made shows when the file is opened. */
void toon_disk_make_folders(char *path);

/* Opens a regular file. Close *file, which starts as -1, whether or not this fails. */
toon_status toon_disk_open(const toon_confinement *within, const char *path, toon_handle *file,
                           uint64_t *size, toon_error *err);

/* Reads the bytes from `at` up to `end` into the same places of `block`. Any thread may call it. */
toon_status toon_disk_read(toon_handle file, uint8_t *block, size_t at, size_t end,
                           toon_error *err);

/* One message for a missing file and a forbidden one, which tells a stranger nothing. */
toon_status toon_fail_confined(const toon_confinement *within, toon_error *err);

/* Fails with "ACTION: " and the system's words for the errno value `code`. */
toon_status toon_fail_errno(toon_error *err, const char *action, int code);

#endif
