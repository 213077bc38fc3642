/* The input is a VRM of either version, which plays one of the seeds for motions. */
#include "fuzz/harness.h"
#include "fuzz/json_mutator.h"

#include <stdlib.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return fuzz_mutate_json(data, size, room, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static toon_motion *motion;
    if (!motion && toon_motion_load(TOON_SOURCE_DIR "/tests/fuzz/seeds/vrma/wave.vrma", NULL,
                                    &motion, NULL) != TOON_OK) {
        abort();
    }
    fuzz_load_and_draw((fuzz_input){data, size}, motion);
    return 0;
}
