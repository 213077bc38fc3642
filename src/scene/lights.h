/* Lighting a scene with the lights in its models. */
#ifndef TOON_SCENE_LIGHTS_H
#define TOON_SCENE_LIGHTS_H

#include "scene/scene.h"

/* Replaces the frame's lights with those of the objects as they stand. Fails if none shines. */
toon_status toon_scene_take_lights(toon_scene *scene, toon_error *err);

#endif
