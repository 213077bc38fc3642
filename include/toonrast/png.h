/** Writing pictures as PNG, and loops as animated PNG. */
#ifndef TOONRAST_PNG_H
#define TOONRAST_PNG_H

#include <toonrast/output.h>
#include <toonrast/texture.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Zero-initialise, then set what you need; NULL stands for all the defaults. */
typedef struct toon_png_desc {
    int compression;          /**< 1, the fastest, to 12, the smallest. Default: 2. */
    int thread_count;         /**< The caller's included, 1 to TOON_MAX_THREADS. Default: one per
                                   core. It changes speed, never the bytes. */
    toon_allocator allocator; /**< Default: malloc(). The compressor's own tables always come from
                                   malloc(). */
} toon_png_desc;

/** Writes `image` to `path`, which is as in toon_output_desc: a failure leaves an existing file
 *  untouched. */
toon_status toon_png_save(const char *path, const toon_image *image, const toon_png_desc *desc,
                          toon_error *err);

/** Writes `image` to `output`, and leaves the commit to the caller. */
toon_status toon_png_write(toon_output *output, const toon_image *image, const toon_png_desc *desc,
                           toon_error *err);

/** Zero-initialise, then set what you need. */
typedef struct toon_apng_desc {
    int width, height; /**< Pixels, 1 to TOON_MAX_SIZE. Required. */
    int frame_count;   /**< At least 1. Required. */
    double fps;        /**< Frames per second, 0.001 to 1000. Default: 30. */
    toon_png_desc png; /**< How the frames are compressed. */
} toon_apng_desc;

/** An animated PNG that loops for ever, written as its frames come; it holds only a few. */
typedef struct toon_apng toon_apng;

/** Starts an animation on `output`, which must outlive it; release it with toon_apng_destroy(). On
 *  failure *out is NULL. */
toon_status toon_apng_create(toon_output *output, const toon_apng_desc *desc, toon_apng **out,
                             toon_error *err);

/** Adds the next frame, which has the animation's size; no pointer to it is kept. The last one
 *  completes the file, and the caller then commits the output. */
toon_status toon_apng_add(toon_apng *apng, const toon_image *frame, toon_error *err);

/** Releases an animation, complete or not. NULL is ignored. */
void toon_apng_destroy(toon_apng *apng);

#ifdef __cplusplus
}
#endif

#endif
