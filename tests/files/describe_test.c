/* A model as JSON. tests/cli/info_test.py has the keys. */
#include "files/fixtures.h"
#include "support/comma_locale.h"

#include <stdlib.h>
#include <string.h>

static void assert_described(const char *obj, const char *part)
{
    warning_log log = {0};
    toon_model *model = load_obj(obj, &log);
    buffer json = {0};
    const toon_output_desc desc = {.write = buffer_append, .user = &json};
    toon_output *output = NULL;
    assert_ok(toon_output_create(&desc, &output, &err));
    assert_ok(toon_model_write_json(model, output, &err));
    assert_ok(toon_output_commit(output, &err));
    assert_contains((const char *)json.data, part);
    toon_output_destroy(output);
    toon_model_destroy(model);
    free(json.data);
}

static void stray_bytes_are_replaced_and_the_rest_is_kept(void **state)
{
    (void)state;
    /* Latin-1, a whole character, a surrogate, and a character that is cut short. */
    assert_described("usemtl \xE9-\xE7\x8C\xAB-\xED\xA0\x80-\xE7\x8C\n" TRIANGLE,
                     "\"\uFFFD-\u732B-\uFFFD\uFFFD\uFFFD-\uFFFD\uFFFD\"");
}

static void controls_are_escaped_and_their_neighbours_are_not(void **state)
{
    (void)state;
    assert_described("usemtl ~\x7F\xC2\x9F\u00A1\u2065\xE2\x81\xA9\u206A\n" TRIANGLE,
                     "\"~\\u007f\\u009f\u00A1\u2065\\u2069\u206A\"");
}

static void numbers_have_a_point_in_any_locale(void **state)
{
    (void)state;
    enter_locale("describe-point", "ps_AF", "UTF-8"); /* Its point takes two bytes. */
    assert_described("v 0 0 0\nv 0.3 0 0\nv 0 1 0\nf 1 2 3\n", " 0.3,\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stray_bytes_are_replaced_and_the_rest_is_kept),
        cmocka_unit_test(controls_are_escaped_and_their_neighbours_are_not),
        cmocka_unit_test_teardown(numbers_have_a_point_in_any_locale, leave_comma_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
