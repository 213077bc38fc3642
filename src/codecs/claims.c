#include "codecs/claims.h"

#include "base/error.h"
#include "io/output.h"

#include <jansson.h>

void toon_claims_init(toon_claims *claims, const char *const *inputs)
{
    *claims = (toon_claims){.inputs = inputs, .owners = json_object()};
    toon_monitor_init(&claims->lock);
}

void toon_claims_release(toon_claims *claims)
{
    json_decref(claims->owners);
    toon_monitor_destroy(&claims->lock);
}

void toon_claim_input(toon_claims *claims, const char *path)
{
    char id[TOON_FILE_ID_SIZE];
    if (toon_identify_file(path, id)) {
        toon_monitor_enter(&claims->lock);
        claims->out_of_memory |= json_object_set_new_nocheck(claims->owners, id, json_null()) != 0;
        toon_monitor_leave(&claims->lock);
    }
}

static toon_status claim(toon_claims *claims, size_t input, const char *key, toon_error *err)
{
    const json_t *owner = json_object_get(claims->owners, key);
    if (json_is_null(owner)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "writing it would replace an input; choose another name or folder");
    }
    if (owner && (size_t)json_integer_value(owner) != input) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "%.200s and %.200s would both write it; put {name} in it, rename one, or "
                         "run them apart",
                         claims->inputs[json_integer_value(owner)], claims->inputs[input]);
    }
    claims->out_of_memory |=
        json_object_set_new_nocheck(claims->owners, key, json_integer((json_int_t)input)) != 0;
    return claims->out_of_memory ? toon_fail_memory(err) : TOON_OK;
}

/* A file's id changes when it is written, so its path is claimed too. */
toon_status toon_claim_output(toon_claims *claims, size_t input, const char *path, toon_error *err)
{
    char id[TOON_FILE_ID_SIZE];
    const bool known = toon_identify_file(path, id);
    toon_monitor_enter(&claims->lock);
    toon_status status = claim(claims, input, path, err);
    status = status == TOON_OK && known ? claim(claims, input, id, err) : status;
    toon_monitor_leave(&claims->lock);
    return status;
}
