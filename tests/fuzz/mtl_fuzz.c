/* The input is the MTL file of a fixed model, and perhaps the images that it names. */
#include "fuzz/harness.h"

#include <stdlib.h>
#include <string.h>

static const char obj[] = "mtllib model.mtl\n"
                          "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 0 1\n"
                          "usemtl a\nf 1/1 2/2 3/3\n"
                          "usemtl b\nf 1/1 3/2 4/3\n"
                          "usemtl c\nf 1/1 4/2 2/3\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char heading[] = "\n--- model.mtl\n";
    uint8_t *files = malloc(sizeof heading - 1 + size);
    memcpy(files, heading, sizeof heading - 1);
    memcpy(files + sizeof heading - 1, data, size);
    fuzz_input input = {files, sizeof heading - 1 + size};
    const toon_load_desc desc = fuzz_load_desc(&input);
    toon_model *model = NULL;
    toon_error err;
    if (fuzz_succeeded(toon_model_load_memory(obj, strlen(obj), "model.obj", &desc, &model, &err),
                       &err)) {
        fuzz_draw_model(model, NULL);
    }
    toon_model_destroy(model);
    free(files);
    return 0;
}
