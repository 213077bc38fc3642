/* The compiler, with the library's flags, must round wherever the source does. */
#include "support/test.h"

static void through_float(const double *restrict in, double *restrict out)
{
    const float x = (float)in[0];
    const float y = (float)in[1];
    out[0] = x;
    out[1] = y;
}

static void a_pair_of_doubles_is_rounded_on_its_way_through_float(void **state)
{
    (void)state;
    /* Volatile, or the compiler would work the answer out itself. */
    void (*volatile convert)(const double *, double *) = through_float;
    double out[2];
    convert((const double[]){1 + 0x1p-30, 2 - 0x1p-30}, out);
    assert_true(out[0] == 1 && out[1] == 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_of_doubles_is_rounded_on_its_way_through_float),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
