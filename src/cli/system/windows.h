/* What the program's files for Windows share. The program keeps UTF-8, and Windows takes UTF-16. */
#ifndef TOON_CLI_SYSTEM_WINDOWS_H
#define TOON_CLI_SYSTEM_WINDOWS_H

#include <stdbool.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    WIDE_SIZE = 4096
};

static inline bool widen(const char *text, wchar_t out[WIDE_SIZE])
{
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, out, WIDE_SIZE) > 0;
}

static inline bool narrow(const wchar_t *text, char *out, size_t room)
{
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, out, (int)room, NULL, NULL) > 0;
}

/* The console outlives the program, which has set it to UTF-8. */
void restore_console(void);

#endif
