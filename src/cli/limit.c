#include "limit.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    size_t field;
} limits[] = {
    {"file_bytes", offsetof(toon_limits, file_bytes)},
    {"json_bytes", offsetof(toon_limits, json_bytes)},
    {"image_pixels", offsetof(toon_limits, image_pixels)},
    {"vertices", offsetof(toon_limits, vertices)},
    {"triangles", offsetof(toon_limits, triangles)},
    {"nodes", offsetof(toon_limits, nodes)},
    {"draws", offsetof(toon_limits, draws)},
    {"nesting", offsetof(toon_limits, nesting)},
    {"memory_bytes", offsetof(toon_limits, memory_bytes)},
};

/* Returns 0 if the text is no count. */
static size_t parse_count(const char *text)
{
    static const char *const units[] = {"",  "b",  "b",   "k", "kb", "kib",
                                        "m", "mb", "mib", "g", "gb", "gib"};
    char *unit = NULL;
    const double number = strtod(text, &unit);
    unit += *unit == ' ';
    for (int i = 0; i < (int)(sizeof units / sizeof *units); i++) {
        const double count = ldexp(number, 10 * (i / 3));
        if (strcasecmp(units[i], unit) == 0 && count >= 1) {
            return count < (double)(SIZE_MAX / 2) ? (size_t)count : SIZE_MAX / 2;
        }
    }
    return 0;
}

bool read_limit(const option *opt, char *value, options *opts)
{
    char *equals = strchr(value, '=');
    const size_t count = equals ? parse_count(equals + 1) : 0;
    if (count == 0) {
        return complain("%s takes a name and a count above 0, such as memory_bytes=4G, not \"%s\"",
                        opt->name, value);
    }
    *equals = '\0';
    char known[200] = "";
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (strcasecmp(limits[i].name, value) == 0) {
            memcpy((char *)&opts->limits + limits[i].field, &count, sizeof count);
            return true;
        }
        const size_t length = strlen(known);
        (void)snprintf(&known[length], sizeof known - length, " %s", limits[i].name);
    }
    return complain("%s knows no \"%s\"; the limits are:%s", opt->name, value, known);
}

void complain_of_load(const char *prefix, const char *message)
{
    static const char advice[] = "raise limits.";
    const char *found = strstr(message, advice);
    if (found && !strchr(found + strlen(advice), ' ')) {
        complain("%s%.*sraise the limit with --limit %s=N", prefix, (int)(found - message), message,
                 found + strlen(advice));
    } else {
        complain("%s%s", prefix, message);
    }
}
