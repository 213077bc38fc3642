/* The input is an OBJ file, and perhaps the MTL files that it names. */
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_load_and_draw((fuzz_input){data, size}, NULL);
    return 0;
}
