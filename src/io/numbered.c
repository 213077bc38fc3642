#include "io/numbered.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the length of the "%d" or "%0Nd" at `text`, or 0. As in ffmpeg, "%4d" is "%04d".
 * "%20d" is a space and a letter, in a name that came from a URL. */
static size_t place_length(const char *text)
{
    const size_t digits = text[0] == '%' ? strspn(text + 1, "0123456789") : 0;
    const bool is_place = text[0] == '%' && digits <= 3 && text[1 + digits] == 'd';
    return is_place && strncmp(text, "%20", 3) != 0 ? digits + 2 : 0;
}

static bool is_escape(const char *text)
{
    return text[0] == '%' && text[1] == '%';
}

bool toon_path_is_numbered(const char *path)
{
    const char *at = toon_path_name(path);
    while (*at && place_length(at) == 0) {
        at += is_escape(at) ? 2 : 1;
    }
    return *at != '\0';
}

toon_status toon_number_path(const char *path, int number, char out[TOON_PATH_SIZE],
                             toon_error *err)
{
    const char *at = toon_path_name(path);
    int size = snprintf(out, TOON_PATH_SIZE, "%.*s", (int)(at - path), path);
    while (*at && size < TOON_PATH_SIZE) {
        const size_t room = (size_t)(TOON_PATH_SIZE - size);
        if (place_length(at) > 0) {
            size += snprintf(out + size, room, "%0*d", (int)strtol(at + 1, NULL, 10), number);
            at += place_length(at);
        } else {
            size += snprintf(out + size, room, "%c", *at);
            at += is_escape(at) ? 2 : 1;
        }
    }
    if (size >= TOON_PATH_SIZE) {
        return toon_fail(err, TOON_ERROR_FILE, "%.200s: the name is too long", path);
    }
    return TOON_OK;
}
