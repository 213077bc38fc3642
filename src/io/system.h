/* All that reading and writing need of the operating system. system/ has a file for each kind.
 * Paths are UTF-8, and a function that returns an int gives 0 or an errno value. */
#ifndef TOON_IO_SYSTEM_H
#define TOON_IO_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The room for a path and its terminator. */
enum {
    TOON_PATH_SIZE = 4096
};

/* An open file, or -1. */
typedef intptr_t toon_handle;

typedef enum toon_file_kind {
    TOON_FILE_REGULAR,
    TOON_FILE_FOLDER,
    TOON_FILE_PIPE,
    TOON_FILE_DEVICE,
} toon_file_kind;

typedef struct toon_file_info {
    toon_file_kind kind;
    uint64_t volume, number; /* The same for every name of one file. */
    unsigned mode;
    bool is_descriptor; /* The path names a file that is open, whose owner expects the bytes. */
} toon_file_info;

void toon_system_explain(int code, char *words, size_t room);

/* ---- Paths. Those that are written here have forward slashes. */

bool toon_system_is_separator(char c);

/* The length of a path's root, such as "/", "C:/" or "//server/share/"; 0 if it has none. */
size_t toon_system_root(const char *path);

/* Writes the absolute path of something that exists, with every link resolved. */
int toon_system_resolve(const char *path, char out[TOON_PATH_SIZE]);

/* The same, but through links only if this system's ".." goes through them. */
int toon_system_absolute(const char *path, char out[TOON_PATH_SIZE]);

/* Respells each part of `path` that does not exist as one that differs only in letter case. Returns
 * false if there is none. */
bool toon_system_match_case(char *path);

/* Respells a name so that all which would make the same file are equal. */
void toon_system_fold_name(char *name, size_t room);

/* ---- Reading */

/* A NULL path is standard output. */
int toon_system_examine(const char *path, toon_file_info *out);

/* Close *out, which starts as -1, whether or not these fail. */
int toon_system_open(const char *path, toon_handle *out);

/* Opens the resolved path `real`, whose first `folder_length` bytes are trusted. It fails if a link
 * has since appeared among the rest. */
int toon_system_open_resolved(char *real, size_t folder_length, toon_handle *out);

int toon_system_size(toon_handle file, uint64_t *out);

/* Reads some bytes from offset `at`, or none at the end. Threads may share the file. */
int toon_system_read(toon_handle file, void *data, size_t size, uint64_t at, size_t *got);

int toon_system_close(toon_handle file);

/* ---- Writing */

void toon_system_make_folder(const char *path);

/* Gives EEXIST if the name is taken. `like`, or NULL, is the file that this is to replace. */
int toon_system_create(const char *path, const toon_file_info *like, toon_handle *out);

/* Opens a pipe or a device. A NULL path is standard output. */
int toon_system_open_stream(const char *path, toon_handle *out);

/* Writes every byte as it is, and raises no signal. */
int toon_system_write(toon_handle file, const void *data, size_t size);

int toon_system_check_replaceable(const char *path);

/* Renames `from` over `to`, which is kept as `spare` where the file system can. */
int toon_system_replace(const char *from, const char *to, const char *spare);

int toon_system_rename(const char *from, const char *to);
void toon_system_remove(const char *path);

/* ---- Numbers */

/* Puts this thread in a locale whose decimal point is one byte, if it is not. *own is what to give
 * to toon_system_leave_plain_locale(). */
bool toon_system_enter_plain_locale(void **own);
void toon_system_leave_plain_locale(void *own);

#endif
