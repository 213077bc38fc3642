#include "io/shelf.h"

#include "base/memory.h"
#include "base/text.h"
#include "io/file.h"

#include <stdio.h>

static void release(toon_shelved *file)
{
    if (file) {
        toon_free(file->allocator, file->data);
        toon_free(file->allocator, file);
    }
}

toon_shelved *toon_shelf_add(toon_shelf *shelf, const char *name)
{
    toon_shelved *file = toon_alloc_zero(&shelf->allocator, 1, sizeof *file + strlen(name) + 1);
    if (!file) {
        return NULL;
    }
    file->allocator = &shelf->allocator;
    memcpy(file->name, name, strlen(name) + 1);
    if (!TOON_RESERVE(file->allocator, file->data, 1) ||
        !toon_reserve(file->allocator, (void *)&shelf->files, shelf->count + 1,
                      sizeof(toon_shelved *))) {
        release(file);
        return NULL;
    }
    return shelf->files[shelf->count++] = file;
}

bool toon_shelved_write(void *file, const void *data, size_t size)
{
    toon_shelved *to = file;
    if (size > SIZE_MAX - to->size || !TOON_RESERVE(to->allocator, to->data, to->size + size)) {
        return false;
    }
    memcpy(to->data + to->size, data, size);
    to->size += size;
    return true;
}

static void drop(toon_shelf *shelf, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < shelf->count; i++) {
        if (strcmp(shelf->files[i]->name, name) == 0) {
            release(shelf->files[i]);
        } else {
            shelf->files[kept++] = shelf->files[i];
        }
    }
    shelf->count = kept;
}

toon_status toon_shelf_put(toon_shelf *shelf, const char *name, const void *data, size_t size,
                           toon_error *err)
{
    char path[TOON_PATH_SIZE];
    if (!*name || snprintf(path, sizeof path, "%s", name) >= (int)sizeof path) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "a file's name takes 1 to %d bytes",
                         TOON_PATH_SIZE - 1);
    }
    toon_normalize_path(path);
    drop(shelf, path);
    toon_shelved *file = data ? toon_shelf_add(shelf, path) : NULL;
    if (data && (!file || !toon_shelved_write(file, data, size))) {
        drop(shelf, path);
        return toon_fail_memory(err);
    }
    return TOON_OK;
}

static bool lend(void *user, const char *path, const void **data, size_t *size)
{
    const toon_shelf *shelf = user;
    const toon_shelved *found = NULL;
    for (size_t i = 0; i < shelf->count; i++) {
        const toon_shelved *file = shelf->files[i];
        if (found ? strcmp(file->name, path) == 0 : toon_text_is(toon_text_of(file->name), path)) {
            found = file;
            *data = file->data;
            *size = file->size;
        }
    }
    return found != NULL;
}

toon_file_source toon_shelf_source(toon_shelf *shelf)
{
    return (toon_file_source){.open = lend, .user = shelf};
}

void toon_shelf_clear(toon_shelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++) {
        release(shelf->files[i]);
    }
    toon_free(&shelf->allocator, (void *)shelf->files);
    *shelf = (toon_shelf){.allocator = shelf->allocator};
}
