/** The shortest way to a picture, from C or from any other language. docs/bindings.md is the guide.
 *
 *  These calls take only a handle, strings, numbers and buffers. With toon_version(), they are what
 *  the shared library promises at the binary level. A toon_status is an int, and 0 is success.
 *
 *  Text is UTF-8. Whatever is passed in is copied. Whatever comes back belongs to the studio, and
 *  lasts until the next load, draw, save, encode or describe. A NULL studio fails every call, so
 *  the result of toon_studio_create() needs no check. */
#ifndef TOONRAST_STUDIO_H
#define TOONRAST_STUDIO_H

#include <toonrast/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Files, settings, a scene and a renderer. One thread uses a studio at a time. */
typedef struct toon_studio toon_studio;

/** Returns an empty studio, or NULL if memory runs out. */
toon_studio *toon_studio_create(void);

/** Releases a studio. NULL is ignored. */
void toon_studio_destroy(toon_studio *studio);

/** Returns why the last call failed, in one line, or "". Each call that can fail replaces it. */
const char *toon_studio_error(const toon_studio *studio);

/** Returns what the scene's load skipped, guessed or could not find: a line each, or "". */
const char *toon_studio_warnings(const toon_studio *studio);

/** Gives the studio a file, in place of any of that name. From the first such call on, it reads
 *  nothing from disk. A NULL `data` takes the file away, and a NULL `name` takes them all. */
toon_status toon_studio_set_file(toon_studio *studio, const char *name, const void *data,
                                 size_t size);

/** Sets a scene key as toon_setting describes, or one of the studio's own, such as "threads" or
 *  "sheet.directions". It replaces the key's earlier value, unless that is a list such as "hide".
 *  A NULL `value` takes the key away, and a NULL `key` takes them all.
 *
 *  Settings outlast a load, and may follow it. A scene key is checked by the next call that needs
 *  the scene, and the studio's own at once. */
toon_status toon_studio_set(toon_studio *studio, const char *key, const char *value);

/** Loads a model or a scene file, in place of the last, at time 0. Safe on untrusted files. */
toon_status toon_studio_load(toon_studio *studio, const char *path);

/** Sets how far the scene has played, for toon_studio_draw() and "render". Clips loop, and the
 *  camera stays where it is; the key "animation.time" fits it to a moment instead. */
toon_status toon_studio_set_time(toon_studio *studio, double seconds);

/** Draws the scene. Returns packed rows of RGBA8 with straight alpha, the top one first, or NULL on
 *  failure. `width` and `height`, which may be NULL, get their size. */
const uint8_t *toon_studio_draw(toon_studio *studio, int *width, int *height);

/** Writes what the program's `command` would with `-o path`: "render", "animate" or "sheet". With
 *  "scene" it writes the scene file. All of the files appear, or none. */
toon_status toon_studio_save(toon_studio *studio, const char *command, const char *path);

/** The same, but the files stay in memory, where toon_studio_output() finds them. */
toon_status toon_studio_encode(toon_studio *studio, const char *command, const char *name);

/** Returns the bytes of a file of the last toon_studio_encode(), or NULL past the last. The
 *  picture is at index 0. `size` and `name`, which may be NULL, get its size and name. */
const uint8_t *toon_studio_output(const toon_studio *studio, int index, size_t *size,
                                  const char **name);

/** Returns the scene's size and duration, and what each of its objects holds, as JSON; or NULL on
 *  failure. */
const char *toon_studio_describe(toon_studio *studio);

/** Returns how much of an animation or a sheet has been drawn, from 0 to 1. Any thread may call it
 *  at any time. */
double toon_studio_progress(const toon_studio *studio);

/** Makes the call that is under way, if any, fail with TOON_ERROR_CANCELLED. Any thread may call it
 *  at any time. */
void toon_studio_cancel(toon_studio *studio);

#ifdef __cplusplus
}
#endif

#endif
