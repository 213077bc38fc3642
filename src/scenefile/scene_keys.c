/* The keys at the top of a scene, and those of its camera, lights and lines. */
#include "base/text.h"
#include "render/check.h"
#include "scenefile/tables.h"

#include <float.h>

static const toon_key camera_keys[] = {
    TOON_KEY_AS("eye", toon_camera_rule, lens.eye, toon_vec3_type, NULL, "Where you place it"),
    TOON_KEY_AS("target", toon_camera_rule, lens.target, toon_vec3_type, NULL,
                "What the eye looks at; by default the objects' centre"),
    TOON_KEY_AS("up", toon_camera_rule, lens.up, toon_vec3_type, "0,1,0", "The eye's up"),
    TOON_KEY(toon_camera_rule, yaw, toon_float_type, "0", "Turns it about +Y, from +Z toward +X"),
    TOON_KEY(toon_camera_rule, pitch, toon_float_type, "0", "Raises it", TOON_RANGE(-90, 90)),
    TOON_KEY_AS("frame", toon_camera_rule, crop,
                TOON_TYPE(TOON_ENUM("full", "bust", "head", "face")), "full",
                "How much of a character is shown"),
    TOON_KEY(toon_camera_rule, margin, toon_float_type, NULL,
             "Empty pixels beyond the ink; by default 4% of the shorter side, at least 1",
             TOON_RANGE(0, TOON_MAX_SIZE)),
    TOON_KEY(toon_camera_rule, zoom, toon_float_type, "1", "Enlarges the middle of the picture",
             TOON_RANGE(0.01, 100)),
    TOON_KEY_AS("model", toon_camera_rule, model_camera, toon_text_type, NULL,
                "A camera in one of the objects' files, whose lens comes with it"),
    TOON_KEY_AS("fov_y", toon_camera_rule, lens.fov_y, toon_float_type, "30",
                "Degrees from the bottom to the top", TOON_RANGE(0.001, 179.9)),
    TOON_KEY(toon_camera_rule, orthographic, toon_bool_type, "false", "No perspective"),
    TOON_KEY_AS("ortho_height", toon_camera_rule, lens.ortho_height, toon_float_type, NULL,
                "World units from the bottom to the top, else fitted; implies `orthographic`",
                TOON_RANGE(0, FLT_MAX)),
    TOON_KEY_AS("near", toon_camera_rule, lens.near_plane, toon_float_type, NULL,
                "Nothing nearer is drawn", TOON_RANGE(0, FLT_MAX)),
    TOON_KEY_AS("far", toon_camera_rule, lens.far_plane, toon_float_type, NULL,
                "Nothing farther is drawn", TOON_RANGE(0, FLT_MAX)),
    {0},
};

/* A camera is placed in one of three ways, and a later way replaces an earlier one. */
static toon_status read_camera(toon_reader *reader, const toon_type *type, json_t *value,
                               void *field)
{
    toon_camera_rule *rule = field;
    const bool placed = toon_has_key(value, "eye");
    const bool from_model = toon_has_key(value, "model");
    const bool framed =
        toon_has_key(value, "yaw") || toon_has_key(value, "pitch") || toon_has_key(value, "frame");
    if (placed + from_model + framed > 1) {
        return toon_reject(reader, "a camera is placed by \"eye\", or by \"yaw\", \"pitch\" and "
                                   "\"frame\", or by \"model\"; keep one of the three");
    }
    if (rule->has_eye && (from_model || framed)) {
        rule->orthographic = rule->orthographic || rule->lens.ortho_height > 0;
        rule->lens = (toon_camera){.up = {0, 1, 0}, .fov_y = rule->lens.fov_y};
        rule->has_eye = rule->has_target = false;
    }
    if (placed || framed) {
        rule->model_camera = NULL;
    }
    rule->has_eye = rule->has_eye || placed;
    rule->has_target = rule->has_target || toon_has_key(value, "target");
    TOON_TRY(toon_read_group(reader, type, value, field));
    if (toon_has_key(value, "orthographic") && !rule->orthographic) {
        rule->lens.ortho_height = 0;
    }
    return TOON_OK;
}

