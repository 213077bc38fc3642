/* The keys of maps, controls and ramps. */
#include "base/memory.h"
#include "scenefile/assets.h"
#include "scenefile/tables.h"

/* A texture that lies inside a model has no name, and comes out as `true`. */
static json_t *write_file(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)type;
    const toon_texture *texture = ((const toon_map *)field)->texture;
    const toon_asset *asset = toon_asset_of(writer, texture);
    if (asset && asset->path) {
        return toon_write_path(writer, asset);
    }
    return texture ? json_true() : json_null();
}

static toon_status read_filter(toon_reader *reader, const toon_type *type, json_t *value,
                               void *field)
{
    static const toon_mip_filter mips[] = {TOON_MIP_FILTER_OFF, TOON_MIP_FILTER_OFF,
                                           TOON_MIP_FILTER_NEAREST, TOON_MIP_FILTER_LINEAR};
    toon_map *map = field;
    int filter = 0;
    TOON_TRY(toon_read_enum(reader, type, value, &filter));
    map->magnify = map->minify = filter == 0 ? TOON_FILTER_NEAREST : TOON_FILTER_LINEAR;
    map->mip = mips[filter];
    return TOON_OK;
}

static toon_status read_wrap(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    toon_map *map = field;
    const bool pair = json_array_size(value) == 2;
    json_t *u = pair ? json_array_get(value, 0) : value;
    json_t *v = pair ? json_array_get(value, 1) : value;
    TOON_TRY(toon_read_enum(reader, type, u, &map->wrap_u));
    return toon_read_enum(reader, type, v, &map->wrap_v);
}

static json_t *write_wrap(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_map *map = field;
    json_t *u = toon_write_enum(writer, type, &map->wrap_u);
    if (map->wrap_u == map->wrap_v) {
        return u;
    }
    json_t *v = toon_write_enum(writer, type, &map->wrap_v);
    return toon_append(toon_append(json_array(), u), v);
}

/* The map's own reader takes `file` and the stops, as it knows what the image is for. */
static const toon_type file_type = {toon_read_nothing, write_file, .form = "image"};
static const toon_type filter_type = {TOON_ENUM("linear", "nearest")};
static const toon_type filters_type = {read_filter, NULL, "word",
                                       TOON_WORDS("nearest", "bilinear", "mipmap", "trilinear")};
static const toon_type wrap_type = {read_wrap, write_wrap, "wrap",
                                    TOON_WORDS("default", "repeat", "clamp", "mirror")};

static const toon_key transform_keys[] = {
    TOON_KEY(toon_map, offset, toon_vec2_type, "0,0", "Added to the UV last"),
    TOON_KEY(toon_map, scale, toon_scale2_type, NULL, "Multiplies the UV first; by default 1"),
    TOON_KEY(toon_map, rotation, toon_float_type, "0", "Degrees, counter-clockwise"),
    {0},
};

static const toon_key map_keys[] = {
    TOON_KEY_WHOLE("file", file_type, NULL, "A PNG, JPEG, WebP, TGA or BMP file"),
    TOON_KEY_WHOLE("filter", filters_type, "trilinear",
                   "Sets the next three; `mipmap` is bilinear in the nearest level"),
    TOON_KEY(toon_map, magnify, filter_type, "linear", "Where a texel spans a pixel or more"),
    TOON_KEY(toon_map, minify, filter_type, "linear", "Where a texel is smaller than a pixel"),
    TOON_KEY(toon_map, mip, TOON_TYPE(TOON_ENUM("linear", "nearest", "off")), "linear",
             "How levels are combined"),
    TOON_KEY_WHOLE("wrap", wrap_type, "default", "Or a pair for u and v. `default` repeats"),
    TOON_KEY(toon_map, uv_set, toon_int_type, "0", "Which UVs it reads", TOON_RANGE(0, 1)),
    TOON_KEY_WHOLE("transform", TOON_TYPE(TOON_GROUP(toon_read_group, "group", transform_keys)),
                   NULL, "The place read is offset + rotate(uv * scale)"),
    {0},
};

