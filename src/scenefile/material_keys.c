/* The keys of a material. */
#include "scenefile/reader.h"
#include "scenefile/writer.h"

#include <string.h>

static const toon_rgb white = {1, 1, 1};

static bool is_black(toon_rgb color)
{
    return color.r == 0 && color.g == 0 && color.b == 0;
}

/* A part of the shader. `false` turns it off, and `true` stands for an empty object. */
static toon_status read_part(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    if (toon_means_off(value)) {
        const toon_material plain = toon_material_default();
        const ptrdiff_t offset = (const char *)field - (const char *)reader->material;
        memcpy(field, (const char *)&plain + offset, type->size);
        return TOON_OK;
    }
    return toon_means_on(value) ? TOON_OK : toon_read_group(reader, type, value, field);
}

/* A part that starts with its colour, which is white once the part is named. */
static toon_status read_glowing_part(toon_reader *reader, const toon_type *type, json_t *value,
                                     void *field)
{
    toon_rgb *color = field;
    *color = is_black(*color) ? white : *color;
    return read_part(reader, type, value, field);
}

static toon_status read_outline(toon_reader *reader, const toon_type *type, json_t *value,
                                void *field)
{
    toon_outline *outline = field;
    if (outline->width.source == TOON_CONTROL_CONSTANT && outline->width.value == 0) {
        outline->width.value = 2;
        outline->units = TOON_OUTLINE_PIXELS;
    }
    /* Nobody who types a width of 2 means an avatar's own unit, the metre. */
    if (reader->link->units && (toon_has_key(value, "width") || toon_has_key(value, "units"))) {
        outline->units = TOON_OUTLINE_PIXELS;
        reader->link->units = false;
    }
    return read_part(reader, type, value, field);
}

static toon_status read_bone(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    TOON_TRY(toon_text_type.read(reader, type, value, field));
    const char *bone = *(const char **)field;
    size_t node = 0;
    const toon_status status =
        bone ? toon_find_name(reader, TOON_MODEL_NODES, bone, &node) : TOON_OK;
    if (status != TOON_OK) {
        *(const char **)field = NULL;
    }
    return status;
}

static json_t *write_bone(toon_writer *writer, const toon_type *type, const void *field)
{
    return toon_text_type.write(writer, type, field);
}

#define PART_TYPE(part, read_fn, key_table)                                                        \
    {                                                                                              \
        .read = (read_fn), .write = toon_write_group, .keys = (key_table), .merges = true,         \
        .size = sizeof(part)                                                                       \
    }

static const toon_type bone_type = {.read = read_bone, .write = write_bone};
static const toon_type half_lambert_type = TOON_ENUM_TYPE("clamped", "wrapped", "squared");
static const toon_type alpha_type = TOON_ENUM_TYPE("store", "opaque", "mask", "blend");
static const toon_type cull_type = TOON_ENUM_TYPE("back", "front", "none");
static const toon_type shape_type = TOON_ENUM_TYPE("none", "dots", "lines", "dither");
static const toon_type units_type = TOON_ENUM_TYPE("pixels", "world", "height");

static const toon_key second_shade_keys[] = {
    TOON_KEY(toon_second_shade, color, toon_rgb_type),
    TOON_KEY(toon_second_shade, min, toon_float_type),
    TOON_KEY(toon_second_shade, max, toon_float_type),
    {0},
};

static const toon_key specular_keys[] = {
    TOON_KEY_ALWAYS(toon_specular, color, toon_rgb_type),
    TOON_KEY(toon_specular, size, toon_control_type),
    TOON_KEY(toon_specular, strength, toon_control_type),
    TOON_KEY(toon_specular, softness, toon_float_type),
    {0},
};

static const toon_key rim_keys[] = {
    TOON_KEY(toon_rim, color, toon_rgb_type),
    TOON_KEY(toon_rim, power, toon_float_type),
    TOON_KEY(toon_rim, lift, toon_float_type),
    TOON_KEY(toon_rim, banding, toon_banding_settings_type),
    TOON_KEY(toon_rim, light_mix, toon_float_type),
    TOON_KEY(toon_rim, map, toon_color_map_type),
    {0},
};

static const toon_key glow_keys[] = {
    TOON_KEY_ALWAYS(toon_glow, color, toon_rgb_type),
    TOON_KEY(toon_glow, map, toon_color_map_type),
    {0},
};

static const toon_key normal_map_keys[] = {
    TOON_KEY(toon_normal_map, map, toon_data_map_type),
    TOON_KEY(toon_normal_map, scale, toon_float_type),
    {0},
};

static const toon_key face_keys[] = {
    TOON_KEY(toon_face, map, toon_data_map_type), TOON_KEY(toon_face, forward, toon_vec3_type),
    TOON_KEY(toon_face, up, toon_vec3_type),      TOON_KEY(toon_face, softness, toon_float_type),
    TOON_KEY(toon_face, bone, bone_type),         {0},
};

static const toon_key pattern_keys[] = {
    TOON_KEY(toon_pattern, type, shape_type),
    TOON_KEY(toon_pattern, size, toon_float_type),
    TOON_KEY(toon_pattern, angle, toon_float_type),
    {0},
};

static const toon_key outline_keys[] = {
    TOON_KEY_ALWAYS(toon_outline, width, toon_control_type),
    TOON_KEY_ALWAYS(toon_outline, units, units_type),
    TOON_KEY(toon_outline, color, toon_rgb_type),
    TOON_KEY(toon_outline, light_mix, toon_float_type),
    TOON_KEY(toon_outline, vertex_normals, toon_bool_type),
    {0},
};

