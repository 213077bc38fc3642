/* The input is what a converter gives back for the file "source" that follows it. */
#include "fuzz/harness.h"
#include "fuzz/json_mutator.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return fuzz_mutate_json(data, size, room, seed);
}

static toon_status reply(void *user, const char *extension, const void *data, size_t size,
                         toon_output *glb, toon_error *err)
{
    (void)extension, (void)data, (void)size;
    const fuzz_input *input = user;
    return toon_output_write(glb, input->data, fuzz_first_size(input), err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input = {data, size};
    toon_load_desc desc = fuzz_load_desc(&input);
    desc.converter = (toon_converter){reply, &input};
    toon_model *model = NULL;
    toon_error err;
    if (fuzz_succeeded(toon_model_load("source", &desc, &model, &err), &err)) {
        fuzz_draw_model(model, NULL);
    }
    toon_model_destroy(model);
    return 0;
}
