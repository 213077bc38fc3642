#include "io/output_set.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/output.h"

#include <jansson.h>

/* jansson's hash table keeps a run of 100,000 files linear. */
static void take(toon_output_set *set, const char *path, bool is_input)
{
    char id[TOON_FILE_ID_SIZE];
    if (toon_identify_file(path, id)) {
        set->taken = set->taken ? set->taken : json_object();
        set->out_of_memory |= json_object_set_nocheck(set->taken, id, json_boolean(is_input)) != 0;
    }
}

void toon_output_set_spare(void *set, const char *path)
{
    take(set, path, true);
}

toon_status toon_output_set_check(const toon_output_set *set, const char *path, toon_error *err)
{
    char id[TOON_FILE_ID_SIZE];
    const json_t *is_input = toon_identify_file(path, id) ? json_object_get(set->taken, id) : NULL;
    if (is_input) {
        return toon_fail(err, TOON_ERROR_FILE, "%.500s: %s; choose another name or folder", path,
                         json_is_true(is_input) ? "writing it would replace an input"
                                                : "two of the outputs would be this one file");
    }
    return set->out_of_memory ? toon_fail_memory(err) : TOON_OK;
}

toon_status toon_output_set_open(toon_output_set *set, const char *path, toon_output **out,
                                 toon_error *err)
{
    *out = NULL;
    TOON_TRY(toon_output_set_check(set, path, err));
    if (!toon_reserve(&set->allocator, (void *)&set->outputs, set->count + 1,
                      sizeof(toon_output *))) {
        return toon_fail_memory(err);
    }
    const toon_output_desc desc = {.path = path, .allocator = set->allocator};
    TOON_TRY(toon_output_create(&desc, out, err));
    set->outputs[set->count++] = *out;
    take(set, path, false);
    return TOON_OK;
}

void toon_output_set_clear(toon_output_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        toon_output_destroy(set->outputs[i]);
    }
    toon_free(&set->allocator, (void *)set->outputs);
    json_decref(set->taken);
}
