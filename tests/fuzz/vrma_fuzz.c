/* The input is a .vrma file, which plays on one of the seeds for avatars. */
#include "fuzz/harness.h"
#include "fuzz/json_mutator.h"

#include <stdlib.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return fuzz_mutate_json(data, size, room, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static toon_model *avatar;
    if (!avatar && toon_model_load(TOON_SOURCE_DIR "/tests/fuzz/seeds/vrm/vrm1-rig.gltf", NULL,
                                   &avatar, NULL) != TOON_OK) {
        abort();
    }
    fuzz_input input = {data, size};
    const toon_load_desc desc = fuzz_load_desc(&input);
    toon_motion *motion = NULL;
    toon_error err;
    if (fuzz_succeeded(toon_motion_load_memory(data, fuzz_first_size(&input), "motion.vrma", &desc,
                                               &motion, &err),
                       &err)) {
        fuzz_draw_model(avatar, motion);
    }
    toon_motion_destroy(motion);
    return 0;
}
