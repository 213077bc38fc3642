/* Memory grows with the file, and not with the product of two of its counts. */
#include "gltf/subject.h"
#include "support/gauge.h"

static void repeat_first(json_t *list, size_t count)
{
    while (json_array_size(list) < count) {
        json_array_append(list, json_array_get(list, 0));
    }
}

static json_t *within_first(const document *d, const char *table, const char *key)
{
    return json_object_get(json_array_get(json_object_get(d->root, table), 0), key);
}

static document share_vertices(size_t count)
{
    const document d =
        document_make(LAYERS(quad, ATTRIBUTES("'POSITION':0, 'NORMAL':null, 'TEXCOORD_0':null"),
                             "'accessors':[{'componentType':5121, 'type':'VEC3', 'count':1}]"));
    json_object_set_new(json_array_get(json_object_get(d.root, "accessors"), 0), "count",
                        json_integer(256 * (json_int_t)count));
    repeat_first(within_first(&d, "meshes", "primitives"), count);
    return d;
}

static document share_skin(size_t count)
{
    const document d = document_make(LAYERS(
        quad, "'nodes':[{'skin':0}], 'skins':[{'joints':[0]}]",
        count == 1000 ? ATTRIBUTES("'JOINTS_0':'@VEC4 u16 999 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0'")
                      : ATTRIBUTES("'JOINTS_0':'@VEC4 u16 1999 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0'"),
        ATTRIBUTES("'WEIGHTS_0':'@VEC4 u8n 255 0 0 0  255 0 0 0  255 0 0 0  255 0 0 0'")));
    repeat_first(within_first(&d, "skins", "joints"), count);
    repeat_first(json_object_get(d.root, "nodes"), count);
    return d;
}

static size_t peak_of(subject *s, document d)
{
    static gauge g;
    const toon_allocator allocator = gauge_use(&g);
    s->desc = (toon_load_desc){.allocator = allocator, .thread_count = 1};
    s->stage->target.width = s->stage->target.height = 4;
    subject_load(s, "");
    stage_use_renderer(s->stage, &(toon_renderer_desc){.allocator = allocator, .thread_count = 1});
    g.peak = g.held;
    assert_ok(subject_open(s, document_glb(&d), &err));
    assert_ok(subject_try_draw(s, &err));
    json_decref(d.root);
    return g.peak;
}

static void twice_the_file_takes_twice_the_memory(void **state)
{
    document (*const makers[])(size_t) = {share_vertices, share_skin};
    for (size_t i = 0; i < 2; i++) {
        const size_t small = peak_of(*state, makers[i](1000));
        assert_in_range(peak_of(*state, makers[i](2000)), small, small * 5 / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {subject_test(twice_the_file_takes_twice_the_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
