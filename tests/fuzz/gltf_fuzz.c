/* The input is a glTF or GLB file, which plays its own clips. */
#include "fuzz/harness.h"
#include "fuzz/json_mutator.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return fuzz_mutate_json(data, size, room, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_load_and_draw((fuzz_input){data, size}, NULL);
    return 0;
}
