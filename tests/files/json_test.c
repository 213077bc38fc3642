/* A large document that is parsed in pieces must read as it does whole. */
#include "io/json.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONG = 140000
};

/* Each @ in the sketch stands for a list that is long enough to be a piece. */
static void assert_reads_alike(const char *sketch, toon_status expected)
{
    static const char start[] = "[1,\",\",{\"a\":2,\"b\":3}";
    char *text = malloc(strlen(sketch) * LONG);
    size_t size = 0;
    assert_non_null(text);
    for (const char *c = sketch; *c; c++) {
        if (*c == '@') {
            memset(text + size, ' ', LONG);
            memcpy(text + size, start, sizeof start - 1);
            size += LONG - 1;
        }
        text[size++] = (char)(*c == '@' ? ']' : *c);
    }
    toon_loader loader;
    toon_error errors[2] = {{0}};
    json_t *whole = NULL;
    json_t *joined = NULL;
    assert_ok(toon_loader_begin(&loader, &(toon_load_desc){.thread_count = 3}, &err));
    assert_int_equal(toon_json_parse(text, size, &loader.desc.limits, 0, &whole, errors), expected);
    assert_int_equal(toon_json_parse_on(&loader, text, size, &joined, &errors[1]), expected);
    assert_string_equal(errors[0].message, errors[1].message);
    assert_true(expected != TOON_OK || json_equal(whole, joined));
    json_decref(whole);
    toon_json_release_on(&loader, joined);
    assert_ok(toon_loader_end(&loader, TOON_OK, &err));
    free(text);
}

static void members_are_joined_and_the_last_of_a_name_wins(void **state)
{
    (void)state;
    assert_reads_alike("{\"a\":@,\"b\":@,\"c\":1,\"d\":{\"e\":@,\"f\":@},\"g\":\"}\"}\r\n",
                       TOON_OK);
    assert_reads_alike("\xEF\xBB\xBF{\"a\":@,\"b\":1,\"c\":@,\"a\":2}", TOON_OK);
    assert_reads_alike("{\"z\":0, \"a\" : [{\"b\":@},{\"c\":@},{\"d\":@},1],\"e\":[{\"f\":@},2]}",
                       TOON_OK);
    assert_reads_alike("{\"a\":[{\"b\":@},{}],\"a\":[3]}", TOON_OK);
}

static void a_fault_at_a_cut_or_in_a_piece_is_the_same_fault(void **state)
{
    (void)state;
    const char *const sketches[] = {
        "{\"a\":@,}",           "{\"a\":@,,\"b\":@}",      "{\"a\":@,\n\"b\":@,\"c\":x}",
        "{\"a\":@,\"b\":@",     "{\"a\":@,\"b\":@}}",      "{\"a\":@}{\"b\":@,\"c\":1}",
        "[\"a\":@,\"b\":@}",    "{\"a\":@,\"b\":@]",       "[@,@]",
        "{\"a\":[{\"b\":@},]}", "{\"a\":[{\"b\":@},,{}]}",
    };
    for (size_t i = 0; i < sizeof sketches / sizeof *sketches; i++) {
        assert_reads_alike(sketches[i], TOON_ERROR_FORMAT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_are_joined_and_the_last_of_a_name_wins),
        cmocka_unit_test(a_fault_at_a_cut_or_in_a_piece_is_the_same_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
