/* The input is a .hex or .gpl file. What is read must come back the same from each written form. */
#include "codecs/palette_file.h"
#include "fuzz/harness.h"

#include <stdlib.h>

typedef struct written {
    uint8_t bytes[1 << 14];
    size_t size;
} written;

static bool append(void *user, const void *data, size_t size)
{
    written *file = user;
    memcpy(file->bytes + file->size, data, size);
    file->size += size;
    return true;
}

static bool read_as(const char *name, const uint8_t *data, size_t size, toon_palette *out)
{
    toon_loader loader;
    toon_error err;
    if (toon_loader_begin(&loader, NULL, NULL) != TOON_OK) {
        abort();
    }
    const toon_file file = {.data = data, .size = size, .path = name};
    const toon_status status = toon_read_palette(&loader, &file, out, &err);
    return fuzz_succeeded(toon_loader_end(&loader, status, &err), &err);
}

static void write_and_read(const toon_palette *palette, const char *name)
{
    written file = {.size = 0};
    toon_palette again;
    toon_palette_form form;
    toon_output *output = NULL;
    if (toon_choose_palette_form(name, &form, NULL) ||
        toon_output_create(&(toon_output_desc){.write = append, .user = &file}, &output, NULL) ||
        toon_write_palette(palette, form, &(toon_png_desc){.thread_count = 1}, output, NULL) ||
        !read_as(name, file.bytes, file.size, &again) || again.count != palette->count ||
        memcmp(again.colors, palette->colors, sizeof again.colors) != 0) {
        abort();
    }
    toon_output_destroy(output);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    toon_palette palette;
    if (read_as("in.hex", data, size, &palette)) {
        write_and_read(&palette, "out.hex");
        write_and_read(&palette, "out.gpl");
        write_and_read(&palette, "out.png");
    }
    return 0;
}
