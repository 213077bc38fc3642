/** Where written bytes go: a file that is replaced whole or not at all, a stream or a callback. */
#ifndef TOONRAST_OUTPUT_H
#define TOONRAST_OUTPUT_H

#include <toonrast/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Zero-initialise, then set either `path` or `write`. */
typedef struct toon_output_desc {
    /** A file, which is left as it was until toon_output_commit(). A pipe, a device or "-", which
     *  is standard output, gets the bytes as they come. */
    const char *path;
    /** Takes the next bytes, on the calling thread, and returns false if it cannot. */
    bool (*write)(void *user, const void *data, size_t size);
    void *user;               /**< Passed to `write`. */
    toon_allocator allocator; /**< Default: malloc(). */
} toon_output_desc;

/** Bytes on their way out. One thread uses an output at a time. */
typedef struct toon_output toon_output;

/** Opens an output; release it with toon_output_destroy(). On failure *out is NULL. */
toon_status toon_output_create(const toon_output_desc *desc, toon_output **out, toon_error *err);

/** Appends bytes. A full disk or a closed pipe is TOON_ERROR_FILE, and raises no signal. After one
 *  failure every write and the commit fail too. */
toon_status toon_output_write(toon_output *output, const void *data, size_t size, toon_error *err);

/** Ends the writing and gives back the file descriptor, but leaves the old file as it is: for when
 *  many outputs wait to be committed together. */
toon_status toon_output_close(toon_output *output, toon_error *err);

/** Closes the output if need be, and puts the file in place. */
toon_status toon_output_commit(toon_output *output, toon_error *err);

/** Releases an output, and drops what a file was given unless it was committed. NULL is ignored. */
void toon_output_destroy(toon_output *output);

#ifdef __cplusplus
}
#endif

#endif
