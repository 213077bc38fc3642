#include "base/error.h"

#include <stdio.h>
#include <string.h>

/* Names from a file end up in messages, and messages on terminals: no C0 or C1 control survives. */
static void replace_controls(char *text)
{
    for (unsigned char *c = (unsigned char *)text; *c; c++) {
        if (c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0) {
            c[0] = c[1] = '?';
        } else if (*c < 0x20 || *c == 0x7F) {
            *c = '?';
        }
    }
}

void toon_error_vset(toon_error *err, toon_status status, const char *format, va_list arguments)
{
    if (!err) {
        return;
    }
    toon_error filled = {.status = status};
    (void)vsnprintf(filled.message, sizeof filled.message, format, arguments);
    replace_controls(filled.message);
    *err = filled;
}

void toon_error_set(toon_error *err, toon_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    toon_error_vset(err, status, format, arguments);
    va_end(arguments);
}

toon_status toon_error_at(toon_error *err, toon_status status, const char *format, ...)
{
    if (status == TOON_OK || !err) {
        return status;
    }
    toon_error place;
    va_list arguments;
    va_start(arguments, format);
    toon_error_vset(&place, status, format, arguments);
    va_end(arguments);
    const toon_error inner = *err;
    toon_error_set(err, status, "%s: %s", place.message, inner.message);
    const size_t cause = strlen(place.message) + strlen(": ") + inner.cause;
    err->cause = cause < strlen(err->message) ? cause : 0;
    err->setting = inner.setting;
    memcpy(err->key, inner.key, sizeof err->key);
    return status;
}

void toon_error_set_key(toon_error *err, const char *parent, const char *key)
{
    if (err) {
        (void)snprintf(err->key, sizeof err->key, "%s%s", parent, key);
        replace_controls(err->key);
        err->cause = 0;
    }
}

toon_status toon_check_cancel(const toon_cancel *cancel, toon_error *err)
{
    if (cancel->requested && cancel->requested(cancel->user)) {
        return toon_fail(err, TOON_ERROR_CANCELLED, "cancelled");
    }
    return TOON_OK;
}