static json_t *write_camera(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_camera_rule *given = field;
    const toon_camera_rule blank = {.lens.up = {0, 1, 0}, .zoom = 1};
    toon_camera_rule rule = *given;
    if (given->model_camera) {
        rule = blank;
        rule.model_camera = given->model_camera;
        rule.zoom = given->zoom;
    } else if (given->has_eye) {
        rule = (toon_camera_rule){.lens = writer->scene->frame.camera, .zoom = 1};
    }
    json_t *out = toon_write_changes(writer, type, &rule, &blank);
    if (given->has_eye) { /* Even at the origin. */
        const toon_type *vec3 = &toon_vec3_type;
        out = toon_put(out, "eye", vec3->write(writer, vec3, &rule.lens.eye));
        out = toon_put(out, "target", vec3->write(writer, vec3, &rule.lens.target));
    }
    return out;
}

static const toon_key light_keys[] = {
    TOON_KEY_AS("to_light", toon_light, vector, toon_vec3_type, NULL, "Toward a distant light"),
    TOON_KEY_AS("position", toon_light, vector, toon_vec3_type, NULL, "Or where a point light is"),
    TOON_KEY(toon_light, color, toon_rgb_type, "white", "Its colour and strength"),
    TOON_KEY(toon_light, range, toon_float_type, "0",
             "A point light fades to nothing at this distance; 0 is never",
             TOON_CHECKED(0, FLT_MAX)),
    TOON_KEY(toon_light, fill, toon_bool_type, "false", "Add light, and no shadow colour"),
    TOON_KEY(toon_light, shadows, toon_bool_type, "false", "Cast shadows; distant lights only"),
    TOON_KEY(toon_light, follows_camera, toon_bool_type, "false",
             "The vector is in view space: +X right, +Y up, +Z toward the viewer"),
    {0},
};

/* Changes one of the frame's lights, or adds one after the last. */
static toon_status read_light(toon_reader *reader, const toon_type *type, json_t *value,
                              toon_frame *frame, size_t index)
{
    const size_t mark = toon_enter_index(reader, index);
    const size_t count = (size_t)frame->light_count;
    if (index >= TOON_MAX_LIGHTS) {
        return toon_reject(reader, "a scene has at most %d lights; remove some", TOON_MAX_LIGHTS);
    }
    if (index > count) {
        return toon_reject(reader, "lights count from 0, and the next one is %zu", count);
    }
    TOON_TRY(toon_check_keys(reader, type->keys, value));
    const bool directional = toon_has_key(value, "to_light");
    const bool point = toon_has_key(value, "position");
    if (directional == point && (point || index == count)) {
        return toon_reject(reader, "a light needs either \"to_light\" or \"position\"");
    }
    toon_light *light = &frame->lights[index];
    if (index == count) {
        *light = toon_light_directional((toon_vec3){0, 0, 1});
        frame->light_count++;
    }
    if (directional || point) {
        light->type = point ? TOON_LIGHT_POINT : TOON_LIGHT_DIRECTIONAL;
        light->shadows = light->shadows && directional;
        light->follows_camera = light->follows_camera && directional;
    }
    TOON_TRY(toon_read_group(reader, type, value, light));
    toon_leave(reader, mark);
    return TOON_OK;
}

/* A list replaces the lights. A setting's {"0": ...} changes one. */
static toon_status read_lights(toon_reader *reader, const toon_type *type, json_t *value,
                               void *field)
{
    toon_frame *frame = field;
    bool *from_models = &reader->scene->model_lights.wanted;
    if (json_is_string(value) && toon_text_is(toon_text_of(json_string_value(value)), "model")) {
        *from_models = true;
        return TOON_OK;
    }
    void *only = reader->in_setting ? json_object_iter(value) : NULL;
    size_t index = 0;
    if (only && toon_parse_index(json_object_iter_key(only), &index)) {
        return *from_models
                   ? toon_reject(reader, "the lights are the model's; save the scene to edit them")
                   : read_light(reader, type, json_object_iter_value(only), frame, index);
    }
    if (reader->in_setting) {
        return toon_reject(reader,
                           "name one light by its index, as in lights.0.color, or give \"model\"");
    }
    if (!json_is_array(value)) {
        return toon_reject_value(reader, value,
                                 "\"model\", or a list such as [{\"to_light\": [1, 1, 1]}]");
    }
    frame->light_count = 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        TOON_TRY(read_light(reader, type, json_array_get(value, i), frame, i));
    }
    return TOON_OK;
}

