/* The library knows an option as the setting that it stands for, and its messages say so. */
#include "options.h"
#include "text.h"

#include <string.h>

/* How far a key agrees with a place in a message, where "lights.0" is written "lights[0]". */
static size_t agreement(const char *key, const char *place)
{
    size_t length = 0;
    for (; key[length] && *place; place++) {
        if (*place != ']') {
            if (key[length] != (*place == '[' ? '.' : *place)) {
                break;
            }
            length++;
        }
    }
    return length;
}

bool options_blame(const options *opts, toon_error *err)
{
    static const char mark[] = "setting ";
    const toon_error original = *err;
    const char *place = original.message + strlen(mark);
    const char *cause = strstr(original.message, ": ");
    if (strncmp(original.message, mark, strlen(mark)) != 0 || !cause || opts->setting_count == 0) {
        return false;
    }
    size_t best = 0;
    for (size_t i = 1; i < opts->setting_count; i++) {
        if (agreement(opts->settings[i].key, place) >= agreement(opts->settings[best].key, place)) {
            best = i;
        }
    }
    const option *opt = opts->sources[best].option;
    if (opt->key) {
        fail(err, err->status, "%s%s", opt->name, cause);
    } else {
        fail(err, err->status, "%s %s", opt->name, place);
    }
    return opt->scene_syntax && err->status == TOON_ERROR_ARGUMENT;
}
