/* What an object plays: a clip of its own, or one from a motion file, fitted to its model. */
#ifndef TOON_SCENE_CLIPS_H
#define TOON_SCENE_CLIPS_H

#include "scene/scene.h"

/* Lets an object play the clips of a motion asset. *out lasts until the next call. */
toon_status toon_entry_add_file(toon_scene *scene, toon_scene_entry *entry, const toon_asset *asset,
                                const toon_motion_file **out, toon_error *err);

/* Returns the object's file that a motion came from, or NULL. */
const toon_motion_file *toon_entry_file_of(const toon_scene_entry *entry,
                                           const toon_motion *motion);

/* These give a motion that the object can play, and that the scene owns. The first takes a clip of
 * one file, or with no name its first that moves the object. The second looks in all its files, the
 * last first, then in its model, and then for a file of that name. */
toon_status toon_entry_fit_clip(toon_scene *scene, const toon_scene_entry *entry,
                                const toon_motion_file *file, const char *name,
                                const toon_motion **out, toon_error *err);
toon_status toon_entry_find_clip(toon_scene *scene, const toon_scene_entry *entry, const char *name,
                                 const toon_motion **out, toon_error *err);

/* Returns the own name of the clip that `name` finds, or NULL if none. If that is missing or
 * shared, it returns `name`. */
const char *toon_entry_name_clip(const toon_scene_entry *entry, const char *name);

/* Makes a playback a blend. Its `motion` becomes the longest, which sets the length of a loop. */
void toon_playback_blend(toon_playback *playback, const toon_layer *layers, size_t count);

/* Returns the time from which a run counts: the clip's first key, unless a time was given. */
float toon_playback_start(const toon_playback *playback);

#endif
