/* A scene as its reader leaves it. It keeps what a file said as well as what came of it, so that it
 * can be written again. */
#ifndef TOON_SCENE_SCENE_H
#define TOON_SCENE_SCENE_H

#include "base/arena.h"

#include <toonrast/scene.h>
#include <toonrast/style.h>

/* Something that the scene owns and its objects share. One of the three pointers is set. */
typedef struct toon_asset {
    toon_model *model;
    toon_motion *motion;
    toon_texture *texture;
    const char *path;    /* NULL for a ramp made from stops. */
    toon_ramp_desc ramp; /* Those stops. */
} toon_asset;

/* Which parts of a material the scene never gave, and so change with those that it does. */
typedef struct toon_material_link {
    bool map, color; /* Of the shadow, which follows the base. */
    toon_rgb tint;   /* sss_color / base_color */
    bool clay;       /* The base colour is a style's, which a base map replaces. */
    bool units;      /* The outline's are not the scene's, so a width makes them pixels. */
} toon_material_link;

typedef struct toon_scene_entry {
    toon_object object;
    toon_vec3 translation, rotation, scale;
    toon_playback playback;
    toon_material_link *links; /* One per material. */
} toon_scene_entry;

/* How the camera is found: it is a model's, or has an eye, or else frames the objects. */
typedef struct toon_camera_rule {
    const char *model_camera;
    toon_camera lens;
    bool has_eye, has_target;
    float yaw, pitch; /* NAN for the one from which a bare model looks best. */
    bool orthographic;
    toon_crop crop;
    float margin;
} toon_camera_rule;

struct toon_scene {
    toon_allocator allocator;
    toon_arena arena; /* Strings, stops and links. */
    int size[2];
    toon_style style;
    toon_camera_rule camera;
    toon_frame frame;
    toon_scene_entry *entries;
    size_t entry_count;
    toon_asset *assets;
    size_t asset_count;
};

/* Creates a scene with every key at its default. On failure *out is NULL. */
toon_status toon_scene_create(const toon_allocator *allocator, toon_scene **out, toon_error *err);

/* Takes what the asset points to, and destroys it on failure. Its path is copied. */
toon_status toon_scene_add_asset(toon_scene *scene, const toon_asset *asset, toon_error *err);

/* Appends an object at rest at the origin, in the scene's style. */
toon_status toon_scene_add_object(toon_scene *scene, const toon_model *model, toon_error *err);

/* Poses the objects, places the camera, and checks that the scene can be drawn. */
toon_status toon_scene_finish(toon_scene *scene, const toon_cancel *cancel, toon_error *err);

/* Sets frame.camera by the scene's rule, once the objects are posed. */
toon_status toon_scene_place_camera(toon_scene *scene, const toon_cancel *cancel, toon_error *err);

/* Sets it to where the first object with a camera named camera.model_camera has that now. */
toon_status toon_scene_use_model_camera(toon_scene *scene, toon_error *err);

/* Returns a framing's camera, with what the scene says of the lens laid over it. */
toon_camera toon_scene_fitted_camera(const toon_scene *scene, const toon_framing *framing);

#endif
