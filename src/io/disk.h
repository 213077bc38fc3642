/* The file system, as a loader may see it. */
#ifndef TOON_IO_DISK_H
#define TOON_IO_DISK_H

#include "io/loader.h"
#include "io/path.h"

/* Sets loader->confine from its desc. */
toon_status toon_disk_confine(toon_loader *loader, toon_error *err);

/* Says whether `path` is a regular file that the loader may read. */
bool toon_disk_has(const toon_loader *loader, const char *path);

/* Respells each part of `path` that does not exist as one that differs only in letter case. Returns
 * false if there is none. */
bool toon_disk_match_case(char *path);

/* Sets the file's data, from the loader's allocator, and its size. */
toon_status toon_disk_read(toon_loader *loader, const char *path, toon_file *out, toon_error *err);

/* One message for a missing file and a forbidden one, which tells a stranger nothing. */
toon_status toon_fail_confined(const toon_loader *loader, toon_error *err);

/* Fails past limits.file_bytes. */
toon_status toon_check_file_size(const toon_loader *loader, uint64_t size, toon_error *err);

/* Fails with "ACTION: " and the system's words for the errno value `code`. */
toon_status toon_fail_errno(toon_error *err, const char *action, int code);

#endif