/* `required` is for a map that nothing can stand in for. */
static toon_status read_map(toon_reader *reader, const toon_type *type, json_t *value,
                            toon_map *map, toon_mips mips, bool required)
{
    json_t *file = value;
    if (json_is_object(value)) {
        TOON_TRY(toon_read_group(reader, type, value, map));
        file = json_object_get(value, "file");
    }
    if (toon_means_off(file)) {
        map->texture = NULL;
    } else if (file) {
        const toon_texture *texture = NULL;
        TOON_TRY(toon_get_texture(reader, file, mips, required, &texture));
        map->texture = texture ? texture : map->texture;
    }
    return TOON_OK;
}

static toon_status read_color_map(toon_reader *reader, const toon_type *type, json_t *value,
                                  void *field)
{
    const bool linear = reader->scene->frame.color_space == TOON_COLOR_LINEAR;
    return read_map(reader, type, value, field, linear ? TOON_MIPS_SRGB : TOON_MIPS_STORED, false);
}

static toon_status read_data_map(toon_reader *reader, const toon_type *type, json_t *value,
                                 void *field)
{
    return read_map(reader, type, value, field, TOON_MIPS_STORED, false);
}

static toon_status read_control_map(toon_reader *reader, const toon_type *type, json_t *value,
                                    void *field)
{
    return read_map(reader, type, value, field, TOON_MIPS_STORED, true);
}

/* Leaves out a file that has no name, and gives just the path where that says it all. */
static json_t *shorten_map(json_t *map)
{
    if (json_is_true(json_object_get(map, "file"))) {
        json_object_del(map, "file");
    }
    json_t *file = json_object_size(map) == 1 ? json_incref(json_object_get(map, "file")) : NULL;
    if (file) {
        json_decref(map);
    }
    return file ? file : map;
}

#define MAP(read_fn) TOON_GROUP(read_fn, "map", map_keys), .shorten = shorten_map

const toon_type toon_color_map_type = {MAP(read_color_map)};
const toon_type toon_data_map_type = {MAP(read_data_map)};
static const toon_type control_map_type = {MAP(read_control_map)};
static const toon_type channel_type = {TOON_ENUM("r", "g", "b", "a")};

static const toon_key control_keys[] = {
    TOON_KEY_AS("vertex_color", toon_control, channel, channel_type, NULL, "The channel to read"),
    TOON_KEY(toon_control, map, control_map_type, NULL, "Or an image to read"),
    TOON_KEY(toon_control, channel, channel_type, "r", "The image's channel"),
    TOON_KEY_AS("uv_set", toon_control, map.uv_set, toon_int_type, "0", "The image's UVs",
                TOON_RANGE(0, 1)),
    TOON_KEY(toon_control, scale, toon_float_type, "1", "Multiplies what is read"),
    TOON_KEY_AS("offset", toon_control, value, toon_float_type, "0", "Is then added"),
    {0},
};

/* Naming a source starts the control afresh; other keys adjust the one that is there. */
static toon_status read_control(toon_reader *reader, const toon_type *type, json_t *value,
                                void *field)
{
    toon_control *control = field;
    if (!json_is_object(value)) {
        *control = (toon_control){0};
        return toon_read_float(reader, &toon_float_type, value, &control->value);
    }
    TOON_TRY(toon_check_keys(reader, type->keys, value));
    const bool from_color = toon_has_key(value, "vertex_color");
    const bool from_map = toon_has_key(value, "map");
    if (from_color && from_map) {
        return toon_reject(reader, "a control reads \"vertex_color\" or \"map\"; remove one");
    }
    if (from_color || from_map) {
        *control = (toon_control){
            .source = from_map ? TOON_CONTROL_MAP : TOON_CONTROL_VERTEX_COLOR,
            .map = from_map ? control->map : (toon_map){0},
        };
    } else if (control->source == TOON_CONTROL_CONSTANT) {
        return toon_reject(reader, "a control has no source; add \"vertex_color\" or \"map\", or "
                                   "write a number");
    }
    TOON_TRY(toon_read_group(reader, type, value, control));
    if (toon_has_key(value, "scale") && control->scale == 0) {
        *control = (toon_control){.value = control->value}; /* In C, a scale of 0 stands for 1. */
    }
    return TOON_OK;
}

