/* The last step in making a scene. */
#ifndef TOON_SCENE_FINISH_H
#define TOON_SCENE_FINISH_H

#include "scene/scene.h"

/* Poses the objects, places the camera, and checks that the scene can be drawn. */
toon_status toon_scene_finish(toon_scene *scene, const toon_cancel *cancel, toon_error *err);

#endif
