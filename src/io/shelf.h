/* Named files in memory, for loads to read or for a saver to write. */
#ifndef TOON_IO_SHELF_H
#define TOON_IO_SHELF_H

#include <toonrast/load.h>

typedef struct toon_shelved {
    const toon_allocator *allocator;
    uint8_t *data; /* Never NULL. */
    size_t size;
    char name[];
} toon_shelved;

/* Starts as {allocator}, and must not move while it has files. */
typedef struct toon_shelf {
    toon_allocator allocator;
    toon_shelved **files; /* In the order in which they came. */
    size_t count;
} toon_shelf;

/* Adds an empty file, whether or not the name is taken. Returns NULL if memory runs out. */
toon_shelved *toon_shelf_add(toon_shelf *shelf, const char *name);

/* Appends to a toon_shelved, as toon_output_desc.write. Returns false if memory runs out. */
bool toon_shelved_write(void *file, const void *data, size_t size);

/* Keeps a copy of `data` in place of any file of that name; with NULL it only drops that file. */
toon_status toon_shelf_put(toon_shelf *shelf, const char *name, const void *data, size_t size,
                           toon_error *err);

/* Where no name matches exactly, letter case does not count. */
toon_file_source toon_shelf_source(toon_shelf *shelf);

void toon_shelf_clear(toon_shelf *shelf);

#endif
