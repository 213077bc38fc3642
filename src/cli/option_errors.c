#include "option_errors.h"

#include "text.h"

#include <string.h>

bool options_blame(const options *opts, toon_error *err)
{
    const toon_error fault = *err;
    if (fault.setting == 0) {
        const bool is_output =
            fault.status == TOON_ERROR_ARGUMENT && strcmp(fault.key, "path") == 0;
        fail(err, fault.status, "%s%s", is_output ? "-o " : "", fault.message);
        return is_output;
    }
    const option *opt = opts->sources[fault.setting - 1].option;
    const char *key = opt->key ? "" : fault.key; /* Only --set does not say which it is. */
    fail(err, fault.status, "%s%s%s: %s", opt->name, *key ? " " : "", key,
         fault.message + fault.cause);
    return opt->scene_syntax && fault.status == TOON_ERROR_ARGUMENT;
}
