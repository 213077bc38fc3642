/* The files of one run, of which none may be another, nor an input. */
#ifndef TOON_CODECS_SAVER_H
#define TOON_CODECS_SAVER_H

#include "codecs/encoder.h"
#include "codecs/palette_file.h"
#include "io/shelf.h"

#include <toonrast/saver.h>

struct toon_saver {
    toon_saver_desc desc;
    const toon_encoder *encoder;
    toon_shelf *shelf; /* Where the files go; NULL for the disk. */
    toon_output **outputs;
    size_t output_count;
    toon_output *palette_file; /* One of those, while it waits for its colours. */
    toon_palette_form palette_form;
    struct json_t *taken; /* A hash table, from each file's id to whether it is an input. */
    bool out_of_memory;   /* So `taken` lacks one. */
    char path[];          /* Empty if there was none. */
};

/* Creates a saver whose files are added to `shelf` as they are written, unless that is NULL. */
toon_status toon_saver_create_on(toon_shelf *shelf, const toon_saver_desc *desc, toon_saver **out,
                                 toon_error *err);

/* frames_save.c: writes frames under `path`: the saver's own, or one that is made from it. */
toon_status toon_save_frames(toon_saver *saver, const char *path, toon_frames frames,
                             toon_progress progress, toon_error *err);

/* The same, in the palette and at the scale that `art` asks for. */
toon_status toon_save_art(toon_saver *saver, const char *path, toon_frames frames,
                          toon_pixel_art art, toon_progress progress, toon_error *err);

/* Fails if `path` leads to an input, or to one of the outputs. */
toon_status toon_saver_check_file(const toon_saver *saver, const char *path, toon_error *err);

/* Marks the message in `err` as being about a path that does not suit. */
toon_status toon_blame_path(toon_error *err, const char *path);

/* Commits if `status` is TOON_OK, and destroys the saver either way. */
toon_status toon_saver_finish(toon_saver *saver, toon_status status, toon_error *err);

#endif
