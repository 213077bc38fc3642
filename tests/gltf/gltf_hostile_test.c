/* Files that ask for too much or are damaged, and loads that run out of memory or are stopped. */
#include "gltf/samples.h"
#include "gltf/subject.h"
#include "support/failing_allocator.h"

#include <stdlib.h>

/* Gives no large block, so a load that starts on a huge job fails with TOON_ERROR_MEMORY. */
static void *allocate_small(void *user, size_t size)
{
    (void)user;
    return size < 4 << 20 ? malloc(size) : NULL;
}

static void release_small(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

#define ZEROS(type, count) "{'componentType':5121, 'type':'" type "', 'count':" #count "}"
#define BARE                                                                                       \
    PRIMITIVE("'indices':null, 'attributes':{'POSITION':0, 'NORMAL':null, 'TEXCOORD_0':null}")
#define INSTANCED(accessor)                                                                        \
    "'nodes':[{'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':" #accessor "}}}}]"

/* Makes a list `count` long with copies of its last entry. */
static void repeat_last(json_t *list, size_t count)
{
    while (json_array_size(list) < count) {
        json_array_append(list, json_array_get(list, json_array_size(list) - 1));
    }
}

static json_t *first_of(const json_t *from, const char *key)
{
    return json_array_get(json_object_get(from, key), 0);
}

static void huge_counts_are_refused_before_any_work(void **state)
{
    static const char *const cases[][2] = {
        {BARE ", 'accessors':[" ZEROS("VEC3", 1e7) "]", "no buffer view"},
        {BARE ", 'accessors':[" ZEROS("VEC3", 1e300) "]", "no buffer view"},
        {PRIMITIVE("'indices':0") ", 'accessors':[" ZEROS("SCALAR", 4e9) "]", "no buffer view"},
        {INSTANCED(0) ", 'accessors':[" ZEROS("VEC3", 1e6) "]", "limits.draws"},
        {BARE "," INSTANCED(1) ", 'accessors':[" ZEROS("VEC3", 3e5) "," ZEROS("VEC3", 1e5) "]",
         "limits.triangles"},
        {"'animations':[{'channels':[{'sampler':0, 'target':{'node':0, 'path':'scale'}}],"
         "'samplers':[{'input':0, 'output':1}]}], 'accessors':[" ZEROS("SCALAR", 1e6) "," ZEROS(
             "VEC3", 1e6) "]",
         "limits.memory_bytes"},
    };
    subject *s = *state;
    s->desc.allocator = (toon_allocator){allocate_small, release_small, NULL};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        s->desc.limits.memory_bytes = strstr(cases[i][1], "memory") ? 10 << 20 : 0;
        assert_refused(s, TOON_ERROR_LIMIT, cases[i][1], cases[i][0]);
    }
}

static void sharing_does_not_get_round_the_limits(void **state)
{
    subject *s = *state;
    s->desc.allocator = (toon_allocator){allocate_small, release_small, NULL};
    for (size_t i = 0; i < 3; i++) {
        const document d = document_make(LAYERS(quad, BARE, PRIMITIVE("'targets':[{'POSITION':0}]"),
                                                "'accessors':[" ZEROS("VEC3", 3e5) "]"));
        json_t *mesh = first_of(d.root, "meshes");
        json_t *const lists[] = {
            json_object_get(d.root, "nodes"),
            json_object_get(mesh, "primitives"),
            json_object_get(first_of(mesh, "primitives"), "targets"),
        };
        repeat_last(lists[i], 2000);
        assert_fails(subject_open(s, document_glb(&d), &err), TOON_ERROR_LIMIT, "raise limits.");
        json_decref(d.root);
    }
}

static void a_caller_can_lower_the_limits(void **state)
{
    static const char chain[] =
        "'nodes':[{'children':[1]}, {'children':[2]}, {'children':[3]}, {'children':[4]},"
        "{'children':[5]}, {'children':[6]}, {'children':[7]}, {'mesh':0}]";
    static const struct {
        toon_limits enough, too_low;
        const char *name;
    } cases[] = {
        {{.vertices = 4}, {.vertices = 3}, "limits.vertices"},
        {{.triangles = 4}, {.triangles = 3}, "limits.triangles"},
        {{.draws = 2}, {.draws = 1}, "limits.draws"},
        {{.nodes = 8}, {.nodes = 7}, "limits.nodes"},
        {{.nesting = 8}, {.nesting = 7}, "nodes[7]: it lies deeper"},
        {{.json_bytes = 2000}, {.json_bytes = 200}, "limits.json_bytes"},
        {{.nesting = 8}, {.nesting = 3}, "the JSON nests deeper"},
    };
    subject *s = *state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        s->desc.limits = cases[i].enough;
        subject_load(s, chain);
        s->desc.limits = cases[i].too_low;
        assert_refused(s, TOON_ERROR_LIMIT, cases[i].name, chain);
    }
}

