/* From the marks among the faces to runs, nodes, materials and parts. */
#include "base/maths.h"
#include "formats/obj/names.h"
#include "formats/obj/reader.h"

#include <stdlib.h>

enum {
    FACES_PER_RUN = 8192,
    MOST_NODES = 4096, /* Some exporters start a group at every face, and each would be a draw. */
};

typedef struct part_builder {
    toon_obj_reader *reader;
    toon_obj_key *keys; /* One per mark, and one more for the faces before any object or group. */
    uint32_t *numbers;  /* Per key, the node or material that it became, plus 1. */
    toon_obj_part *wanted; /* Per run. */
} part_builder;

/* Groups are matched within their object, so the objects go first. */
static toon_status match_marks(const part_builder *d, toon_error *err)
{
    const toon_obj_reader *r = d->reader;
    for (size_t i = 0; i < r->mark_count; i++) {
        d->keys[i] = (toon_obj_key){r->marks[i].name, r->marks[i].kind, 0};
    }
    TOON_TRY(toon_obj_match_keys(&r->loader->allocator, d->keys, r->mark_count, false, err));
    TOON_TRY(toon_loader_check_cancel(r->loader, err));
    uint64_t object = r->mark_count;
    for (size_t i = 0; i < r->mark_count; i++) {
        object = r->marks[i].kind == TOON_OBJ_OBJECT ? d->keys[i].first : object;
        if (r->marks[i].kind == TOON_OBJ_GROUP) {
            d->keys[i].scope = TOON_OBJ_MARK_KINDS + object;
        }
    }
    return toon_obj_match_keys(&r->loader->allocator, d->keys, r->mark_count, false, err);
}

static uint32_t node_for(const part_builder *d, size_t key, uint32_t parent)
{
    toon_obj_reader *r = d->reader;
    if (d->numbers[key] == 0) {
        const toon_text name = key < r->mark_count ? r->marks[key].name : toon_text_of("");
        r->nodes[r->node_count++] = (toon_obj_node){name, parent};
        d->numbers[key] = (uint32_t)r->node_count;
    }
    return d->numbers[key] - 1;
}

static uint32_t material_for(const part_builder *d, size_t key)
{
    toon_obj_reader *r = d->reader;
    if (key == r->mark_count || toon_text_is_empty(r->marks[key].name)) {
        return TOON_OBJ_NONE;
    }
    if (d->numbers[key] == 0) {
        r->materials[r->material_count++] = r->marks[key];
        d->numbers[key] = (uint32_t)r->material_count;
    }
    return d->numbers[key] - 1;
}

/* `active` has the key of the mark of each kind that is in force, or the mark count. */
static toon_obj_part part_for(const part_builder *d, const size_t active[TOON_OBJ_MARK_KINDS])
{
    const size_t none = d->reader->mark_count;
    const size_t object = active[TOON_OBJ_OBJECT];
    const size_t group = active[TOON_OBJ_GROUP];
    const uint32_t parent =
        object != none || group == none ? node_for(d, object, TOON_OBJ_NONE) : TOON_OBJ_NONE;
    return (toon_obj_part){group != none ? node_for(d, group, parent) : parent,
                           material_for(d, active[TOON_OBJ_MATERIAL])};
}

/* With no `s` line all is one smoothing group; with any, faces are flat until one turns it on. */
static uint32_t smoothing_for(const toon_obj_reader *r, size_t key)
{
    if (key == r->mark_count) {
        return r->has_smoothing_groups ? TOON_OBJ_NONE : 0;
    }
    const toon_text name = r->marks[key].name;
    const bool flat =
        toon_text_is(name, "off") || toon_text_is(name, "0") || toon_text_is_empty(name);
    return flat ? TOON_OBJ_NONE : (uint32_t)key;
}

