#include "text.h"

#include "system.h"

#include <stdarg.h>
#include <string.h>
#include <strings.h>

enum {
    STRAY_BYTE = -1
};

/* Returns the length of the UTF-8 character at `text`, whose code may be STRAY_BYTE. */
static size_t decode(const char *text, long *code)
{
    static const long least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0] < 0x80 ? bytes[0] : STRAY_BYTE;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return 1;
    }
    const size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    long value = bytes[0] & (0x7F >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 1;
        }
        value = value << 6 | (bytes[i] & 0x3F);
    }
    if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000)) {
        return 1;
    }
    *code = value;
    return length;
}

/* C0, C1, and the marks that reverse the text after them. */
static bool is_control(long code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x202A && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void put_text(FILE *file, const char *text)
{
    while (*text) {
        long code = 0;
        for (const char *end = text + decode(text, &code); text < end; text++) {
            (void)fprintf(file, is_control(code) ? "\\x%02x" : "%c", (unsigned char)*text);
        }
    }
}

bool complain(const char *format, ...)
{
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    begin_message(); /* A batch has several threads. */
    (void)fputs("toonrast: ", stderr);
    put_text(stderr, message);
    (void)fputc('\n', stderr);
    end_message();
    return false;
}

toon_status fail(toon_error *err, toon_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    err->status = status;
    return status;
}

bool has_suffix(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    return length >= strlen(suffix) && strcasecmp(text + length - strlen(suffix), suffix) == 0;
}
