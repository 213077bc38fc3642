/* The one way out: a list of frames goes through the filters to an encoder, and on to files. */
#ifndef TOON_CODECS_SAVER_H
#define TOON_CODECS_SAVER_H

#include "codecs/encoder.h"
#include "io/output_set.h"

#include <toonrast/saver.h>

struct toon_saver {
    toon_saver_desc desc;
    const toon_encoder *encoder;
    toon_output_set files;
    char path[]; /* Empty if there was none. */
};

/* Writes frames under `path`: the saver's own, or one that is made from it. */
toon_status toon_save_frames(toon_saver *saver, const char *path, toon_frames frames,
                             toon_progress progress, toon_error *err);

/* numbered_save.c: writes each frame to a file of its own. */
toon_status toon_save_numbered(toon_saver *saver, const char *path, const toon_frames *frames,
                               toon_error *err);

/* Marks the message in `err` as being about a path that does not suit. */
toon_status toon_blame_path(toon_error *err, const char *path);

/* Commits if `status` is TOON_OK, and destroys the saver either way. */
toon_status toon_saver_finish(toon_saver *saver, toon_status status, toon_error *err);

#endif
