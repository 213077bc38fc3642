/** The renderer. A frame is toon_renderer_begin(), any number of draws, toon_renderer_end(). */
#ifndef TOONRAST_RENDERER_H
#define TOONRAST_RENDERER_H

#include <toonrast/frame.h>
#include <toonrast/material.h>
#include <toonrast/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The instruction sets that the kernels are built for. All give the same bytes. */
typedef enum toon_backend {
    TOON_BACKEND_AUTO,   /**< The fastest that this CPU has. */
    TOON_BACKEND_SCALAR, /**< Plain C. */
    TOON_BACKEND_SSE,    /**< x86-64 with SSE4.1. */
    TOON_BACKEND_AVX2,   /**< x86-64 with AVX2. */
    TOON_BACKEND_AVX512, /**< x86-64 with AVX-512 F, BW, DQ and VL. */
    TOON_BACKEND_NEON,   /**< AArch64. */
    TOON_BACKEND_WASM,   /**< WebAssembly with SIMD. */
} toon_backend;

/** Returns "auto", "scalar", "sse", "avx2", "avx512", "neon" or "wasm"; NULL past the last. */
const char *toon_backend_name(toon_backend backend);

/** Says whether this build can use `backend` on this CPU. */
bool toon_backend_available(toon_backend backend);

/** A share of a renderer's work. */
typedef void toon_task(void *context, int index);

/** An application's job system. Zero is none. */
typedef struct toon_jobs {
    /** Calls task(context, i) once for each i below `count`, on any threads and in any order, and
     *  returns when all have returned. They need not run at once. It is called a few times a
     *  frame, on the thread that is using the renderer, and never from a task. */
    void (*run)(void *user, toon_task *task, void *context, int count);
    void *user; /**< Passed to `run`. */
} toon_jobs;

/** Zero-initialise, then set what you need; NULL stands for all the defaults. These change speed,
 *  never the picture. */
typedef struct toon_renderer_desc {
    int thread_count;         /**< The caller's included, 1 to TOON_MAX_THREADS. Default: one per
                                   core. A build without threads always uses 1. */
    toon_backend backend;     /**< Default: the fastest. */
    toon_allocator allocator; /**< Default: malloc(). */
    toon_jobs jobs;           /**< Runs the work, as up to `thread_count` tasks at a time, in any
                                   build; the renderer then starts no thread. Default: none. */
} toon_renderer_desc;

/** Threads and working memory, kept from frame to frame so that a repeated frame allocates nothing.
 *  One thread uses a renderer at a time; separate renderers may share meshes and textures. */
typedef struct toon_renderer toon_renderer;

/** Creates a renderer; `desc` may be NULL for the defaults. On failure *out is NULL. */
toon_status toon_renderer_create(const toon_renderer_desc *desc, toon_renderer **out,
                                 toon_error *err);

/** Stops a renderer's threads and releases it. NULL is ignored. */
void toon_renderer_destroy(toon_renderer *renderer);

/** Returns the back end in use, never TOON_BACKEND_AUTO. */
toon_backend toon_renderer_backend(const toon_renderer *renderer);

/** Returns the number of threads in use, the caller's included. */
int toon_renderer_thread_count(const toon_renderer *renderer);

/** One mesh in one place. Zero-initialise, then set what you need. */
typedef struct toon_draw {
    const toon_mesh *mesh;         /**< Required. */
    const toon_material *material; /**< Default: toon_material_default(). */
    toon_mat4 transform;           /**< From the mesh to the world; affine. A mirror keeps the front
                                        faces in front. Default, all zero: the identity. */
    uint32_t id;                   /**< For toon_target.ids and for lines. Default: the draw's
                                        number in the frame, from 1. */
    const toon_mat4 *joints;       /**< Applied to a skinned mesh after its morphs and before
                                        `transform`. Default: none, the mesh as it was made. */
    size_t joint_count;            /**< More than any joint index in the mesh. */
    const float *morph_weights;    /**< One per morph target of the mesh. Default: all 0. */
    float time;                    /**< Seconds, for the material's UV animation. Default: 0. */
    bool holdout;                  /**< It hides what is behind it and casts shadows, but leaves its
                                        pixels clear and its normals zero. Default: false. */
} toon_draw;

/** Starts a frame, dropping any unfinished one. Both structs are copied; the target's buffers must
 *  last until toon_renderer_end(). A field out of range is TOON_ERROR_ARGUMENT. */
toon_status toon_renderer_begin(toon_renderer *renderer, const toon_frame *frame,
                                const toon_target *target, toon_error *err);

/** Adds a draw to the frame. The material, joints and weights are copied; the mesh and textures
 *  must last until toon_renderer_end(). A field out of range, or a control that reads what the mesh
 *  lacks, is TOON_ERROR_ARGUMENT. On failure the frame goes on without the draw. */
toon_status toon_renderer_draw(toon_renderer *renderer, const toon_draw *draw, toon_error *err);

/** Draws the frame into the target and returns when it is done. On failure the target may be partly
 *  written, and the renderer is ready for another frame. */
toon_status toon_renderer_end(toon_renderer *renderer, toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