static void nodes_must_form_trees(void **state)
{
    assert_refused(*state, TOON_ERROR_FORMAT, "its own ancestor", "'nodes':[{'children':[0]}]");
    assert_refused(*state, TOON_ERROR_FORMAT, "its own ancestor",
                   "'scenes':[{'nodes':[0]}], 'nodes':[{'children':[1]}, {'children':[0]}]");
    assert_refused(*state, TOON_ERROR_FORMAT, "only one parent",
                   "'nodes':[{}, {'children':[0]}, {'children':[0]}]");
}

static void places_must_be_finite(void **state)
{
    assert_refused(*state, TOON_ERROR_FORMAT, "a position is NaN or infinite",
                   ATTRIBUTES("'POSITION':'@VEC3 f32 0 0 0  1 0 0  inf 1 0  0 1 0'"));
    assert_refused(*state, TOON_ERROR_FORMAT, "too large for a float",
                   "'nodes':[{'scale':[1e30, 1, 1]}, {'scale':[1e30, 1, 1], 'children':[0]}]");
}

/* Loads a sample, whole or damaged, and poses and draws it. A motion plays on the subject. */
static toon_status exercise(subject *s, sample which, blob file, toon_error *err)
{
    toon_status status = TOON_OK;
    toon_motion_destroy(s->motion);
    s->motion = NULL;
    if (which == SAMPLE_VRMA) {
        status = toon_motion_load_memory(file.data, file.size, NULL, &s->desc, &s->motion, err);
        free(file.data);
        toon_motion *fitted = NULL; /* Without its extension, it is a clip of some other rig. */
        status = status ? status : toon_motion_retarget(s->motion, s->model, &fitted, err);
        toon_motion_destroy(fitted);
    } else {
        status = subject_open(s, file, err);
    }
    if (status != TOON_OK) {
        assert_true(err->status == status && err->message[0] != '\0');
        return status;
    }
    toon_pose_set_expression(s->pose, 0, 0.75f);
    subject_play(s, (toon_playback){.time = 0.5f, .relaxed = true, .in_place = true});
    return subject_try_draw(s, err);
}

typedef void damage_fn(subject *s, sample which, document *d);

/* Each ends whole, so the motion, which is last, plays on a sound avatar. */
static void for_each_sample(subject *s, damage_fn *damage)
{
    s->desc.thread_count = 1;
    s->desc.limits = (toon_limits){.triangles = 1000, .memory_bytes = 1 << 24};
    s->stage->target.width = s->stage->target.height = 16;
    stage_use_renderer(s->stage, &(toon_renderer_desc){.thread_count = 1});
    for (sample which = 0; which < SAMPLE_COUNT; which++) {
        document d = sample_make(which);
        damage(s, which, &d);
        assert_ok(exercise(s, which, document_glb(&d), &err));
        assert_true(stage_total(s->stage, TOON_CHANNEL_A) > 1);
        json_decref(d.root);
    }
}

static void truncate_file(subject *s, sample which, document *d)
{
    const blob whole = document_glb(d);
    for (size_t size = 4; size < whole.size; size += size < 32 ? 1 : 37) {
        for (int lie = 0; lie < 2; lie++) { /* The header owns up to the new length, or not. */
            uint8_t *part = memcpy(malloc(size), whole.data, size);
            if (lie && size >= 12) {
                part[8] = (uint8_t)size;
                part[9] = (uint8_t)(size >> 8);
            }
            assert_fails(exercise(s, which, (blob){part, size}, &err), TOON_ERROR_FORMAT,
                         lie && size >= 12 ? "chunk" : "cut short");
        }
    }
    free(whole.data);
}

static void a_truncated_file_is_an_error(void **state)
{
    for_each_sample(*state, truncate_file);
}

