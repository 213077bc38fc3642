/* The state of one read, and its steps.
 *
 * The first failure sticks: later calls yield defaults and report nothing, so a step checks only
 * before it would use a missing result. The steps that plan come before those that decode, so a
 * file that asks for too much is refused before any of that work is done. */
#ifndef TOON_FORMATS_GLTF_READER_H
#define TOON_FORMATS_GLTF_READER_H

#include "io/file.h"
#include "io/json.h"
#include "model/model.h"

typedef struct toon_gltf_buffer {
    toon_bytes bytes; /* No data until it is first needed. */
    toon_file file;
} toon_gltf_buffer;

/* A mesh holds two UV sets: the file's first, and the one other that its material reads. */
typedef struct toon_gltf_uv_use {
    bool known;
    bool reads[2];
    size_t second_set;
} toon_gltf_uv_use;

/* Naming a place searches the whole document, so there is a limit to how often. */
enum {
    TOON_GLTF_MOST_WARNINGS = 16
};

typedef struct toon_gltf_field {
    const json_t *from;
    const char *key;
} toon_gltf_field;

struct toon_surface;

/* What a format that is built on glTF adds to it. */
typedef struct toon_gltf_layer {
    const char *extensions[8]; /* That a file may require. */
    void (*read_material)(struct toon_surface *s, const json_t *json, size_t index);
} toon_gltf_layer;

/* For what a converter wrote. Its vertex colours are sRGB, and it leaves normals to be made. */
extern const toon_gltf_layer toon_gltf_converted_layer;

typedef struct toon_gltf {
    toon_loader *loader;
    const toon_gltf_layer *layer;
    const char *path; /* For finding files; may be NULL. */
    toon_status status;
    toon_error *err; /* NULL once it is written. */
    toon_gltf_field warned[TOON_GLTF_MOST_WARNINGS];
    size_t warning_count;
    size_t expected_bytes;

    json_t *root;
    toon_bytes binary; /* A GLB's second chunk. */

    toon_model *model;
    toon_arena *keys;   /* Where an animation's times and values go. */
    toon_arena scratch; /* Holds these, which each have an element per entry in the file: */
    toon_gltf_buffer *buffers;
    toon_bytes *views; /* No data until it is first needed. */
    struct toon_accessor *accessors;
    struct toon_gltf_channel **channels; /* Per animation, once they are planned. */
    struct toon_gltf_mesh *meshes;
    struct toon_gltf_image *images;
    toon_gltf_uv_use *uv_uses; /* Per material, and a last one for the default. */
    bool *in_scene;            /* Per node. */
    size_t *next_users;        /* Per node: the next that draws the same mesh. */
    size_t *dials;             /* See pointers.c. */
    size_t wanted_textures;
    bool images_decoded;
} toon_gltf;

typedef void toon_gltf_step(toon_gltf *g);

/* Parses the file and starts an empty model. End it whether or not that fails. */
void toon_gltf_begin(toon_gltf *g, const toon_gltf_layer *layer, toon_loader *loader,
                     const toon_file *file, toon_error *err);

/* Takes the steps in turn, until one fails or the caller cancels. */
void toon_gltf_run(toon_gltf *g, toon_gltf_step *const *steps, size_t count);

/* Releases everything, g->model included, and returns the read's status. */
toon_status toon_gltf_end(toon_gltf *g);

/* Takes every step that makes a model, and ends the read. On failure *out is NULL. */
toon_status toon_gltf_read_model(toon_gltf *g, toon_model **out);

toon_transform toon_gltf_transform(toon_gltf *g, const json_t *node);

/* For an object that lacks its plain data: fails with advice if an extension holds it instead. */
void toon_gltf_refuse_compression(toon_gltf *g, const json_t *json);

/* The steps, in the order that they are taken. */
void toon_gltf_read_nodes(toon_gltf *g);
void toon_gltf_read_skins(toon_gltf *g);
void toon_gltf_read_cameras(toon_gltf *g);
void toon_gltf_unpack_draco(toon_gltf *g);
void toon_gltf_read_lights(toon_gltf *g);
void toon_gltf_plan_clips(toon_gltf *g);
void toon_gltf_plan_materials(toon_gltf *g);
void toon_gltf_plan_draws(toon_gltf *g);
void toon_gltf_decode_images(toon_gltf *g);
void toon_gltf_read_materials(toon_gltf *g);
void toon_gltf_read_clips(toon_gltf *g);
void toon_gltf_read_dials(toon_gltf *g);
void toon_gltf_build_meshes(toon_gltf *g);
void toon_gltf_finish_tree(toon_gltf *g);

/* Aims a track at the property that a channel's target points to. False if it is none that we show.
 */
bool toon_gltf_read_pointer(toon_gltf *g, const json_t *target, toon_track *track);

/* Says whether a clip changes a material's emission. */
bool toon_gltf_animates_glow(const toon_gltf *g, size_t material);

/* Aims a track at a node's translation, rotation, scale or weights. False for any other path. */
bool toon_gltf_aim_at_node(toon_track *track, size_t node, const char *path);

/* Reads a planned channel, whose keys go to g->keys. False if it fails, or moves nothing that we
 * know. */
bool toon_gltf_read_track(toon_gltf *g, size_t clip, size_t channel, toon_track *out);

#endif
