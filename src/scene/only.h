/* Drawing some nodes alone, as a layer to lay over the rest. */
#ifndef TOON_SCENE_ONLY_H
#define TOON_SCENE_ONLY_H

#include "scene/scene.h"

/* Adds a node, with all that hangs from it, to those that show. All else becomes a holdout. */
toon_status toon_scene_pick(toon_scene *scene, toon_scene_entry *entry, size_t node,
                            toon_error *err);

/* Adds an object to the open frame, in a scene that has picked nodes. */
toon_status toon_scene_draw_picked(const toon_scene *scene, size_t object, toon_renderer *renderer,
                                   toon_error *err);

/* Says whether nodes are picked, but no mesh hangs from any. */
bool toon_scene_picks_no_mesh(const toon_scene *scene);

#endif
