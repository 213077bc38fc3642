/* The input is a PNG, JPEG, TGA or BMP file. */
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
    free(file);
    return 0;
}
