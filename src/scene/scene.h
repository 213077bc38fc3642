/* A scene as its reader leaves it. It keeps what a file said as well as what came of it, so that it
 * can be written again. */
#ifndef TOON_SCENE_SCENE_H
#define TOON_SCENE_SCENE_H

#include "base/arena.h"
#include "model/motion.h"
#include "scene/ground.h"
#include "scene/life.h"
#include "scene/style.h"

#include <toonrast/scene.h>

/* Something that the scene owns and its objects share. One of the three pointers is set. */
typedef struct toon_asset {
    toon_model *model;
    toon_motion *motion;
    toon_texture *texture;
    const char *path;    /* NULL for a ramp made from stops. */
    toon_ramp_desc ramp; /* Those stops. */
    bool borrowed;       /* It belongs to a toon_stock after all. */
} toon_asset;

void toon_asset_destroy(const toon_asset *asset);

/* Returns the model of a model or a motion, or NULL if it has none. */
static inline toon_model *toon_asset_rig(const toon_asset *asset)
{
    return asset->motion ? asset->motion->file : asset->model;
}

/* Which keys of a material the scene never gave, and so change with those that it does. */
typedef struct toon_derived_keys {
    bool sss_map, sss_color; /* They follow the base's. */
    toon_rgb tint;           /* sss_color / base_color */
    bool base_color;         /* It is a style's, which a base map replaces. */
    bool outline_units;      /* A width makes them pixels. */
} toon_derived_keys;

/* A file whose clips an object can play. */
typedef struct toon_motion_file {
    const toon_motion *motion;
    const char *path, *name; /* The name has no folder and no extension. */
} toon_motion_file;

/* What an object hangs from. */
typedef struct toon_parent {
    bool given;
    int object;
    const char *name; /* Of the node; NULL for the object's origin. */
    size_t node;
    int depth; /* How many objects it is below; 0 if it stands free. */
} toon_parent;

typedef struct toon_scene_entry {
    toon_object object;
    toon_vec3 translation, rotation, scale;
    toon_parent parent;
    toon_playback playback;
    toon_motion_file *files;
    size_t file_count;
    toon_life life;
    toon_footing footing;
    bool *picked;               /* NULL, or for each node whether `only` names it. */
    toon_derived_keys *derived; /* One per material. */
} toon_scene_entry;

/* How the camera is found: it is a model's, or has an eye, or else frames the objects. */
typedef struct toon_camera_rule {
    const char *model_camera;
    toon_camera lens;
    bool has_eye, has_target;
    float yaw, pitch; /* NAN for the one from which a bare model looks best. */
    bool orthographic;
    toon_crop crop;
    float margin, zoom;
} toon_camera_rule;

typedef struct toon_model_lights {
    bool wanted;
    bool cones, too_many; /* What was lost in taking them. */
} toon_model_lights;

typedef enum toon_up_axis {
    TOON_UP_Y,
    TOON_UP_Z,
} toon_up_axis;

struct toon_scene {
    toon_allocator allocator;
    toon_arena arena; /* Strings, stops and derived keys. */
    int size[2];
    toon_style style;
    toon_mtoon_use mtoon;
    toon_up_axis up_axis;
    bool repair, fit_hidden;
    toon_camera_rule camera;
    toon_frame frame;
    toon_model_lights model_lights;
    toon_ground ground;
    toon_scene_entry *entries;
    size_t entry_count;
    toon_asset *assets;
    size_t asset_count;
    toon_motion **fitted; /* Clips that have been retargeted. */
    size_t fitted_count;
    toon_bone_alias *aliases;
    size_t alias_count;
    int deepest_parent;
    bool has_picked;
};

/* Creates a scene with every key at its default. On failure *out is NULL. */
toon_status toon_scene_create(const toon_allocator *allocator, toon_scene **out, toon_error *err);

/* Takes what the asset points to, and destroys it on failure. Its path is copied. */
toon_status toon_scene_add_asset(toon_scene *scene, const toon_asset *asset, toon_error *err);

/* Appends an object at rest at the origin, in the scene's style. */
toon_status toon_scene_add_object(toon_scene *scene, const toon_model *model, toon_error *err);

#endif
