/** The shortest way to a picture, from C or from any other language. docs/bindings.md is the guide.
 *
 *  These calls take only a handle, strings, numbers and buffers. With toon_version(), they are what
 *  the shared library promises at the binary level. A toon_status is an int, and 0 is success.
 *
 *  Text is UTF-8. Whatever is passed in is copied. Whatever comes back belongs to the context, and
 *  lasts until the next load, draw, save, encode or describe. A NULL context fails every call, so
 *  the result of toon_context_create() needs no check. */
#ifndef TOONRAST_CONTEXT_H
#define TOONRAST_CONTEXT_H

#include <toonrast/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Files, settings, a scene and a renderer. One thread uses a context at a time. */
typedef struct toon_context toon_context;

/** Returns an empty context, or NULL if memory runs out. */
toon_context *toon_context_create(void);

/** Releases a context. NULL is ignored. */
void toon_context_destroy(toon_context *context);

/** Returns why the last call failed, in one line, or "". Each call that can fail replaces it. */
const char *toon_context_error(const toon_context *context);

/** Returns what the scene's load skipped, guessed or could not find: a line each, or "". */
const char *toon_context_warnings(const toon_context *context);

/** Gives the context a file, in place of any of that name. From the first such call on, it reads
 *  nothing from disk. A NULL `data` takes the file away, and a NULL `name` takes them all. */
toon_status toon_context_set_file(toon_context *context, const char *name, const void *data,
                                  size_t size);

/** Sets a scene key as toon_setting describes, or one of the context's own, such as "threads" or
 *  "sheet.directions". It replaces the key's earlier value, unless that is a list such as "hide".
 *  A NULL `value` takes the key away, and a NULL `key` takes them all.
 *
 *  Settings outlast a load, and may follow it. A scene key is checked by the next call that needs
 *  the scene, and the context's own at once. */
toon_status toon_context_set(toon_context *context, const char *key, const char *value);

/** Loads a model or a scene file, in place of the last, at time 0. Safe on untrusted files. */
toon_status toon_context_load(toon_context *context, const char *path);

/** Sets how far the scene has played, for toon_context_draw() and "render". Clips loop, and the
 *  camera stays where it is; the key "animation.time" fits it to a moment instead. */
toon_status toon_context_set_time(toon_context *context, double seconds);

/** Draws the scene. Returns packed rows of RGBA8 with straight alpha, the top one first, or NULL on
 *  failure. `width` and `height`, which may be NULL, get their size. */
const uint8_t *toon_context_draw(toon_context *context, int *width, int *height);

/** Writes what the program's `command` would with `-o path`: "render", "animate" or "sheet". With
 *  "scene" it writes the scene file. All of the files appear, or none. */
toon_status toon_context_save(toon_context *context, const char *command, const char *path);

/** The same, but the files stay in memory, where toon_context_output() finds them. */
toon_status toon_context_encode(toon_context *context, const char *command, const char *name);

/** Returns the bytes of a file of the last toon_context_encode(), or NULL past the last. The
 *  picture is at index 0. `size` and `name`, which may be NULL, get its size and name. */
const uint8_t *toon_context_output(const toon_context *context, int index, size_t *size,
                                   const char **name);

/** Returns the scene's size and duration, and what each of its objects holds, as JSON; or NULL on
 *  failure. */
const char *toon_context_describe(toon_context *context);

/** Returns how much of an animation or a sheet has been drawn, from 0 to 1. Any thread may call it
 *  at any time. */
double toon_context_progress(const toon_context *context);

/** Makes the call that is under way, if any, fail with TOON_ERROR_CANCELLED. Any thread may call it
 *  at any time. */
void toon_context_cancel(toon_context *context);

#ifdef __cplusplus
}
#endif

#endif
