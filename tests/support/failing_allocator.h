/* An allocator that counts its blocks and fails on request. Threads may share it. */
#ifndef TOON_TESTS_FAILING_ALLOCATOR_H
#define TOON_TESTS_FAILING_ALLOCATOR_H

#include <toonrast/base.h>

#include <stdatomic.h>

/* Zero never fails. */
typedef struct failing_allocator {
    size_t fail_at;              /* Which call returns NULL, counting from 1. */
    atomic_size_t calls;         /* To allocate, so far. */
    atomic_size_t blocks, bytes; /* Not yet released. */
} failing_allocator;

toon_allocator failing_allocator_use(failing_allocator *state);

/* Does something with all its memory from `allocator`, and releases what it made. */
typedef toon_status allocating_fn(toon_allocator allocator, void *context, toon_error *err);

/* Runs `attempt` with its first allocation failing, then its second, and so on until none does.
 * Asserts that each failure gives TOON_ERROR_MEMORY and a message, that the last run succeeds, and
 * that none leaks. */
void sweep_allocations(allocating_fn *attempt, void *context);

#endif
