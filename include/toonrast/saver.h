/** Saving a run's files, so that all of them appear or none does. */
#ifndef TOONRAST_SAVER_H
#define TOONRAST_SAVER_H

#include <toonrast/batch.h>
#include <toonrast/load.h>
#include <toonrast/sheet.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Zero-initialise, then set what you need. */
typedef struct toon_saver_desc {
    /** Where the picture goes, as in toon_output_desc. Its extension, .png, .apng, .gif, .webp or
     *  .jpg, chooses the format; with none it is PNG. Default: there is no picture, only other
     *  files. */
    const char *path;
    toon_png_desc png;        /**< How it is compressed. */
    toon_allocator allocator; /**< Default: malloc(). */
    /** The turn in a batch that it serves. It then also refuses a file that another job writes, or
     *  has read. Default: none. */
    const toon_batch_job *job;
} toon_saver_desc;

/** One still, animation or sheet, and any other files, waiting to be put in place. A file that is
 *  one of the others or an input, by any name, is TOON_ERROR_FILE. After a failure, only destroy
 *  it. One thread uses it at a time. */
typedef struct toon_saver toon_saver;

/** Creates a saver, and checks that its path can be written. A path that does not suit, here or in
 *  the calls below, is TOON_ERROR_ARGUMENT with the key "path". On failure *out is NULL. */
toon_status toon_saver_create(const toon_saver_desc *desc, toon_saver **out, toon_error *err);

/** Releases a saver, and drops its files unless they were committed. NULL is ignored. */
void toon_saver_destroy(toon_saver *saver);

/** Returns the callback by which a load tells the saver of the inputs. Load before adding. */
toon_reads toon_saver_reads(toon_saver *saver);

/** Adds a still. */
toon_status toon_saver_add_image(toon_saver *saver, const toon_image *image, toon_error *err);

/** Adds a still in the colours and at the scale that `art` asks for, such as the `pixel_art` of the
 *  frame that drew it. With `colors` or a `palette`, a PNG is indexed. */
toon_status toon_saver_add_pixel_art(toon_saver *saver, const toon_image *image,
                                     const toon_pixel_art *art, toon_error *err);

/** Adds a .hex, .gpl or .png file for the palette of the picture that is added next. That fails
 *  unless it is a GIF, or has `colors` or a `palette`. */
toon_status toon_saver_add_palette(toon_saver *saver, const char *path, toon_error *err);

/** Draws and adds the frames from `first` to before `end`, as toon_animation_save() describes. An
 *  `end` of 0 is the run's. */
toon_status toon_saver_add_animation(toon_saver *saver, toon_animation *animation,
                                     toon_renderer *renderer, int first, int end,
                                     toon_progress progress, toon_error *err);

/** Adds the files that toon_sheet_save() describes. */
toon_status toon_saver_add_sheet(toon_saver *saver, const toon_sheet *sheet, toon_error *err);

/** Opens another file, for you to write. The saver commits and destroys *out. */
toon_status toon_saver_add_file(toon_saver *saver, const char *path, toon_output **out,
                                toon_error *err);

/** Puts every file in place. If one cannot be, those before it are put back as they were. */
toon_status toon_saver_commit(toon_saver *saver, toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
