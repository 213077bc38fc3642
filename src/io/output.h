/* What a saver needs of files and outputs, beyond the public calls. */
#ifndef TOON_IO_OUTPUT_H
#define TOON_IO_OUTPUT_H

#include <toonrast/output.h>

/* Two numbers, and a name of 255 characters. */
enum {
    TOON_FILE_ID_SIZE = 800
};

/* Writes a text that is the same for every name of one file, even if that is yet to be made.
 * Returns false for a device, which takes any number of writers, and for a missing folder. */
bool toon_identify_file(const char *path, char id[TOON_FILE_ID_SIZE]);

/* Fails as toon_output_create() would, but leaves nothing open. */
toon_status toon_check_writable(const toon_output_desc *desc, toon_error *err);

/* Commits them all, or leaves every file as it was. */
toon_status toon_output_commit_all(toon_output *const *outputs, size_t count, toon_error *err);

#endif
