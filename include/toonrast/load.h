/** Loading models, motions, textures and images. Every call is safe on a stranger's file, and none
 *  uses the network; docs/limits.md has the details. */
#ifndef TOONRAST_LOAD_H
#define TOONRAST_LOAD_H

#include <toonrast/model.h>
#include <toonrast/output.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most that one load takes on, over all the files that it reads. Past a limit it fails with
 *  TOON_ERROR_LIMIT. Zero selects the default. */
typedef struct toon_limits {
    size_t file_bytes;   /**< In any one file. Default: 1 GiB. */
    size_t json_bytes;   /**< In any one JSON document, whose parsed form takes up to 80 times as
                              much from malloc(), beyond `memory_bytes`. Data URIs count
                              against `memory_bytes` instead. Default: 16 MiB. */
    size_t image_pixels; /**< In any one image. Default: 2^28, which is 16384 x 16384. */
    size_t vertices;     /**< In all meshes. Default: 2^25. */
    size_t triangles;    /**< In all draws, so a mesh counts each time it is used. Default: 2^27. */
    size_t nodes;        /**< In all models. Default: 2^20. */
    size_t draws;        /**< Uses of a mesh with a material, instances included. Default: 2^18. */
    size_t nesting;      /**< Levels of JSON, and of nodes within nodes. Default: 512. */
    size_t memory_bytes; /**< Held at once from the allocator. Textures shrink to fit, with a
                              warning. Default: 1.5 GiB. */
} toon_limits;

/** Files from the application, such as those in an archive, in place of the file system. Both
 *  functions are called on the thread that loads. */
typedef struct toon_file_source {
    /** Gives the content of `path`, or returns false if there is none. The path has forward slashes
     *  and no "." or inner ".."; other spellings of a missing file may be asked for. */
    bool (*open)(void *user, const char *path, const void **data, size_t *size);
    /** Takes back what `open` gave, before the load returns. May be NULL. */
    void (*close)(void *user, const void *data, size_t size);
    void *user; /**< Passed to both. */
} toon_file_source;

/** Where a load reports what it skipped or could not find. */
typedef struct toon_warnings {
    /** Gets one line that is safe to print. It is called on the thread that loads. */
    void (*report)(void *user, const char *message);
    void *user; /**< Passed to `report`. */
} toon_warnings;

/** Where a load lists the files that it depends on, as a build system or a file watcher needs. */
typedef struct toon_reads {
    /** Gets the path of each file that was read, the first included, perhaps more than once. It is
     *  called on the thread that loads. */
    void (*report)(void *user, const char *path);
    void *user; /**< Passed to `report`. */
} toon_reads;

/** Turns FBX, COLLADA, STL, PLY, BVH and Draco into plain glTF, as `assimp export IN OUT.glb` does.
 *  The library starts no process itself; docs/other-formats.md shows a converter that does. */
typedef struct toon_converter {
    /** Writes the GLB form of `data` to `glb`, with its textures named as they were, or else fills
     *  in `err`. `extension` says what the data is: ".fbx", ".dae", ".stl", ".ply", ".bvh", or
     *  ".glb" with Draco meshes. It runs on the thread that loads, and never with `confine`. */
    toon_status (*convert)(void *user, const char *extension, const void *data, size_t size,
                           toon_output *glb, toon_error *err);
    void *user; /**< Passed to `convert`. */
} toon_converter;

/** The colour space that a model will be drawn in, which decides how its colour maps shrink. */
typedef enum toon_load_color_space {
    TOON_LOAD_COLOR_BY_FORMAT, /**< Gamma for OBJ, and else linear. */
    TOON_LOAD_COLOR_GAMMA,     /**< TOON_COLOR_GAMMA. */
    TOON_LOAD_COLOR_LINEAR,    /**< TOON_COLOR_LINEAR. */
} toon_load_color_space;

