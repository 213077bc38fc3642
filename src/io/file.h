/* Finding and reading files, on disk or from the application. */
#ifndef TOON_IO_FILE_H
#define TOON_IO_FILE_H

#include "io/loader.h"

/* A file's content, which has no terminator. Zero is no file. */
typedef struct toon_file {
    const uint8_t *data;
    size_t size;
    char *path;     /* Where it was found. */
    uint8_t *block; /* `data`, if it was read from disk. */
    bool lent;      /* `data` came from desc.files. */
} toon_file;

/* Reads the file at exactly `path`, which the caller gave. Messages start with the path. */
toon_status toon_loader_read(toon_loader *loader, const char *path, toon_file *out,
                             toon_error *err);

/* Reads a file that the one at `referrer` names, forgiving backslashes, letter case and folders of
 * another machine. `name` has no URI escapes left. `referrer` is NULL for bytes from nowhere.
 * TOON_ERROR_FILE means that it is missing, unreadable, a URL or outside `confine`. Messages start
 * with the name. */
toon_status toon_loader_find(toon_loader *loader, const char *referrer, const char *name,
                             toon_file *out, toon_error *err);

/* Releases a file and zeroes it; a zero one is ignored. */
void toon_loader_release(const toon_loader *loader, toon_file *file);

/* Fails past limits.file_bytes. */
toon_status toon_check_file_size(const toon_loader *loader, uint64_t size, toon_error *err);

#endif
