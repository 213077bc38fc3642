#include "support/failing_allocator.h"

#include "support/test.h"

#include <stdlib.h>

static void *allocate(void *user, size_t size)
{
    failing_allocator *state = user;
    void *block = ++state->calls == state->fail_at ? NULL : malloc(size);
    if (block) {
        state->blocks++;
        state->bytes += size;
    }
    return block;
}

static void release(void *user, void *block, size_t size)
{
    failing_allocator *state = user;
    state->blocks--;
    state->bytes -= size;
    free(block);
}

toon_allocator failing_allocator_use(failing_allocator *state)
{
    return (toon_allocator){allocate, release, state};
}

void sweep_allocations(allocating_fn *attempt, void *context)
{
    for (size_t n = 1;; n++) {
        failing_allocator state = {.fail_at = n};
        toon_error err = {0};
        const toon_status status = attempt(failing_allocator_use(&state), context, &err);
        const toon_status expected = state.calls >= n ? TOON_ERROR_MEMORY : TOON_OK;
        if (status != expected || err.status != expected) {
            fail_msg("failing allocation %zu gave status %d: %s", n, (int)status, err.message);
        }
        if (state.blocks != 0 || state.bytes != 0) {
            fail_msg("failing allocation %zu leaked %zu blocks", n, (size_t)state.blocks);
        }
        if (status == TOON_OK) {
            assert_true(n > 1); /* Else the allocator was never used. */
            return;
        }
    }
}
