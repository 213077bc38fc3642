/* The input is a PNG, JPEG, TGA or BMP file. */
#include "base/memory.h"
#include "codecs/shrink.h"
#include "fuzz/harness.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

/* Without this, nearly every change to a PNG would stop at its checksum. */
static void mend_checksums(uint8_t *png, size_t size)
{
    for (size_t at = 8; at + 12 <= size;) {
        const size_t length = (size_t)png[at] << 24 | (size_t)png[at + 1] << 16 |
                              (size_t)png[at + 2] << 8 | png[at + 3];
        if (length > size - at - 12) {
            return;
        }
        const uint32_t sum = libdeflate_crc32(0, png + at + 4, length + 4);
        for (size_t i = 0; i < 4; i++) {
            png[at + 8 + length + i] = (uint8_t)(sum >> (24 - 8 * i));
        }
        at += length + 12;
    }
}

/* A load shrinks only images that are far too large to fuzz. */
static void shrink(const uint8_t *file, size_t size, const toon_load_desc *desc)
{
    toon_loader loader;
    if (toon_loader_begin(&loader, desc, NULL) != TOON_OK) {
        abort();
    }
    toon_encoded_image image;
    uint8_t *pixels = NULL;
    if (toon_image_probe(&loader.desc.limits, file, size, &image, NULL) == TOON_OK) {
        (void)toon_decode_shrunk(&loader, &image, (image.width + 1) / 2, (image.height + 2) / 3,
                                 true, &pixels, NULL);
    }
    toon_free(&loader.allocator, pixels);
    (void)toon_loader_end(&loader, TOON_OK, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *file = malloc(size);
    memcpy(file, data, size);
    if (size > 8 && file[0] == 0x89) {
        mend_checksums(file, size);
    }
    fuzz_input input = {file, size};
    const toon_load_desc desc = fuzz_load_desc(&input);
    toon_texture *texture = NULL;
    toon_error err;
    fuzz_succeeded(toon_texture_load_memory(file, size, TOON_MIPS_STORED, &desc, &texture, &err),
                   &err);
    toon_texture_destroy(texture);
    shrink(file, size, &desc);
    free(file);
    return 0;
}