/* Each word in turn becomes NaN and the largest index, then the largest float. */
static void corrupt_binary(subject *s, sample which, document *d)
{
    static const uint8_t words[][4] = {{255, 255, 255, 255}, {255, 255, 127, 127}};
    for (size_t at = 0; at < d->binary_size; at += 4) {
        for (size_t i = 0; i < 2; i++) {
            document damaged = *d;
            memcpy(&damaged.binary[at], words[i], 4);
            toon_error err;
            exercise(s, which, document_glb(&damaged), &err);
        }
    }
}

static void corrupt_data_does_no_harm(void **state)
{
    for_each_sample(*state, corrupt_binary);
}

static void put_at(json_t *parent, const char *key, size_t index, json_t *value)
{
    assert_int_equal(
        key ? json_object_set(parent, key, value) : json_array_set(parent, index, value), 0);
}

static void corrupt_within(subject *s, sample which, const document *d, json_t *parent,
                           const json_t *wrongs)
{
    void *at = json_object_iter(parent);
    for (size_t i = 0; at || i < json_array_size(parent);
         i++, at = json_object_iter_next(parent, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_incref(at ? json_object_iter_value(at) : json_array_get(parent, i));
        for (size_t j = 0; j < (json_is_number(value) ? json_array_size(wrongs) : 2); j++) {
            put_at(parent, key, i, json_array_get(wrongs, j));
            toon_error err;
            exercise(s, which, document_glb(d), &err);
        }
        put_at(parent, key, i, value);
        corrupt_within(s, which, d, value, wrongs);
        json_decref(value);
    }
}

static void corrupt_json(subject *s, sample which, document *d)
{
    json_t *wrongs = json_loads("[null, [], -1, 0, 3, 3e38]", 0, NULL);
    corrupt_within(s, which, d, d->root, wrongs);
    json_decref(wrongs);
}

static void a_wrong_value_anywhere_does_no_harm(void **state)
{
    for_each_sample(*state, corrupt_json);
}

typedef struct attempt {
    sample which;
    blob file;
    toon_cancel cancel;
} attempt;

static toon_status load_and_pose(toon_allocator allocator, void *context, toon_error *err)
{
    const attempt *a = context;
    const toon_load_desc desc = {.allocator = allocator, .cancel = a->cancel, .thread_count = 2};
    toon_model *model = NULL;
    toon_motion *motion = NULL;
    toon_pose *pose = NULL;
    toon_status status =
        a->which == SAMPLE_VRMA
            ? toon_motion_load_memory(a->file.data, a->file.size, NULL, &desc, &motion, err)
            : toon_model_load_memory(a->file.data, a->file.size, NULL, &desc, &model, err);
    if (model) {
        status = toon_pose_create(model, &pose, err);
    }
    toon_pose_destroy(pose);
    toon_model_destroy(model);
    toon_motion_destroy(motion);
    return status;
}

static void fail_allocations(subject *s, sample which, document *d)
{
    (void)s;
    char uri[2048];
    document_data_uri(d, uri, sizeof uri);
    attempt a = {.which = which, .file = document_gltf(d, uri)};
    sweep_allocations(load_and_pose, &a);
    free(a.file.data);
}

static void every_allocation_may_fail(void **state)
{
    for_each_sample(*state, fail_allocations);
}

static bool count_down(void *polls_left)
{
    return atomic_fetch_sub((atomic_int *)polls_left, 1) <= 0;
}

static void cancel_at_each_poll(subject *s, sample which, document *d)
{
    (void)s;
    atomic_int polls_left = 0;
    attempt a = {which, document_glb(d), {count_down, &polls_left}};
    failing_allocator counter = {0};
    toon_status status = TOON_ERROR_CANCELLED;
    int polls = 0;
    for (; status == TOON_ERROR_CANCELLED; polls++) {
        polls_left = polls;
        status = load_and_pose(failing_allocator_use(&counter), &a, NULL);
        assert_int_equal(counter.blocks, 0);
    }
    assert_true(status == TOON_OK && polls > 5);
    free(a.file.data);
}

static void a_load_can_be_cancelled_at_any_point(void **state)
{
    for_each_sample(*state, cancel_at_each_poll);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(huge_counts_are_refused_before_any_work),
        subject_test(sharing_does_not_get_round_the_limits),
        subject_test(a_caller_can_lower_the_limits),
        subject_test(nodes_must_form_trees),
        subject_test(places_must_be_finite),
        subject_test(a_truncated_file_is_an_error),
        subject_test(corrupt_data_does_no_harm),
        subject_test(a_wrong_value_anywhere_does_no_harm),
        subject_test(every_allocation_may_fail),
        subject_test(a_load_can_be_cancelled_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
