/** Errors, allocators, cancelling and progress: what every other header shares.
 *
 *  These rules hold throughout, and docs/c-api.md is the guide:
 *
 *  - Structs and enums grow at their end, so initialise structs by field name.
 *  - Zero selects a field's default, unless its struct says to start from a function.
 *  - A pointer parameter may be NULL only where its contract says so.
 *  - A desc is read during the call; its callbacks' `user` must last for as long as they can run.
 *  - Angles are in degrees, and times in seconds. */
#ifndef TOONRAST_BASE_H
#define TOONRAST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The version of these headers and of the library built with them. */
#define TOON_VERSION "1.1.0"

/** Returns the TOON_VERSION of the library that is running, which a shared one may have raised. */
const char *toon_version(void);

/** The most threads that any call uses. */
#define TOON_MAX_THREADS 256

/** What a call that can fail returns. */
typedef enum toon_status {
    TOON_OK,                /**< Success. */
    TOON_ERROR_ARGUMENT,    /**< A value is out of range, or names something that is not there. */
    TOON_ERROR_MEMORY,      /**< The allocator returned NULL. */
    TOON_ERROR_SYSTEM,      /**< A thread could not be started. */
    TOON_ERROR_FILE,        /**< A file could not be found, read or written. */
    TOON_ERROR_FORMAT,      /**< A file's content is wrong. */
    TOON_ERROR_UNSUPPORTED, /**< The input needs something that this build or CPU lacks. */
    TOON_ERROR_LIMIT,       /**< The input is past a stated limit. */
    TOON_ERROR_CANCELLED,   /**< The caller's toon_cancel asked to stop. */
} toon_status;

/** Why a call failed. It is the last parameter of every call that can fail, may be NULL, and is
 *  written only on failure. */
typedef struct toon_error {
    toon_status status; /**< The same as the call's result. */
    char message[1024]; /**< One line: the place, the cause and the remedy. Control characters
                             from a file are replaced, so it is safe to print. */
    char key[256];      /**< The scene key at fault, or the field of a frame, target or material,
                             such as "lights[0].color"; else empty. */
    size_t cause;       /**< `message + cause` leaves out the file and key that lead it. */
    size_t setting;     /**< Which of a scene's settings is at fault, counting from 1; else 0. */
} toon_error;

/** Returns the one of `count` names that someone who typed `typed` most likely meant, or NULL if
 *  none is near. Letter case and punctuation do not count. */
const char *toon_nearest_name(const char *typed, const char *const *names, size_t count);

/** Where an object gets its memory. Zero selects malloc() and free(). The struct is copied; `user`
 *  must outlive the object. Both functions may be called from any thread. */
typedef struct toon_allocator {
    /** Returns `size` bytes, with any alignment, or NULL. */
    void *(*allocate)(void *user, size_t size);
    /** Takes back a block, with the size that it was asked for. */
    void (*release)(void *user, void *block, size_t size);
    void *user; /**< Passed to both. */
} toon_allocator;

/** A way to stop a long call, which then returns TOON_ERROR_CANCELLED. Zero never stops. */
typedef struct toon_cancel {
    /** Returns true to stop. It is polled often and from any thread, so keep it quick. */
    bool (*requested)(void *user);
    void *user; /**< Passed to `requested`. */
} toon_cancel;

/** Where a long call says how far it is. Zero says nothing. */
typedef struct toon_progress {
    /** Called on the calling thread after each frame or cell; `done` rises from 1 to `total`. */
    void (*report)(void *user, int done, int total);
    void *user; /**< Passed to `report`. */
} toon_progress;

#ifdef __cplusplus
}
#endif

#endif
