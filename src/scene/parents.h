/* Objects that hang from a node of another. */
#ifndef TOON_SCENE_PARENTS_H
#define TOON_SCENE_PARENTS_H

#include "scene/scene.h"

/* Finds each parent's node. A parent that is missing, or a cycle, is TOON_ERROR_ARGUMENT. */
toon_status toon_scene_link_parents(toon_scene *scene, toon_error *err);

/* Puts each such object where its parent's pose now has it. */
void toon_scene_carry(const toon_scene *scene);

/* Hangs the last object from the first one that has the node. */
toon_status toon_scene_attach_last(toon_scene *scene, const char *node, toon_error *err);

#endif