static json_t *write_lights(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_frame *frame = field;
    json_t *lights = json_array();
    for (int i = 0; i < frame->light_count; i++) {
        const toon_light *light = &frame->lights[i];
        toon_light plain = toon_light_directional(light->vector);
        plain.vector.x = light->vector.x == 0 ? 1 : 0; /* So that the vector is written. */
        json_t *out = toon_write_changes(writer, type, light, &plain);
        json_object_del(out, light->type == TOON_LIGHT_POINT ? "to_light" : "position");
        lights = toon_append(lights, out);
    }
    return lights;
}

static const toon_key lines_keys[] = {
    TOON_KEY(toon_lines, width, toon_float_type, "1", "Pixels", TOON_CHECKED(0, TOON_WIDEST_LINE)),
    TOON_KEY(toon_lines, color, toon_rgba_type, "black", "The ink"),
    TOON_KEY(toon_lines, crease_angle, toon_float_type, "40", "Degrees by which normals must break",
             TOON_CHECKED(0, TOON_WIDEST_CREASE)),
    {0},
};

static toon_status read_lines(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    toon_lines *lines = field;
    if (toon_means_off(value)) {
        *lines = toon_frame_default().lines;
        return TOON_OK;
    }
    lines->width = lines->width > 0 ? lines->width : 1;
    /* The pixel style's outline has neither, so it gives way. */
    if (toon_has_key(value, "width") || toon_has_key(value, "crease_angle")) {
        reader->scene->frame.pixel_art.outline = false;
    }
    return toon_means_on(value) ? TOON_OK : toon_read_group(reader, type, value, field);
}

static json_t *write_lines(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_lines *lines = field;
    return lines->width > 0 ? toon_write_group(writer, type, field) : json_false();
}

static const toon_key ground_keys[] = {
    TOON_KEY(toon_ground, blob, toon_bool_type, "false", "A round one under each object"),
    TOON_KEY(toon_ground, color, toon_rgba_type, "0.04,0.02,0.16,0.3", "Laid over the background"),
    {0},
};

static toon_status read_ground(toon_reader *reader, const toon_type *type, json_t *value,
                               void *field)
{
    ((toon_ground *)field)->shown = !toon_means_off(value);
    return toon_means_off(value) || toon_means_on(value)
               ? TOON_OK
               : toon_read_group(reader, type, value, field);
}

static json_t *write_ground(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_ground *ground = field;
    return ground->shown ? toon_write_group(writer, type, field) : json_false();
}

static toon_status read_version(toon_reader *reader, const toon_type *type, json_t *value,
                                void *field)
{
    (void)type, (void)field;
    int version = 0;
    TOON_TRY(toon_read_int(reader, &toon_int_type, value, &version));
    if (version != 1) {
        return toon_fail(reader->err, TOON_ERROR_UNSUPPORTED,
                         "this toonrast reads version 1, not %d; use a newer toonrast", version);
    }
    return TOON_OK;
}

static json_t *write_version(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type, (void)field;
    return json_integer(1);
}

static toon_status read_style(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    if (toon_means_off(value)) {
        *(toon_style *)field = TOON_STYLE_NONE;
        return TOON_OK;
    }
    return toon_read_enum(reader, type, value, field);
}

/* The objects themselves are read once their models are loaded. */
static toon_status read_objects(toon_reader *reader, const toon_type *type, json_t *value,
                                void *field)
{
    (void)field;
    if (!json_is_array(value)) {
        return toon_reject_value(reader, value, "a list such as [{\"model\": \"cat.glb\"}]");
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        const size_t mark = toon_enter_index(reader, i);
        TOON_TRY(toon_check_keys(reader, type->keys, json_array_get(value, i)));
        if (!toon_has_key(json_array_get(value, i), "model")) {
            return toon_reject(reader, "an object needs a \"model\", the path of its file");
        }
        toon_leave(reader, mark);
    }
    return TOON_OK;
}

static json_t *write_objects(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)type;
    const toon_scene *scene = field;
    json_t *objects = json_array();
    for (size_t i = 0; objects && i < scene->entry_count; i++) {
        const toon_type *object = &toon_object_type;
        objects = toon_append(objects, object->write(writer, object, &scene->entries[i]));
    }
    return objects;
}

