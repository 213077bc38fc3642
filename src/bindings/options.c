#include "bindings/options.h"

#include "base/memory.h"
#include "base/text.h"
#include "scenefile/settings.h"
#include "scenefile/values.h"

typedef struct option_reader {
    toon_reader reader; /* First, so that a type's reader can reach the rest. */
    const toon_allocator *allocator;
    const char *text; /* The setting's value, which outlasts the document made of it. */
} option_reader;

static toon_status read_text(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    (void)type;
    *(const char **)field = ((option_reader *)reader)->text;
    return json_is_string(value) ? TOON_OK : toon_reject_value(reader, value, "text");
}

static toon_status read_double(toon_reader *reader, const toon_type *type, json_t *value,
                               void *field)
{
    (void)type;
    const toon_text text = toon_text_of(((option_reader *)reader)->text);
    return json_is_string(value) && toon_text_decimal(text, false, field) == text.end
               ? TOON_OK
               : toon_reject_value(reader, value, "a number");
}

static toon_status read_count(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    double count = 0;
    TOON_TRY(read_double(reader, type, value, &count));
    if (!(count >= 1)) {
        return toon_reject_value(reader, value, "a count above 0");
    }
    *(size_t *)field = count < (double)(SIZE_MAX / 2) ? (size_t)count : SIZE_MAX / 2;
    return TOON_OK;
}

static toon_status read_names(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    toon_names *list = field;
    if (!toon_reserve(((option_reader *)reader)->allocator, (void *)&list->names, list->count + 1,
                      sizeof(char *))) {
        return toon_fail_memory(reader->err);
    }
    return read_text(reader, type, value, (void *)&list->names[list->count++]);
}

static toon_status read_pivot(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    (void)type;
    toon_sheet_desc *sheet = field;
    float xy[2];
    if (toon_parse_numbers(value, xy, 2) != 2) {
        return toon_reject_value(reader, value, "X,Y in whole pixels, such as 32,56");
    }
    TOON_TRY(toon_check_range(reader, xy[0], 0, TOON_MAX_SIZE));
    TOON_TRY(toon_check_range(reader, xy[1], 0, TOON_MAX_SIZE));
    sheet->fix_pivot = true;
    sheet->pivot_x = (int)xy[0];
    sheet->pivot_y = (int)xy[1];
    return TOON_OK;
}

static toon_status read_backend(toon_reader *reader, const toon_type *type, json_t *value,
                                void *field)
{
    (void)type;
    for (toon_backend each = 0; json_is_string(value) && toon_backend_name(each); each++) {
        if (toon_is_word(json_string_value(value), toon_backend_name(each))) {
            *(toon_backend *)field = each;
            return TOON_OK;
        }
    }
    return toon_reject_value(reader, value, "a back end, such as auto or scalar");
}

static const toon_type text_type = {.read = read_text};
static const toon_type double_type = {.read = read_double};
static const toon_type count_type = {.read = read_count};

/* These keys are not saved, so they need no default and no description. */
#define OPTION(owner, member, type, low, high)                                                     \
    TOON_KEY(owner, member, type, NULL, NULL, TOON_RANGE(low, high))
#define PLAIN(owner, member, type) OPTION(owner, member, type, 0, 0)
#define GROUP(table) TOON_TYPE(toon_read_group, .keys = (table))

static const toon_key limit_keys[] = {
    PLAIN(toon_limits, file_bytes, count_type),   PLAIN(toon_limits, json_bytes, count_type),
    PLAIN(toon_limits, image_pixels, count_type), PLAIN(toon_limits, vertices, count_type),
    PLAIN(toon_limits, triangles, count_type),    PLAIN(toon_limits, nodes, count_type),
    PLAIN(toon_limits, draws, count_type),        PLAIN(toon_limits, nesting, count_type),
    PLAIN(toon_limits, memory_bytes, count_type), {0},
};

static const toon_key animate_keys[] = {
    OPTION(toon_animation_desc, fps, double_type, 0.001, 1000),
    OPTION(toon_animation_desc, seconds, double_type, 0.001, 1e6),
    PLAIN(toon_animation_desc, turntable, toon_bool_type),
    PLAIN(toon_animation_desc, circle_light, toon_bool_type),
    {0},
};

/* Their struct starts with the desc. */
static const toon_key sheet_keys[] = {
    OPTION(toon_sheet_desc, directions, toon_int_type, 1, 360),
    PLAIN(toon_sheet_options, clip, TOON_TYPE(read_names)),
    PLAIN(toon_sheet_options, no_loop, TOON_TYPE(read_names)),
    TOON_KEY_WHOLE("pivot", TOON_TYPE(read_pivot), NULL),
    OPTION(toon_sheet_desc, fps, double_type, 0.001, 1000),
    OPTION(toon_sheet_desc, yaw, toon_float_type, -360, 360),
    OPTION(toon_sheet_desc, pitch, toon_float_type, -90, 90),
    OPTION(toon_sheet_desc, pixels_per_unit, toon_float_type, 1e-9, 1e9),
    OPTION(toon_sheet_desc, max_size, toon_int_type, 1, TOON_MAX_SIZE),
    OPTION(toon_sheet_desc, padding, toon_int_type, 0, TOON_MAX_SIZE),
    OPTION(toon_sheet_desc, columns, toon_int_type, 1, TOON_MAX_SIZE),
    PLAIN(toon_sheet_desc, prefix, text_type),
    PLAIN(toon_sheet_desc, once, toon_bool_type),
    PLAIN(toon_sheet_desc, tile, toon_bool_type),
    PLAIN(toon_sheet_desc, pack, toon_bool_type),
    PLAIN(toon_sheet_desc, normals, toon_bool_type),
    PLAIN(toon_sheet_desc, depth, toon_bool_type),
    PLAIN(toon_sheet_desc, godot, toon_bool_type),
    PLAIN(toon_sheet_desc, strips, toon_bool_type),
    {0},
};

static const toon_key option_keys[] = {
    OPTION(toon_options, threads, toon_int_type, 1, TOON_MAX_THREADS),
    OPTION(toon_options, compression, toon_int_type, 1, 12),
    PLAIN(toon_options, backend, TOON_TYPE(read_backend)),
    TOON_KEY_AS("strict", toon_options, load.strict, toon_bool_type, NULL),
    TOON_KEY_AS("confine", toon_options, load.confine, text_type, NULL),
    TOON_KEY_AS("limits", toon_options, load.limits, GROUP(limit_keys), NULL),
    TOON_KEY(toon_options, animate, GROUP(animate_keys), NULL),
    TOON_KEY(toon_options, sheet, GROUP(sheet_keys), NULL),
    {0},
};

bool toon_is_option(const char *key)
{
    return toon_starts_with_key(key, option_keys);
}

toon_status toon_options_read(toon_options *options, const toon_setting *setting, toon_error *err)
{
    toon_parsed_setting parsed;
    TOON_TRY(toon_parse_setting(setting, &parsed, err));
    option_reader own = {{.err = err, .in_setting = true}, &options->allocator, setting->value};
    const toon_status status =
        toon_read_group(&own.reader, &GROUP(option_keys), parsed.value, options);
    json_decref(parsed.value);
    return toon_error_at(err, status, "setting %s", own.reader.path);
}

void toon_options_clear(toon_options *options)
{
    toon_free(&options->allocator, (void *)options->sheet.clip.names);
    toon_free(&options->allocator, (void *)options->sheet.no_loop.names);
    *options = (toon_options){.allocator = options->allocator};
}