static void make_runs(const part_builder *d)
{
    toon_obj_reader *r = d->reader;
    const size_t none = r->mark_count;
    size_t active[TOON_OBJ_MARK_KINDS] = {none, none, none, none, none};
    for (size_t i = 0; i < r->mark_count; i++) {
        r->has_smoothing_groups |= r->marks[i].kind == TOON_OBJ_SMOOTHING;
    }
    size_t next = 0;
    for (size_t face = 0; face < r->face_count;) {
        for (; next < r->mark_count && r->marks[next].face == face; next++) {
            const toon_obj_mark_kind kind = r->marks[next].kind;
            active[kind] = d->keys[next].first;
            active[TOON_OBJ_GROUP] = kind == TOON_OBJ_OBJECT ? none : active[TOON_OBJ_GROUP];
        }
        const size_t end = toon_min_size(next < r->mark_count ? r->marks[next].face : r->face_count,
                                         face + FACES_PER_RUN);
        d->wanted[r->run_count] = part_for(d, active);
        r->runs[r->run_count++] = (toon_obj_run){(uint32_t)face, (uint32_t)end, 0,
                                                 smoothing_for(r, active[TOON_OBJ_SMOOTHING])};
        face = end;
    }
}

/* A run, and the first run that is in the same part. */
typedef struct placed_run {
    uint32_t node;
    size_t first, run;
} placed_run;

static int compare_places(const void *first, const void *second)
{
    const placed_run *a = first;
    const placed_run *b = second;
    return toon_obj_order(a->node, b->node, a->first, b->first);
}

/* A node's parts keep the order of the file, which blended ones are drawn in. */
static toon_status number_parts(const part_builder *d, toon_error *err)
{
    toon_obj_reader *r = d->reader;
    toon_obj_key *keys = NULL;
    placed_run *places = NULL;
    if (!TOON_ARENA_ARRAY(&r->arena, keys, r->run_count) ||
        !TOON_ARENA_ARRAY(&r->arena, places, r->run_count) ||
        !TOON_ARENA_ARRAY(&r->arena, r->parts, r->run_count)) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < r->run_count; i++) {
        toon_obj_part *part = &d->wanted[i];
        part->node = r->node_count > MOST_NODES ? 0 : part->node;
        part->material =
            part->material == TOON_OBJ_NONE ? (uint32_t)r->material_count : part->material;
        keys[i].scope = (uint64_t)part->node << 32 | part->material;
    }
    if (r->node_count > MOST_NODES) {
        r->nodes[0] = (toon_obj_node){toon_text_of(""), TOON_OBJ_NONE};
        r->node_count = 1;
    }
    TOON_TRY(toon_obj_match_keys(&r->loader->allocator, keys, r->run_count, false, err));
    for (size_t i = 0; i < r->run_count; i++) {
        places[i] = (placed_run){d->wanted[i].node, keys[i].first, i};
    }
    qsort(places, r->run_count, sizeof *places, compare_places);
    for (size_t i = 0; i < r->run_count; i++) {
        if (i == 0 || places[i].first != places[i - 1].first) {
            r->parts[r->part_count++] = d->wanted[places[i].run];
        }
        r->runs[places[i].run].part = (uint32_t)r->part_count - 1;
    }
    return TOON_OK;
}

toon_status toon_obj_make_parts(toon_obj_reader *reader, toon_error *err)
{
    toon_arena *arena = &reader->arena;
    const size_t keys = reader->mark_count + 1;
    const size_t most_runs =
        toon_min_size(keys + reader->face_count / FACES_PER_RUN, reader->face_count);
    part_builder d = {.reader = reader};
    if (!TOON_ARENA_ARRAY(arena, d.keys, keys) || !TOON_ARENA_ARRAY(arena, d.numbers, keys) ||
        !TOON_ARENA_ARRAY(arena, d.wanted, most_runs) ||
        !TOON_ARENA_ARRAY(arena, reader->runs, most_runs) ||
        !TOON_ARENA_ARRAY(arena, reader->nodes, 2 * most_runs) ||
        !TOON_ARENA_ARRAY(arena, reader->materials, most_runs)) {
        return toon_fail_memory(err);
    }
    TOON_TRY(match_marks(&d, err));
    make_runs(&d);
    TOON_TRY(toon_loader_check_cancel(reader->loader, err));
    TOON_TRY(number_parts(&d, err));
    TOON_TRY(toon_loader_tally(reader->loader, TOON_TALLY_NODES, reader->node_count, err));
    return toon_loader_tally(reader->loader, TOON_TALLY_DRAWS, reader->part_count, err);
}
