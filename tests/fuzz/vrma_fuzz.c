/* The input is a motion, which plays on one of the seeds for avatars. As a model, it also plays a
 * seed's clip. */
#include "fuzz/harness.h"
#include "fuzz/json_mutator.h"

#include <stdlib.h>

#define SEEDS TOON_SOURCE_DIR "/tests/fuzz/seeds/"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return fuzz_mutate_json(data, size, room, seed);
}

static void play(const toon_motion *motion, const toon_model *model)
{
    toon_motion *fitted = NULL;
    toon_error err;
    if (fuzz_succeeded(toon_motion_retarget(motion, model, &fitted, &err), &err)) {
        fuzz_draw_model(model, fitted);
    }
    toon_motion_destroy(fitted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static toon_model *avatar, *humanoid;
    if (!avatar && (toon_model_load(SEEDS "vrm/vrm1.vrm", NULL, &avatar, NULL) ||
                    toon_model_load(SEEDS "vrma/humanoid.gltf", NULL, &humanoid, NULL))) {
        abort();
    }
    fuzz_input input = {data, size};
    const toon_load_desc desc = fuzz_load_desc(&input);
    toon_motion *motion = NULL;
    toon_error err;
    if (fuzz_succeeded(toon_motion_load_memory(data, fuzz_first_size(&input), "motion.vrma", &desc,
                                               &motion, &err),
                       &err)) {
        play(motion, avatar);
        play(motion, humanoid);
    }
    toon_model *model = NULL;
    if (toon_model_load_memory(data, fuzz_first_size(&input), "model", &desc, &model, NULL) ==
        TOON_OK) {
        play(toon_model_clip(humanoid, 0), model);
    }
    toon_model_destroy(model);
    toon_motion_destroy(motion);
    return 0;
}
