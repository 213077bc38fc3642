/* How a model that came with no scene is shown. */
#ifndef TOON_SCENE_BARE_H
#define TOON_SCENE_BARE_H

#include "scene/scene.h"

/* Says whether a model is from a VRM file, and so a character that was made for toon shading. */
bool toon_model_is_avatar(const toon_model *model);

/* Sets the pose, the lens and the light for the scene's one object, unless it has no style. */
void toon_scene_present(toon_scene *scene);

#endif
