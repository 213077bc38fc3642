/* Where a file's bytes come from. */
#ifndef TOON_FORMATS_GLTF_BUFFERS_H
#define TOON_FORMATS_GLTF_BUFFERS_H

#include "formats/gltf/reader.h"

/* A URI holds the bytes themselves, or names a file. Neither is set if it is missing or wrong. */
typedef struct toon_uri {
    toon_bytes bytes;
    const char *file;
} toon_uri;

/* Reads the `uri` of a buffer or an image into scratch memory. */
toon_uri toon_gltf_uri(toon_gltf *g, const json_t *from);

/* Returns the bytes of a buffer view, loading its buffer at need; no data if the read has failed.
 */
toon_bytes toon_gltf_view(toon_gltf *g, size_t index);

/* Its two halves: the stretch of a buffer that an object names, and a view's bytes, decompressed.
 */
toon_bytes toon_gltf_slice(toon_gltf *g, const json_t *view);
toon_bytes toon_gltf_unpack_view(toon_gltf *g, const json_t *view);

#endif
