/* Mutations that keep JSON well formed. Changing bytes at random seldom gets past the parser. */
#ifndef TOON_TESTS_FUZZ_JSON_MUTATOR_H
#define TOON_TESTS_FUZZ_JSON_MUTATOR_H

#include <stddef.h>
#include <stdint.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

/* Changes, copies or removes a value, and returns the new size. Input that is not JSON, and a
 * share of the rest, goes to libFuzzer's own mutator. */
size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t room, unsigned seed);

#endif
