/* Finding and reading files, on disk or from the application. */
#ifndef TOON_IO_FILE_H
#define TOON_IO_FILE_H

#include "io/loader.h"

typedef struct toon_bytes {
    const uint8_t *data;
    size_t size;
} toon_bytes;

/* A file's content, which has no terminator. Zero is no file. */
typedef struct toon_file {
    const uint8_t *data;
    size_t size;
    const char *path; /* Where it was found. NULL for bytes from nowhere. */
    uint8_t *block;   /* `data`, if it was read from disk. */
    char *path_block; /* `path`, unless it is the caller's. */
    bool lent;        /* `data` came from desc.files. */
} toon_file;

/* Reads a little-endian number of 1, 2 or 4 bytes. */
static inline uint32_t toon_little_endian(const uint8_t *bytes, size_t size)
{
    if (size == 4) {
        return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
               (uint32_t)bytes[3] << 24;
    }
    return size == 2 ? (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 : bytes[0];
}

static inline size_t toon_big_endian(const uint8_t *bytes, int size)
{
    size_t value = 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

/* Drops empty and "." parts from a path, and each ".." with the part before it. */
void toon_normalize_path(char *path);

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

/* Reads a file into `result`. Errors leave the path to the caller. */
typedef toon_status toon_file_fn(toon_loader *loader, const toon_file *file, void *result,
                                 toon_error *err);

/* A whole public loading call, for the file at `path` or, if not NULL, for `bytes` in its place. */
toon_status toon_load(const char *path, const toon_bytes *bytes, const toon_load_desc *desc,
                      toon_file_fn *read, void *result, toon_error *err);

#endif
