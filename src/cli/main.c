/* The toonrast program. It uses nothing of the library but its public headers. */
#include "heap.h"
#include "help.h"
#include "limit.h"
#include "option_errors.h"
#include "parse.h"
#include "stop.h"
#include "system.h"
#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int run(const options *opts)
{
    stop_watch(opts->timeout);
    toon_error err = {0};
    toon_status status = TOON_OK;
    if (opts->help) {
        print_help(opts->command);
    } else if (opts->version) {
        puts("toonrast " TOON_VERSION);
    } else {
        status = opts->command->run(opts, &err);
    }
    if (status == TOON_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        status =
            fail(&err, TOON_ERROR_FILE, "cannot write to standard output: %s", strerror(errno));
    }

    stop_raise_signal();
    if (status == TOON_OK) {
        return EXIT_SUCCESS;
    }
    const bool wrong_usage = options_blame(opts, &err);
    if (status == TOON_ERROR_CANCELLED) {
        complain("%s%s: timed out after %g s; allow more with --timeout", opts->input,
                 opts->input_count > 1 ? " and the rest" : "", opts->timeout);
    } else {
        complain_of_load("", err.message);
    }
    return wrong_usage ? EXIT_USAGE : EXIT_FAILURE;
}

int run_program(int argc, char **argv)
{
    heap_prepare();
    /* Whole lines, so that the messages of parallel runs do not mix. */
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    options opts;
    const int code = options_parse(&opts, argc, argv) ? run(&opts) : EXIT_USAGE;
    if (code == EXIT_USAGE) {
        (void)fprintf(stderr, "See \"toonrast %s%s--help\".\n",
                      opts.command ? opts.command->name : "", opts.command ? " " : "");
    }
    options_release(&opts);
    return code;
}
