/* From a camera to a view and a grid. */
#ifndef TOON_RENDER_CAMERA_H
#define TOON_RENDER_CAMERA_H

#include "render/kernels.h"

/* The shot of a valid camera on a grid of that size, with one sample and no outputs yet. */
toon_shot toon_shot_from_camera(const toon_camera *camera, int width, int height);

#endif