static const toon_type camera_type = {read_camera, write_camera, "camera", .keys = camera_keys};
static const toon_type lights_type = {read_lights, write_lights, "lights", .keys = light_keys};
static const toon_type lines_type = {read_lines, write_lines, "part", .keys = lines_keys};
static const toon_type ground_type = {read_ground, write_ground, "part", .keys = ground_keys};
static const toon_type objects_type = {read_objects, write_objects, "objects",
                                       .keys = toon_object_keys};

/* It is never written: the settings that it stands for are. */
static const toon_type style_type = {read_style, NULL, "word",
                                     TOON_WORDS("none", "cel", "soft", "comic", "pixel", "anime")};

static const toon_key scene_keys[] = {
    TOON_KEY_WHOLE("version", TOON_TYPE(read_version, write_version, "version"), "1",
                   "Of the format"),
    TOON_KEY_WHOLE("$schema", TOON_TYPE(toon_read_nothing, NULL, "path"), NULL, "For editors"),
    TOON_KEY(toon_scene, size, toon_size_type, "1024,1024", "Pixels; one number is a square",
             TOON_CHECKED(1, TOON_MAX_SIZE)),
    TOON_KEY(toon_scene, style, style_type, "none", "A set of keys that the rest is laid over"),
    TOON_KEY(toon_scene, up_axis, TOON_TYPE(TOON_ENUM("y", "z")), "y",
             "Which way is up in the models' files"),
    TOON_KEY(toon_scene, repair, toon_bool_type, NULL,
             "Mend faces that look inward, frame no far speck, and keep relaxed arms out of a "
             "skirt, as is the default with a style"),
    TOON_KEY(toon_scene, fit_hidden, toon_bool_type, NULL,
             "A sheet keeps room for hidden nodes, as is the default for a bare model"),
    TOON_KEY_AS("samples", toon_scene, frame.samples,
                TOON_TYPE(toon_read_int, toon_write_int, "samples"), "4", "Of coverage, per pixel"),
    TOON_KEY_AS("supersample", toon_scene, frame.supersample, toon_int_type, "1",
                "Draw this many times larger, and average down",
                TOON_CHECKED(1, TOON_MOST_SUPERSAMPLE)),
    TOON_KEY_AS(
        "color_space", toon_scene, frame.color_space, TOON_TYPE(TOON_ENUM("gamma", "linear")), NULL,
        "Compute on stored values, or decode sRGB first, the default with any model but OBJ"),
    TOON_KEY_AS("view", toon_scene, frame.view, TOON_TYPE(TOON_ENUM("shaded", "band")), "shaded",
                "`band` shows the tone alone"),
    TOON_KEY_AS("background", toon_scene, frame.background, toon_rgba_type, "clear",
                "Behind the objects"),
    TOON_KEY_AS("ambient", toon_scene, frame.ambient, toon_rgb_type, "black",
                "Light from all sides"),
    TOON_KEY_AS("lines", toon_scene, frame.lines, lines_type, NULL,
                "Ink at creases, depth jumps and borders between objects"),
    TOON_KEY_AS("pixel_art", toon_scene, frame.pixel_art, toon_pixel_art_type, NULL,
                "Hard pixels and few colours; see [Pixel art](pixel-art.md)"),
    TOON_KEY(toon_scene, ground, ground_type, NULL, "A shadow under the objects, with no floor"),
    TOON_KEY(toon_scene, camera, camera_type, NULL, "By default it frames the objects"),
    TOON_KEY_AS("lights", toon_scene, frame, lights_type, NULL,
                "By default one white light, above and beside the camera; `\"model\"` takes the "
                "models' own",
                TOON_CHECKED(0, TOON_MAX_LIGHTS)),
    TOON_KEY_WHOLE("objects", objects_type, NULL, "The models to draw"),
    TOON_KEY_WHOLE("attach", toon_attach_type, NULL,
                   "`FILE@NODE` adds an object whose `parent` is the first with that node",
                   .apart = true),
    TOON_KEY_WHOLE("humanoid", toon_aliases_type, NULL,
                   "The nodes that are [humanoid bones](clips.md#bones), in any of the files",
                   .apart = true),
    {0},
};

const toon_type toon_scene_type = {TOON_GROUP(toon_read_group, "group", scene_keys)};
