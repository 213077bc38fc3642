/* Decoding with the one private copy of stb_image. */
#ifndef TOON_CODECS_STB_H
#define TOON_CODECS_STB_H

#include "codecs/decoder.h"

toon_decode_fn toon_stb_decode;

/* stb_image takes a colour past the end of a short palette from uninitialised memory. So this
 * decodes a copy whose palette has `full_size` bytes, once `mend` has made its header agree. */
toon_status toon_stb_decode_padded(const toon_allocator *allocator, const toon_encoded_image *image,
                                   size_t full_size, void (*mend)(uint8_t *copy, size_t palette_at),
                                   uint8_t **out, toon_error *err);

#endif
