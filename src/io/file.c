#include "io/file.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

void toon_normalize_path(char *path)
{
    char *const root = path + (path[0] == '/');
    char *floor = root; /* What lies before it, the root or leading ".." parts, stays. */
    char *out = root;
    for (const char *part = root; *part;) {
        const size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        const bool up = length == 2 && part[0] == '.' && part[1] == '.';
        if (up && out > floor) {
            while (out > floor && *--out != '/') {
            }
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            if (out > root) {
                *out++ = '/';
            }
            memmove(out, part, length);
            out += length;
            floor = up ? out : floor;
        }
        part = next;
    }
    *out = '\0';
}

/* Returns false if the application has no such file. */
static bool ask_application(const toon_loader *loader, char *path, toon_file *out)
{
    const toon_file_source *files = &loader->desc.files;
    const void *data = NULL;
    size_t size = 0;
    toon_normalize_path(path);
    if (!files->open(files->user, path, &data, &size) || !data) {
        return false;
    }
    *out = (toon_file){.data = data, .size = size, .lent = true};
    return true;
}

static toon_status check_size(const toon_loader *loader, uint64_t size, toon_error *err)
{
    if (size > loader->desc.limits.file_bytes) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "the file has more than %zu bytes; use a smaller one, or raise "
                         "limits.file_bytes",
                         loader->desc.limits.file_bytes);
    }
    return TOON_OK;
}

/* Threads share a large file, whose cost is mostly that of touching fresh memory. */
enum {
    PIECE_SIZE = 1 << 23
};

typedef struct open_file {
    toon_handle handle;
    toon_file *content;
} open_file;

static toon_status read_piece(void *context, size_t piece, toon_error *err)
{
    const open_file *file = context;
    const size_t end = toon_min_size((piece + 1) * PIECE_SIZE, file->content->size);
    return toon_disk_read(file->handle, file->content->block, piece * PIECE_SIZE, end, err);
}

static toon_status read_from_disk(toon_loader *loader, const char *path, open_file *file,
                                  toon_error *err)
{
    uint64_t size = 0;
    TOON_TRY(toon_disk_open(&loader->confinement, path, &file->handle, &size, err));
    TOON_TRY(check_size(loader, size, err));
    toon_file *out = file->content;
    out->size = (size_t)size;
    out->data = out->block = toon_alloc(&loader->allocator, out->size, 1);
    if (!out->block) {
        return toon_fail_memory(err);
    }
    return toon_loader_run(loader, toon_divide_up(out->size, PIECE_SIZE), read_piece, file, err);
}

/* Completes a file that the application gave, or else reads it from disk. */
static toon_status complete(toon_loader *loader, const char *path, toon_file *out, toon_error *err)
{
    open_file file = {-1, out};
    toon_status status =
        out->lent ? check_size(loader, out->size, err) : read_from_disk(loader, path, &file, err);
    (void)toon_system_close(file.handle);
    if (status == TOON_OK) {
        out->path = out->path_block = toon_text_copy(&loader->allocator, toon_text_of(path));
        status = out->path ? TOON_OK : toon_fail_memory(err);
    }
    if (status != TOON_OK) {
        toon_loader_release(loader, out);
    } else if (loader->desc.reads.report) {
        loader->desc.reads.report(loader->desc.reads.user, path);
    }
    return status;
}

static toon_status read_exactly(toon_loader *loader, const char *path, toon_file *out,
                                toon_error *err)
{
    char copy[TOON_PATH_SIZE];
    if (snprintf(copy, sizeof copy, "%s", path) >= (int)sizeof copy) {
        return toon_fail(err, TOON_ERROR_FILE, "the path is too long");
    }
    if (loader->desc.files.open && !ask_application(loader, copy, out)) {
        return toon_fail(err, TOON_ERROR_FILE, "the application has no such file");
    }
    return complete(loader, copy, out, err);
}

toon_status toon_loader_read(toon_loader *loader, const char *path, toon_file *out, toon_error *err)
{
    *out = (toon_file){0};
    if (!path || !*path) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "the path is empty; name a file");
    }
    return toon_error_in(err, read_exactly(loader, path, out, err), path);
}

typedef struct search {
    const toon_loader *loader;
    toon_text folder; /* The referrer's, with its last slash. */
    toon_text stem;   /* Its name, without the extension. */
    char path[TOON_PATH_SIZE];
    toon_file *out;
} search;

/* Says whether `subfolder` + `name` exists beside the referrer, and if so leaves it in s->path. */
static bool try_name(search *s, const char *subfolder, const char *name)
{
    const int folder_length = toon_system_root(name) ? 0 : (int)toon_text_size(s->folder);
    if (snprintf(s->path, sizeof s->path, "%.*s%s%s", folder_length, s->folder.at, subfolder,
                 name) >= (int)sizeof s->path) {
        return false;
    }
    if (s->loader->desc.files.open) {
        return ask_application(s->loader, s->path, s->out);
    }
    const toon_confinement *within = &s->loader->confinement;
    return toon_disk_has(within, s->path) ||
           (toon_system_match_case(s->path) && toon_disk_has(within, s->path));
}

