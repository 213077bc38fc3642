/* Why an object would leave its picture blank. */
#ifndef TOON_SCENE_BLANK_H
#define TOON_SCENE_BLANK_H

#include <toonrast/scene.h>

/* Each is nearer to showing than the one before. */
typedef enum toon_blank {
    TOON_BLANK_EMPTY,
    TOON_BLANK_ONLY_CLIPS,
    TOON_BLANK_HIDDEN,
    TOON_BLANK_NO_AREA,
    TOON_BLANK_CLEAR,
    TOON_BLANK_CULLED,
    TOON_NOT_BLANK,
} toon_blank;

toon_status toon_find_blank(const toon_object *object, const toon_camera *camera, toon_blank *out,
                            toon_error *err);

#endif
