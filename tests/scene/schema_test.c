/* The JSON Schema has exactly the keys and words that the reader's tables have. */
#include "scene/fixture.h"
#include "scenefile/reader.h"

#include <float.h>
#include <string.h>

static json_t *definitions;

/* Finds a keyword in a schema, or in one that it stands for: its target, a choice, its members. */
static json_t *find(const json_t *schema, const char *keyword)
{
    json_t *found = json_object_get(schema, keyword);
    if (found || !json_is_object(schema)) {
        return found;
    }
    const char *target = json_string_value(json_object_get(schema, "$ref"));
    if (target) {
        return find(json_object_get(definitions, strrchr(target, '/') + 1), keyword);
    }
    const json_t *choices = json_object_get(schema, "anyOf");
    choices = choices ? choices : json_object_get(schema, "allOf");
    for (size_t i = 0; !found && i < json_array_size(choices); i++) {
        found = find(json_array_get(choices, i), keyword);
    }
    return found ? found : find(json_object_get(schema, "items"), keyword);
}

static void compare_words(const char *const *words, const json_t *listed)
{
    size_t count = 0;
    for (; words[count]; count++) {
        assert_true(json_is_string(json_array_get(listed, count)));
        assert_string_equal(json_string_value(json_array_get(listed, count)), words[count]);
    }
    assert_int_equal(json_array_size(listed), count);
}

static void compare(const toon_type *type, const json_t *schema, const char *name)
{
    if (type->words) {
        compare_words(type->words, find(schema, "enum"));
    }
    if (type->min < type->max) {
        assert_true(json_is_number(find(schema, "minimum")));
        assert_near(json_number_value(find(schema, "minimum")), type->min, 0);
        const json_t *maximum = find(schema, "maximum");
        assert_near(maximum ? json_number_value(maximum) : FLT_MAX, type->max, 0);
    }
    if (!type->keys) {
        return;
    }
    const json_t *group = type->named ? find(schema, "additionalProperties") : schema;
    const json_t *properties = find(group, "properties");
    assert_true(json_is_false(find(group, "additionalProperties")));
    assert_true(toon_has_key(properties, "extras"));
    size_t count = 1;
    for (const toon_key *key = type->keys; key->name; key++, count++) {
        if (!toon_has_key(properties, key->name)) {
            fail_msg("the schema's %s lacks %s", name, key->name);
        }
        compare(key->type, json_object_get(properties, key->name), key->name);
    }
    if (json_object_size(properties) != count) {
        fail_msg("the schema's %s has a key that the reader lacks", name);
    }
}

static void the_schema_matches_the_reader(void **state)
{
    (void)state;
    json_t *schema = json_load_file(TOON_SOURCE_DIR "/docs/scene.schema.json", 0, NULL);
    definitions = json_object_get(schema, "definitions");
    compare(&toon_scene_type, schema, "top level");
    json_decref(schema);
}

static void assert_documented(const toon_key *keys, const char *manual)
{
    for (const toon_key *key = keys; key && key->name; key++) {
        if (!strstr(manual, key->name)) {
            fail_msg("the manual lacks %s", key->name);
        }
        assert_documented(key->type->keys, manual);
    }
}

static void the_manual_names_every_key(void **state)
{
    (void)state;
    assert_documented(toon_scene_type.keys, read_file(TOON_SOURCE_DIR "/docs/scene-file.md"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(the_schema_matches_the_reader),
        scene_test(the_manual_names_every_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
