#include "support/system.h"

#include "support/test.h"

#include <locale.h>
#include <string.h>

void enter_locale(const char *name, const char *source, const char *charmap)
{
    (void)name;
    (void)charmap;
    if (strcmp(source, "tr_TR") != 0) {
        skip();
    }
    assert_non_null(setlocale(LC_ALL, "Turkish"));
}

void need_any_file_name(void)
{
    skip();
}

/* Wine makes none. */
void make_link(const char *target, const char *path)
{
    (void)target;
    (void)path;
    skip();
}

void make_pipe(const char *path)
{
    (void)path;
    skip();
}
