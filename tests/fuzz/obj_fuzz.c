/* The input is an OBJ file, and perhaps the MTL files that it names. */
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input = {data, size};
    const toon_load_desc desc = fuzz_load_desc(&input);
    toon_model *model = NULL;
    toon_error err;
    if (fuzz_succeeded(
            toon_model_load_memory(data, fuzz_first_size(&input), "model.obj", &desc, &model, &err),
            &err)) {
        fuzz_draw_model(model, NULL);
    }
    toon_model_destroy(model);
    return 0;
}
