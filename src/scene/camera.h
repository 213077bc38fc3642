/* Where a scene's camera goes. */
#ifndef TOON_SCENE_CAMERA_H
#define TOON_SCENE_CAMERA_H

#include "scene/scene.h"

/* Sets frame.camera by the scene's rule, once the objects are posed. */
toon_status toon_scene_place_camera(toon_scene *scene, const toon_cancel *cancel, toon_error *err);

/* Sets it to where the first object with a camera named camera.model_camera has that now. */
toon_status toon_scene_use_model_camera(toon_scene *scene, toon_error *err);

/* Returns a framing's camera, with what the scene says of the lens laid over it. */
toon_camera toon_scene_fitted_camera(const toon_scene *scene, const toon_framing *framing);

#endif