static const toon_key uv_animation_keys[] = {
    TOON_KEY(toon_uv_animation, scroll, toon_vec2_type),
    TOON_KEY(toon_uv_animation, rotation, toon_float_type),
    TOON_KEY(toon_uv_animation, mask, toon_control_type),
    {0},
};

static const toon_type second_shade_type =
    PART_TYPE(toon_second_shade, read_part, second_shade_keys);
static const toon_type specular_type = PART_TYPE(toon_specular, read_glowing_part, specular_keys);
static const toon_type rim_type = PART_TYPE(toon_rim, read_part, rim_keys);
static const toon_type glow_type = PART_TYPE(toon_glow, read_glowing_part, glow_keys);
static const toon_type normal_map_type = PART_TYPE(toon_normal_map, read_part, normal_map_keys);
static const toon_type face_type = PART_TYPE(toon_face, read_part, face_keys);
static const toon_type pattern_type = PART_TYPE(toon_pattern, read_part, pattern_keys);
static const toon_type outline_type = PART_TYPE(toon_outline, read_outline, outline_keys);
static const toon_type uv_animation_type =
    PART_TYPE(toon_uv_animation, read_part, uv_animation_keys);

const toon_key toon_material_keys[] = {
    TOON_KEY(toon_material, base_map, toon_color_map_type),
    TOON_KEY(toon_material, base_color, toon_rgba_type),
    TOON_KEY(toon_material, sss_map, toon_color_map_type),
    TOON_KEY(toon_material, sss_color, toon_rgb_type),
    TOON_KEY(toon_material, tint_by_vertex_color, toon_bool_type),
    TOON_KEY(toon_material, uv_scale, toon_scale2_type),
    TOON_KEY(toon_material, uv_offset, toon_vec2_type),
    TOON_KEY(toon_material, banding, toon_banding_settings_type),
    TOON_KEY(toon_material, half_lambert, half_lambert_type),
    TOON_KEY(toon_material, bias, toon_control_type),
    TOON_KEY(toon_material, normalize, toon_bool_type),
    TOON_KEY(toon_material, antialias, toon_bool_type),
    TOON_KEY(toon_material, unlit, toon_bool_type),
    TOON_KEY(toon_material, alpha, alpha_type),
    TOON_KEY(toon_material, alpha_cutoff, toon_float_type),
    TOON_KEY(toon_material, order, toon_int_type),
    TOON_KEY(toon_material, depth_write, toon_bool_type),
    TOON_KEY(toon_material, cull, cull_type),
    TOON_KEY(toon_material, cast_shadows, toon_bool_type),
    TOON_KEY(toon_material, receive_shadows, toon_bool_type),
    TOON_KEY(toon_material, second_shade, second_shade_type),
    TOON_KEY(toon_material, specular, specular_type),
    TOON_KEY(toon_material, rim, rim_type),
    TOON_KEY(toon_material, matcap, glow_type),
    TOON_KEY(toon_material, emission, glow_type),
    TOON_KEY(toon_material, normal_map, normal_map_type),
    TOON_KEY(toon_material, line_mask, toon_control_type),
    TOON_KEY(toon_material, face, face_type),
    TOON_KEY(toon_material, pattern, pattern_type),
    TOON_KEY(toon_material, outline, outline_type),
    TOON_KEY(toon_material, uv_animation, uv_animation_type),
    {0},
};

/* A shadow that nobody gave follows the base. Giving its image drops the tint that stood in. */
static void update_shade(const json_t *value, bool painted, toon_material_link *link,
                         toon_material *material)
{
    const bool colored = toon_has_key(value, "base_color");
    const bool washed = link->clay && !colored && material->base_map.texture;
    link->clay = link->clay && !colored && !washed;
    if (washed) {
        material->base_color = (toon_rgba){1, 1, 1, 1};
    }
    link->map = link->map && !toon_has_key(value, "sss_map");
    link->color = link->color && !toon_has_key(value, "sss_color");
    if (link->map && toon_has_key(value, "base_map")) {
        material->sss_map = material->base_map;
    }
    if (link->color && painted) {
        material->sss_color = white;
        link->color = false;
    }
    if (link->color && (colored || washed)) {
        const toon_rgba base = material->base_color;
        const toon_rgb tint = link->tint;
        material->sss_color = (toon_rgb){base.r * tint.r, base.g * tint.g, base.b * tint.b};
    }
}

static toon_status read_material(toon_reader *reader, const toon_type *type, json_t *value,
                                 void *field)
{
    toon_material *material = field;
    const toon_texture *shade = material->sss_map.texture;
    reader->material = material;
    TOON_TRY(toon_read_group(reader, type, value, field));
    const bool painted = material->sss_map.texture && material->sss_map.texture != shade;
    update_shade(value, painted, reader->link, material);
    return TOON_OK;
}

const toon_type toon_material_type = TOON_GROUP_TYPE(read_material, toon_material_keys);

json_t *toon_write_material_changes(toon_writer *writer, const toon_material *material,
                                    const toon_material *base)
{
    json_t *changes = toon_write_changes(writer, &toon_material_type, material, base);
    /* What is left out would follow the base, or be reset. */
    if (toon_has_key(changes, "base_map") && !toon_has_key(changes, "sss_map")) {
        changes = toon_put(changes, "sss_map", json_object());
    }
    if (toon_has_key(changes, "base_color") || toon_has_key(changes, "sss_map")) {
        const toon_type *rgb = &toon_rgb_type;
        changes = toon_put(changes, "sss_color", rgb->write(writer, rgb, &material->sss_color));
    }
    return changes;
}