static json_t *write_control(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)type;
    const toon_control *control = field;
    if (control->source == TOON_CONTROL_CONSTANT) {
        return json_real(control->value);
    }
    json_t *out = json_object();
    const bool from_map = control->source == TOON_CONTROL_MAP;
    if (from_map) {
        /* In full, as it is laid over whatever map the model gave the control. */
        const toon_type *map = &control_map_type;
        out = toon_put(out, "map", shorten_map(toon_write_group(writer, map, &control->map)));
    }
    out = toon_put(out, from_map ? "channel" : "vertex_color",
                   toon_write_enum(writer, &channel_type, &control->channel));
    out = toon_put(out, "scale", json_real(control->scale == 0 ? 1 : control->scale));
    return toon_put(out, "offset", json_real(control->value));
}

const toon_type toon_control_type = {read_control, write_control, "control", .keys = control_keys};

#define READ_WITH_STOPS(form) TOON_TYPE(toon_read_nothing, NULL, form)

static const toon_key ramp_keys[] = {
    TOON_KEY_WHOLE("file", file_type, NULL, "An image, read from left to right"),
    TOON_KEY_WHOLE("filter", filters_type, NULL, "As for a map, but a ramp has no mips"),
    TOON_KEY(toon_map, magnify, filter_type, "linear", "How texels are combined"),
    TOON_KEY_WHOLE("wrap", wrap_type, "default", "As for a map, but `default` clamps"),
    TOON_KEY_WHOLE("stops", READ_WITH_STOPS("stops"), NULL,
                   "Or `[light value, tone]` pairs, rising; a tone is a colour or a grey",
                   TOON_CHECKED(1, TOON_MOST_STOPS)),
    TOON_KEY_WHOLE("smooth", READ_WITH_STOPS("boolean"), "false", "Fade from stop to stop"),
    TOON_KEY_WHOLE("softness", READ_WITH_STOPS("number"), "0",
                   "Above 0, a gradient ramp whose edges are this wide in its top row",
                   TOON_RANGE(0, 1)),
    {0},
};

static const toon_key stop_options[] = {
    TOON_KEY(toon_ramp_desc, smooth, toon_bool_type, NULL),
    TOON_KEY(toon_ramp_desc, softness, toon_float_type, NULL),
};

/* A tone may be one number, for a grey. */
static toon_status read_stop(toon_reader *reader, json_t *value, float after, toon_ramp_stop *stop)
{
    if (json_array_size(value) != 2) {
        return toon_reject_value(reader, value,
                                 reader->in_setting ? "a stop such as 0.75:ffffff"
                                                    : "a stop such as [0.75, \"#ffffff\"]");
    }
    TOON_TRY(toon_read_share(reader, NULL, json_array_get(value, 0), &stop->h));
    if (stop->h < after) {
        return toon_reject(reader, "%g comes after %g; list the stops in rising order", stop->h,
                           after);
    }
    json_t *tone = json_array_get(value, 1);
    if (!json_is_number(tone)) {
        return toon_rgb_type.read(reader, &toon_rgb_type, tone, &stop->color);
    }
    TOON_TRY(toon_read_share(reader, NULL, tone, &stop->color.r));
    stop->color.g = stop->color.b = stop->color.r;
    return TOON_OK;
}

static toon_status shape_stops(toon_reader *reader, json_t *ramp, toon_ramp_desc desc,
                               toon_map *map)
{
    for (size_t i = 0; i < TOON_COUNT_OF(stop_options); i++) {
        TOON_TRY(toon_read_key(reader, &stop_options[i], ramp, &desc));
    }
    return toon_get_ramp(reader, &desc, &map->texture);
}

