/* The keys of a banding strategy. */
#include "scenefile/tables.h"
#include "shade/banding/table.h"

#include <string.h>

/* No file can hold a callback. */
#define STRATEGY_WORD(type, name, reads) [type] = (type) == TOON_BANDING_CUSTOM ? "" : #name,
static const char *const strategy_words[TOON_STRATEGY_COUNT + 1] = {TOON_STRATEGIES(STRATEGY_WORD)};
static const toon_type strategy_type = {toon_read_enum, toon_write_enum, "word",
                                        .words = strategy_words};

static const toon_key banding_keys[] = {
    TOON_KEY(toon_banding, type, strategy_type, NULL, "The strategy"),
    TOON_KEY(toon_banding, threshold, toon_float_type, "0.75", "Where `step` turns lit"),
    TOON_KEY(toon_banding, min, toon_float_type, "0", "Where `smoothstep` or `linearstep` starts"),
    TOON_KEY(toon_banding, max, toon_float_type, "1", "Where it ends"),
    TOON_KEY(toon_banding, ramp, toon_ramp_type, NULL, "The tones of `ramp` or `gradient_ramp`"),
    TOON_KEY(toon_banding, row, toon_control_type, "0.5", "The gradient's row; 0 is the bottom"),
    {0},
};

static bool strategy_reads(toon_banding_type type, const toon_key *key)
{
    /* What each row above stands for. */
    static const int reads[] = {0,
                                TOON_READS_THRESHOLD,
                                TOON_READS_EDGES,
                                TOON_READS_EDGES,
                                TOON_READS_RAMP,
                                TOON_READS_ROW};
    return toon_strategy_reads[type] & reads[key - banding_keys];
}

/* With no `type`, a key that the strategy does not read picks the first one that does. */
static void imply_strategy(const json_t *value, toon_banding *banding)
{
    for (const toon_key *key = banding_keys + 1; key->name; key++) {
        if (toon_has_key(value, key->name) && !strategy_reads(banding->type, key)) {
            banding->type = TOON_BANDING_NONE;
            while (!strategy_reads(banding->type, key)) {
                banding->type++;
            }
        }
    }
}

/* Turns "step:0.7", "smoothstep:0.6,0.7" or "ramp:tones.png" into the object that it stands for. */
static toon_status expand_banding(toon_reader *reader, const char *text, json_t *out)
{
    const size_t length = strcspn(text, ":=,");
    toon_banding_type type = TOON_BANDING_NONE;
    if (json_object_set_new(out, "type", json_stringn_nocheck(text, length)) != 0) {
        return toon_fail_memory(reader->err);
    }
    TOON_TRY(toon_read_enum(reader, &strategy_type, json_object_get(out, "type"), &type));
    if (text[length] == '\0') {
        return TOON_OK;
    }
    if (text[length] != ':') {
        return toon_reject(reader, "a colon follows the strategy; did you mean %.*s:%.80s?",
                           (int)length, text, text + length + 1);
    }
    const toon_key *key = banding_keys;
    while (key->name && !strategy_reads(type, key)) {
        key++;
    }
    const char *first = text + length + 1;
    const bool edges = toon_strategy_reads[type] & TOON_READS_EDGES;
    const size_t first_length = edges ? strcspn(first, ",:") : strlen(first);
    if (!key->name || (edges && first[first_length] == '\0')) {
        return toon_reject(reader,
                           "\"%.80s\" has the wrong number of values; write none, step:0.7, "
                           "smoothstep:0.6,0.7, linearstep:0.6,0.7 or ramp:FILE",
                           text);
    }
    if (json_object_set_new(out, key->name, json_stringn_nocheck(first, first_length)) != 0 ||
        (edges && json_object_set_new(out, key[1].name,
                                      json_string_nocheck(first + first_length + 1)) != 0)) {
        return toon_fail_memory(reader->err);
    }
    return TOON_OK;
}

/* A `type` starts the strategy afresh, but for its ramp; other keys adjust the one that is there.
 */
static toon_status read_banding(toon_reader *reader, const toon_type *type, json_t *value,
                                void *field)
{
    toon_banding *banding = field;
    if (json_is_string(value)) {
        json_t *expanded = json_object();
        toon_status status = expand_banding(reader, json_string_value(value), expanded);
        status = status == TOON_OK ? read_banding(reader, type, expanded, field) : status;
        json_decref(expanded);
        return status;
    }
    if (toon_has_key(value, "type")) {
        const toon_map ramp = toon_has_key(value, "ramp") ? (toon_map){0} : banding->ramp;
        *banding = toon_banding_none();
        banding->ramp = ramp;
    } else {
        imply_strategy(value, banding);
    }
    return toon_read_group(reader, type, value, field);
}

static json_t *write_banding(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_banding *banding = field;
    json_t *out = toon_write_group(writer, type, field);
    for (const toon_key *key = banding_keys + 1; key->name; key++) {
        if (!strategy_reads(banding->type, key)) {
            json_object_del(out, key->name);
        }
    }
    return out;
}

const toon_type toon_banding_settings_type = {read_banding, write_banding, "banding",
                                              .keys = banding_keys};