/** Up to 32 MiB of textures that loads met more than once. A load that meets the same image again,
 *  as the models of a pack do, copies it from here. Any number of threads may share one. */
typedef struct toon_cache toon_cache;

/** Creates an empty cache. `allocator` may be NULL for malloc(). On failure *out is NULL. */
toon_status toon_cache_create(const toon_allocator *allocator, toon_cache **out, toon_error *err);

/** Releases a cache, on which nothing that was loaded depends. NULL is ignored. */
void toon_cache_destroy(toon_cache *cache);

/** Zero-initialise, then set what you need; NULL stands for all the defaults. No pointer to it, or
 *  to `confine`, is kept. */
typedef struct toon_load_desc {
    toon_limits limits;     /**< Default: far above real use. */
    const char *confine;    /**< A directory. A file outside it, by any path or link, counts
                                 as missing. `files` ignores it. Default: none. */
    toon_file_source files; /**< Default: the file system. */
    toon_warnings warnings; /**< Default: they are dropped. */
    toon_reads reads;       /**< Default: they are not listed. */
    bool strict;            /**< A warning, such as for a missing texture, fails the load. */
    toon_load_color_space color_space; /**< Default: by format. */
    int thread_count;         /**< The caller's included, 1 to TOON_MAX_THREADS. Default: one per
                                   core. It changes speed, never the result. */
    toon_cancel cancel;       /**< Default: none. */
    toon_allocator allocator; /**< For the load and its result. Default: malloc(). */
    toon_converter converter; /**< Default: none, so those formats are refused. */
    toon_cache *cache;        /**< It changes speed, never the result. Default: none. */
} toon_load_desc;

/** Loads an OBJ, glTF, GLB or VRM file, or one that desc->converter reads, told apart by content,
 *  with the files that it names. Release it with toon_model_destroy(). On failure *out is NULL. */
toon_status toon_model_load(const char *path, const toon_load_desc *desc, toon_model **out,
                            toon_error *err);

/** The same from memory, to which no pointer is kept. `path` says where the bytes would lie: it
 *  appears in messages, and files that the model names are sought beside it. If it is NULL, they
 *  come from desc->files or not at all. */
toon_status toon_model_load_memory(const void *data, size_t size, const char *path,
                                   const toon_load_desc *desc, toon_model **out, toon_error *err);

/** Loads a .vrma file, or a model's first clip in which something moves, which needs
 *  toon_motion_retarget(). Release it with toon_motion_destroy(). On failure *out is NULL. */
toon_status toon_motion_load(const char *path, const toon_load_desc *desc, toon_motion **out,
                             toon_error *err);

/** The same from memory; `path` is as for toon_model_load_memory(). */
toon_status toon_motion_load_memory(const void *data, size_t size, const char *path,
                                    const toon_load_desc *desc, toon_motion **out, toon_error *err);

/** Loads a PNG, JPEG, WebP, TGA or BMP file, told apart by content, as a texture with the given
 *  mips. Release it with toon_texture_destroy(). On failure *out is NULL. */
toon_status toon_texture_load(const char *path, toon_mips mips, const toon_load_desc *desc,
                              toon_texture **out, toon_error *err);

/** The same from memory, to which no pointer is kept. */
toon_status toon_texture_load_memory(const void *data, size_t size, toon_mips mips,
                                     const toon_load_desc *desc, toon_texture **out,
                                     toon_error *err);

/** Loads such a file as packed pixels; release them with toon_image_destroy(). On failure *out is
 *  NULL. */
toon_status toon_image_load(const char *path, const toon_load_desc *desc, toon_image **out,
                            toon_error *err);

/** The same from memory, to which no pointer is kept. */
toon_status toon_image_load_memory(const void *data, size_t size, const toon_load_desc *desc,
                                   toon_image **out, toon_error *err);

/** Releases an image that one of those two gave, with its pixels. NULL is ignored. */
void toon_image_destroy(toon_image *image);

#ifdef __cplusplus
}
#endif

#endif