/* A setting holds one key, so it shapes the stops that came before it. */
static toon_status shape_earlier_stops(toon_reader *reader, json_t *ramp, toon_map *map)
{
    for (size_t i = 0; reader->in_setting && i < reader->scene->asset_count; i++) {
        const toon_asset *asset = &reader->scene->assets[i];
        if (asset->texture == map->texture && asset->ramp.stops) {
            return shape_stops(reader, ramp, asset->ramp, map);
        }
    }
    return toon_reject(reader, "\"smooth\" and \"softness\" shape a ramp's stops; add "
                               "\"stops\", or remove them");
}

/* A setting's "0:000000,0.7:ffffff" as a list of pairs, or NULL if memory runs out. */
static json_t *split_stops(const char *text)
{
    json_t *list = json_array();
    while (*text && json_array_size(list) <= TOON_MOST_STOPS) {
        json_t *stop = json_array();
        do {
            text += strspn(text, " ");
            const size_t length = strcspn(text, ":,");
            stop = toon_append(stop, json_stringn_nocheck(text, length));
            text += length;
        } while (*text && *text++ == ':');
        list = toon_append(list, stop);
    }
    return list;
}

static toon_status read_stop_list(toon_reader *reader, json_t *ramp, json_t *list, toon_map *map)
{
    toon_ramp_stop stops[TOON_MOST_STOPS];
    toon_ramp_desc desc = {.stops = stops, .stop_count = json_array_size(list)};
    const size_t mark = toon_enter_key(reader, "stops");
    if (desc.stop_count < 1 || desc.stop_count > TOON_MOST_STOPS) {
        return toon_reject_value(reader, list, "a list of 1 to 256 stops");
    }
    for (size_t i = 0; i < desc.stop_count; i++) {
        const size_t inner = toon_enter_index(reader, i);
        TOON_TRY(read_stop(reader, json_array_get(list, i), i ? stops[i - 1].h : 0, &stops[i]));
        toon_leave(reader, inner);
    }
    toon_leave(reader, mark);
    return shape_stops(reader, ramp, desc, map);
}

static toon_status read_stops(toon_reader *reader, json_t *ramp, toon_map *map)
{
    json_t *stops = json_object_get(ramp, "stops");
    const bool as_text = reader->in_setting && json_is_string(stops);
    json_t *list = as_text ? split_stops(json_string_value(stops)) : json_incref(stops);
    const toon_status status =
        list ? read_stop_list(reader, ramp, list, map) : toon_fail_memory(reader->err);
    json_decref(list);
    return status;
}

static toon_status read_ramp(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    const bool has_stops = toon_has_key(value, "stops");
    if (has_stops && toon_has_key(value, "file")) {
        return toon_reject(reader, "a ramp has \"file\" or \"stops\"; remove one");
    }
    TOON_TRY(read_map(reader, type, value, field, TOON_MIPS_NONE, true));
    if (!has_stops && (toon_has_key(value, "smooth") || toon_has_key(value, "softness"))) {
        return shape_earlier_stops(reader, value, field);
    }
    return has_stops ? read_stops(reader, value, field) : TOON_OK;
}

static json_t *write_ramp(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_asset *asset = toon_asset_of(writer, ((const toon_map *)field)->texture);
    json_t *out = toon_write_changes(writer, type, field, &(const toon_map){0});
    if (asset && !asset->path) {
        json_t *stops = json_array();
        for (size_t i = 0; i < asset->ramp.stop_count; i++) {
            const toon_ramp_stop *stop = &asset->ramp.stops[i];
            json_t *tone = toon_rgb_type.write(writer, &toon_rgb_type, &stop->color);
            json_t *pair = toon_append(toon_append(json_array(), json_real(stop->h)), tone);
            stops = toon_append(stops, pair);
        }
        out = toon_put(out, "stops", stops);
        out = toon_put(out, "smooth", json_boolean(asset->ramp.smooth));
        out = toon_put(out, "softness", json_real(asset->ramp.softness));
    }
    return shorten_map(out);
}

const toon_type toon_ramp_type = {read_ramp, write_ramp, "ramp", .keys = ramp_keys};
