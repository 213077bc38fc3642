/* Text on its way to a terminal, where names from files and arguments never act as escapes. */
#ifndef TOON_CLI_TEXT_H
#define TOON_CLI_TEXT_H

#include <toonrast/base.h>

#include <stdio.h>

/* Writes `text` with its control characters and stray bytes spelled out as \xNN. */
void put_text(FILE *file, const char *text);

/* Prints "toonrast: MESSAGE" to standard error, and returns false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Fills in `err` as the library would, and returns `status`. */
toon_status fail(toon_error *err, toon_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* In any letter case. */
bool has_suffix(const char *text, const char *suffix);

#endif
