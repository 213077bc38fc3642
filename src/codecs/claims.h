/* Who reads and who writes each file of a batch. Any thread may call these. */
#ifndef TOON_CODECS_CLAIMS_H
#define TOON_CODECS_CLAIMS_H

#include "base/thread.h"

#include <toonrast/batch.h>

struct toon_claims {
    const char *const *inputs;
    toon_monitor lock;     /* Guards the rest. */
    struct json_t *owners; /* From a file to the input that writes it, or to null if it is read. */
    bool out_of_memory;    /* So `owners` lacks one. */
};

void toon_claims_init(toon_claims *claims, const char *const *inputs);
void toon_claims_release(toon_claims *claims);

void toon_claim_input(toon_claims *claims, const char *path);

/* Gives `path` to the job of one input. If it is read, or another job has it, that is
 * TOON_ERROR_ARGUMENT, with a message that does not name it. */
toon_status toon_claim_output(toon_claims *claims, size_t input, const char *path, toon_error *err);

#endif