/* A download may keep its model in `source` and its images in `textures`, side by side. FBX's tools
 * unpack a file's images into a folder that is named after it. */
static bool try_usual_folders(search *s, const char *name)
{
    char unpacked[TOON_PATH_SIZE];
    (void)snprintf(unpacked, sizeof unpacked, "%.*s.fbm/", (int)toon_text_size(s->stem),
                   s->stem.at);
    return try_name(s, "textures/", name) || try_name(s, unpacked, name) ||
           try_name(s, "../textures/", name);
}

/* Exporters write the paths of their own machine, and people then move the files beside the model,
 * so after the whole name come its last three parts, two and one. */
static bool try_spellings(search *s, const char *name)
{
    char spelled[TOON_PATH_SIZE];
    if (snprintf(spelled, sizeof spelled, "%s", name) >= (int)sizeof spelled) {
        return false;
    }
    int parts = 1;
    for (char *c = spelled; *c; c++) {
        if (*c == '\\' || *c == '/') {
            *c = '/';
            parts++;
        }
    }
    const bool on_a_drive = spelled[0] && spelled[1] == ':';
    const bool on_a_server = strncmp(spelled, "//", 2) == 0;
    /* To open a server's path would be to call a host that the file's author chose. */
    const bool is_local = on_a_drive ? toon_system_root(spelled) == strlen("C:/") : !on_a_server;
    if (is_local && try_name(s, "", spelled)) {
        return true;
    }
    if (on_a_drive && spelled[2] != '/') { /* As in C:skin.png. */
        spelled[1] = '/';
        parts++;
    }
    const char *tail = spelled;
    for (const char *slash = strchr(tail, '/'); slash; slash = strchr(tail, '/')) {
        tail = slash + 1;
        if (--parts <= 3 && tail[0] != '/' && try_name(s, "", tail)) {
            return true;
        }
    }
    return try_usual_folders(s, tail);
}

static toon_status find(toon_loader *loader, const char *referrer, const char *name, toon_file *out,
                        toon_error *err)
{
    TOON_TRY(toon_loader_check_cancel(loader, err));
    const char *scheme_end = strstr(name, "://");
    if (strncmp(name, "file://", 7) == 0) {
        name +=
            name[7] == '/' && name[8] && name[9] == ':' ? 8 : 7; /* As in file:///C:/skin.png. */
    } else if (scheme_end && scheme_end > name + 1) {
        return toon_fail(err, TOON_ERROR_FILE,
                         "nothing is read from the network; download the file and name the copy");
    }
    if (!referrer && !loader->desc.files.open) {
        return toon_fail(
            err, TOON_ERROR_FILE,
            "data from memory has no folder to look in; give its path, or set `files`");
    }
    const char *start = referrer ? referrer : "";
    search s = {loader, .folder = {start, toon_path_name(start)}, toon_path_stem(start),
                .out = out};
    if (try_spellings(&s, name)) {
        return complete(loader, s.path, out, err);
    }
    if (loader->confinement.name) {
        return toon_fail_confined(&loader->confinement, err);
    }
    return toon_fail(
        err, TOON_ERROR_FILE,
        "the file is missing; put it beside the one that names it, or correct the name");
}

toon_status toon_loader_find(toon_loader *loader, const char *referrer, const char *name,
                             toon_file *out, toon_error *err)
{
    *out = (toon_file){0};
    return toon_error_at(err, find(loader, referrer, name, out, err), "%.300s", name);
}

void toon_loader_release(const toon_loader *loader, toon_file *file)
{
    const toon_file_source *files = &loader->desc.files;
    if (file->lent && files->close) {
        files->close(files->user, file->data, file->size);
    }
    toon_free(&loader->allocator, file->block);
    toon_free(&loader->allocator, file->path_block);
    *file = (toon_file){0};
}

static toon_status borrow(const toon_loader *loader, const char *path, toon_bytes bytes,
                          toon_file *out, toon_error *err)
{
    if (!bytes.data && bytes.size > 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "data is NULL, but size is not 0");
    }
    *out = (toon_file){.data = bytes.data ? bytes.data : (const uint8_t *)"", .size = bytes.size};
    return toon_error_in(err, check_size(loader, bytes.size, err), path);
}

toon_status toon_load(const char *path, const toon_bytes *bytes, const toon_load_desc *desc,
                      toon_file_fn *read, void *result, toon_error *err)
{
    toon_loader loader;
    TOON_TRY(toon_loader_begin(&loader, desc, err));
    toon_file file = {0};
    toon_status status = bytes ? borrow(&loader, path, *bytes, &file, err)
                               : toon_loader_read(&loader, path, &file, err);
    if (status == TOON_OK) {
        file.path = path; /* As the caller spelled it. */
        status = toon_error_in(err, read(&loader, &file, result, err), path);
    }
    toon_loader_release(&loader, &file);
    return toon_loader_end(&loader, status, err);
}
