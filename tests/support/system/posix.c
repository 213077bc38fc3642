#define _POSIX_C_SOURCE 200809L

#include "support/system.h"

#include "support/test.h"

#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void build_locale(const char *name, const char *source, const char *charmap)
{
    const pid_t child = fork();
    if (child == 0) {
        /* Built aside and moved in, as tests run side by side. */
        execlp("sh", "sh", "-c",
               "localedef -i $1 -f $2 ./$0.$$ && { mv -T $0.$$ $0 || rm -r $0.$$; }", name, source,
               charmap, (char *)NULL);
        _exit(1);
    }
    int status = 1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

void enter_locale(const char *name, const char *source, const char *charmap)
{
    if (access(name, F_OK) != 0) {
        build_locale(name, source, charmap);
    }
    setenv("LOCPATH", ".", 1);
    assert_non_null(setlocale(LC_ALL, name));
}

void need_any_file_name(void)
{
}

void make_link(const char *target, const char *path)
{
    assert_int_equal(symlink(target, path), 0);
}

void make_pipe(const char *path)
{
    assert_int_equal(mkfifo(path, 0600), 0);
}
