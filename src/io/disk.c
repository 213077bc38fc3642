#include "io/disk.h"

#include <errno.h>
#include <string.h>

toon_status toon_fail_errno(toon_error *err, const char *action, int code)
{
    char words[256] = "unknown error";
    toon_system_explain(code, words, sizeof words);
    return toon_fail(err, TOON_ERROR_FILE, "%s: %s", action, words);
}

toon_status toon_fail_confined(const toon_confinement *within, toon_error *err)
{
    return toon_fail(err, TOON_ERROR_FILE,
                     "the file is missing, or outside %s, to which reading is confined",
                     within->name);
}

toon_status toon_disk_confine(const char *folder, toon_confinement *out, toon_error *err)
{
    toon_file_info info = {0};
    out->name = folder;
    int code = toon_system_resolve(folder, out->real);
    code = code ? code : toon_system_examine(out->real, &info);
    if (code != 0 || info.kind != TOON_FILE_FOLDER) {
        return toon_error_at(
            err, toon_fail_errno(err, "cannot confine reading to it", code ? code : ENOTDIR), "%s",
            folder);
    }
    char *last = &out->real[strlen(out->real) - 1];
    if (*last == '/') {
        *last = '\0';
    }
    return TOON_OK;
}

/* Resolves `path` into `real`, and says whether that is below the folder. */
static bool is_within(const toon_confinement *within, const char *path, char real[TOON_PATH_SIZE])
{
    const size_t length = strlen(within->real);
    return toon_system_resolve(path, real) == 0 && strncmp(real, within->real, length) == 0 &&
           real[length] == '/';
}

bool toon_disk_has(const toon_confinement *within, const char *path)
{
    toon_file_info info;
    char real[TOON_PATH_SIZE];
    return toon_system_examine(path, &info) == 0 && info.kind == TOON_FILE_REGULAR &&
           (!within->name || is_within(within, path, real));
}

void toon_disk_make_folders(char *path)
{
    for (char *at = path + toon_system_root(path); *at; at++) {
        const char c = *at;
        if (toon_system_is_separator(c)) {
            *at = '\0';
            toon_system_make_folder(path);
            *at = c;
        }
    }
}

toon_status toon_disk_open(const toon_confinement *within, const char *path, toon_handle *file,
                           uint64_t *size, toon_error *err)
{
    char real[TOON_PATH_SIZE];
    if (within->name && !is_within(within, path, real)) {
        return toon_fail_confined(within, err);
    }
    toon_file_info info;
    if (toon_system_examine(path, &info) == 0 && info.kind != TOON_FILE_REGULAR) {
        return toon_fail(err, TOON_ERROR_FILE, "this is a %s; name a regular file",
                         info.kind == TOON_FILE_FOLDER ? "folder" : "pipe or device");
    }
    int code = within->name ? toon_system_open_resolved(real, strlen(within->real), file)
                            : toon_system_open(path, file);
    code = code ? code : toon_system_size(*file, size);
    return code ? toon_fail_errno(err, "cannot open the file", code) : TOON_OK;
}

toon_status toon_disk_read(toon_handle file, uint8_t *block, size_t at, size_t end, toon_error *err)
{
    for (size_t got = 0; at < end; at += got) {
        const int code = toon_system_read(file, block + at, end - at, at, &got);
        if (code != 0) {
            return toon_fail_errno(err, "cannot read the file", code);
        }
        if (got == 0) {
            return toon_fail(err, TOON_ERROR_FILE, "the file shrank while it was read; try again");
        }
    }
    return TOON_OK;
}
