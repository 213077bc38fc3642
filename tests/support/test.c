#include "support/test.h"

#include <math.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

void check_status(toon_status actual, const toon_error *err, toon_status expected, const char *part,
                  const char *file, int line)
{
    if (actual != expected || !strstr(err->message, part)) {
        print_error("got status %d \"%s\", expected %d \"%s\"\n", (int)actual, err->message,
                    (int)expected, part);
        _fail(file, line);
    }
}
