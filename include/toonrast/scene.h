/** Scenes: posed models, a camera and lights, ready to draw. docs/scene-file.md lists the keys. */
#ifndef TOONRAST_SCENE_H
#define TOONRAST_SCENE_H

#include <toonrast/framing.h>
#include <toonrast/load.h>
#include <toonrast/model.h>
#include <toonrast/output.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A scene key and its value, both as text, laid over the file before it is read.
 *
 *  `key` is a path such as "size", "camera.yaw" or "lights.0.color". One that starts with a key of
 *  an object ("material.base_map", "hide", "animation.clip", "expressions.happy") goes to every
 *  object. `value` is read as the key needs: "0.5", "true", "512x256", "1,2,3", "#ff8800",
 *  "step:0.7", a name, or a path from the working folder. Each "hide" adds one node. */
typedef struct toon_setting {
    const char *key, *value;
} toon_setting;

/** Zero-initialise, then set what you need; NULL stands for all the defaults. */
typedef struct toon_scene_desc {
    toon_load_desc load;          /**< How the scene and every file that it names are read. */
    const toon_setting *settings; /**< Applied in order. Default: none. */
    size_t setting_count;         /**< Default: 0. */
} toon_scene_desc;

/** A frame, a size and objects, with the models and textures that they use. One thread uses a
 *  scene at a time. */
typedef struct toon_scene toon_scene;

/** One model in one place. The scene owns all that it points to. */
typedef struct toon_object {
    const toon_model *model; /**< Shared by the objects that name the same file. */
    toon_pose *pose;         /**< The object's own. */
    toon_mat4 transform;     /**< From the model to the world. With a `parent`, it is derived. */
} toon_object;

/** Loads a scene file, or a bare model, which is framed, lit and given the cel style. A file with
 *  a model's extension, such as .glb, is never read as a scene. `desc` may be NULL. Safe on
 *  untrusted files. On failure *out is NULL. */
toon_status toon_scene_load(const char *path, const toon_scene_desc *desc, toon_scene **out,
                            toon_error *err);

/** Loads a scene from its JSON text. `path` says where the text would lie: it appears in messages,
 *  and the files that the scene names are sought from there. If it is NULL, they come from
 *  desc->load.files or not at all. */
toon_status toon_scene_load_memory(const void *json, size_t size, const char *path,
                                   const toon_scene_desc *desc, toon_scene **out, toon_error *err);

/** Writes a scene file that gives the same picture as the scene did when it was loaded: the
 *  settings are in it, the style is spelled out, and paths start from the new file. Call it before
 *  changing the scene or the working folder. On failure a file already there is untouched. */
toon_status toon_scene_save(const toon_scene *scene, const char *path, toon_error *err);

/** The same, to an output that the caller commits, so that it can appear together with others.
 *  `path` is where the file will lie, which its own paths start from. */
toon_status toon_scene_write(const toon_scene *scene, toon_output *output, const char *path,
                             toon_error *err);

/** Releases a scene that no unfinished frame uses. NULL is ignored. */
void toon_scene_destroy(toon_scene *scene);

/** Returns the width of the scene's picture in pixels. */
int toon_scene_width(const toon_scene *scene);

/** Returns the height of the scene's picture in pixels. */
int toon_scene_height(const toon_scene *scene);

/** Returns the scene's frame, with the camera fitted. Copy it to change it. */
const toon_frame *toon_scene_frame(const toon_scene *scene);

/** Returns the number of objects. */
size_t toon_scene_object_count(const toon_scene *scene);

/** Returns an object, whose pose and transform you may change, or NULL past the last. It is drawn
 *  with the id `index` + 1. */
toon_object *toon_scene_object(toon_scene *scene, size_t index);

/** Makes every object that has `clip` (a name, or an index as text) play it: at its start, or at
 *  the object's `animation.time` if that had no clip yet. If none has it, the error lists the clips
 *  that there are, and nothing changes. The clips of an object's motion files come before its own,
 *  and a file's name stands for its first. With NULL, each object that plays nothing starts its
 *  first clip in which something moves. */
toon_status toon_scene_play(toon_scene *scene, const char *clip, toon_error *err);

/** Returns the seconds that the longest clip being played lasts, from its first key, or 0. */
float toon_scene_duration(const toon_scene *scene);

/** Poses every object at `seconds` after its own `animation.time`. Past the end of its clip, an
 *  object starts again if `loop`, or else stays. The camera does not move. Allocates nothing.
 *  Springs carry on from the last call while time rises, but a new transform replays them. So for
 *  an object that you move, leave `springs` off and call toon_pose_step_springs(). */
void toon_scene_set_time(toon_scene *scene, float seconds, bool loop);

/** Fills in `desc` for framing the scene again as it was at loading. Returns false if the scene
 *  places its camera itself; `desc` then looks the same way as that camera. */
bool toon_scene_describe_framing(const toon_scene *scene, toon_framing_desc *desc);

/** Calls toon_framing_add_pose() on each object as it stands, and makes room for the shadow on
 *  the ground. It is enough for one to have the crop's bone. */
toon_status toon_framing_add_scene(toon_framing *framing, const toon_scene *scene,
                                   const float *turns, size_t turn_count, toon_error *err);

/** Adds the objects to a frame that has been begun; the scene must last until it ends. On failure
 *  the frame keeps the parts added so far. */
toon_status toon_scene_draw(const toon_scene *scene, toon_renderer *renderer, toon_error *err);

/** Draws a whole frame into `target`. `frame` may be NULL for the scene's own. A repeated frame
 *  allocates nothing. */
toon_status toon_scene_render(const toon_scene *scene, toon_renderer *renderer,
                              const toon_frame *frame, const toon_target *target, toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
