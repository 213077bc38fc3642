/* The keys of a material. */
#include "scenefile/tables.h"

#include <float.h>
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
    if (reader->derived->outline_units &&
        (toon_has_key(value, "width") || toon_has_key(value, "units"))) {
        outline->units = TOON_OUTLINE_PIXELS;
        reader->derived->outline_units = false;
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

static const toon_key second_shade_keys[] = {
    TOON_KEY(toon_second_shade, color, toon_rgb_type, "white", "Multiplies the shadow colour"),
    TOON_KEY(toon_second_shade, min, toon_float_type, "0.5", "It is full below this light value"),
    TOON_KEY(toon_second_shade, max, toon_float_type, "0.55", "It is gone above this one"),
    {0},
};

static const toon_key specular_keys[] = {
    TOON_KEY(toon_specular, color, toon_rgb_type, "white", "Its colour", .always = true),
    TOON_KEY(toon_specular, size, toon_control_type, "0.02", "Its reach, as 1 less a cosine"),
    TOON_KEY(toon_specular, strength, toon_control_type, "1", "Multiplies its colour"),
    TOON_KEY(toon_specular, softness, toon_float_type, "0", "Its edge", TOON_CHECKED(0, FLT_MAX)),
    TOON_KEY(toon_specular, stretch, toon_float_type, "0", "Draws it out into a band, as on hair",
             TOON_CHECKED(0, 1)),
    {0},
};

static const toon_key rim_keys[] = {
    TOON_KEY(toon_rim, color, toon_rgb_type, "black", "Its colour"),
    TOON_KEY(toon_rim, power, toon_float_type, "1", "Narrows it", TOON_CHECKED(0, FLT_MAX)),
    TOON_KEY(toon_rim, lift, toon_float_type, "0", "Widens it"),
    TOON_KEY(toon_rim, banding, toon_banding_settings_type, "none", "Turns it into flat tones"),
    TOON_KEY(toon_rim, light_mix, toon_float_type, "0", "How far lights tint it",
             TOON_CHECKED(0, 1)),
    TOON_KEY(toon_rim, map, toon_color_map_type, NULL, "Multiplies it and the matcap"),
    TOON_KEY(toon_rim, width, toon_float_type, "0",
             "Above 0, it keeps within these pixels of the edge on the light's side",
             TOON_CHECKED(0, TOON_MAX_SIZE)),
    {0},
};

static const toon_key glow_keys[] = {
    TOON_KEY(toon_glow, color, toon_rgb_type, "white", "Its colour", .always = true),
    TOON_KEY(toon_glow, map, toon_color_map_type, NULL, "Multiplies its colour"),
    {0},
};

static const toon_key normal_map_keys[] = {
    TOON_KEY(toon_normal_map, map, toon_data_map_type, NULL, "In tangent space, with green up"),
    TOON_KEY(toon_normal_map, scale, toon_float_type, "1", "Its strength"),
    {0},
};

static const toon_key face_keys[] = {
    TOON_KEY(toon_face, map, toon_data_map_type, NULL, "The redder, the longer a place stays lit"),
    TOON_KEY(toon_face, forward, toon_vec3_type, "0,0,1", "Where the face looks, in the model"),
    TOON_KEY(toon_face, up, toon_vec3_type, "0,1,0", "Where its top is"),
    TOON_KEY(toon_face, softness, toon_float_type, "0", "Its edge", TOON_CHECKED(0, FLT_MAX)),
    TOON_KEY(toon_face, bone, TOON_TYPE(read_bone, toon_write_text, "name"), NULL,
             "A bone or node that the axes turn with"),
    TOON_KEY(toon_face, smooth, toon_bool_type, "false",
             "Shade a humanoid's face as one simple shape; it needs no map"),
    {0},
};

static const toon_key pattern_keys[] = {
    TOON_KEY(toon_pattern, type, TOON_TYPE(TOON_ENUM("none", "dots", "lines", "dither")), "none",
             "Its shape"),
    TOON_KEY(toon_pattern, size, toon_float_type, "8", "Pixels", TOON_CHECKED(FLT_MIN, FLT_MAX)),
    TOON_KEY(toon_pattern, angle, toon_float_type, "0", "Degrees"),
    TOON_KEY(toon_pattern, smooth, toon_bool_type, "false", "Anti-alias the dots or lines"),
    {0},
};

static const toon_key outline_keys[] = {
    TOON_KEY(toon_outline, width, toon_control_type, "2",
             "In pixels unless it comes with `units`, even on MToon", TOON_CHECKED(0, FLT_MAX),
             .always = true),
    TOON_KEY(toon_outline, units, TOON_TYPE(TOON_ENUM("pixels", "world", "height")), "pixels",
             "Of `width`; `height` is the picture's", .always = true),
    TOON_KEY(toon_outline, color, toon_rgb_type, "black", "Its colour"),
    TOON_KEY(toon_outline, light_mix, toon_float_type, "0", "How far the shaded surface tints it",
             TOON_CHECKED(0, 1)),
    TOON_KEY(toon_outline, vertex_normals, toon_bool_type, "false",
             "Push a hull along each vertex's own normal"),
    TOON_KEY(toon_outline, method, TOON_TYPE(TOON_ENUM("hull", "contours")), "hull",
             "`contours` suits any mesh; `hull` needs a closed one"),
    TOON_KEY(toon_outline, crease_angle, toon_float_type, "0",
             "Contours include hard edges past this many degrees; 0 for none",
             TOON_CHECKED(0, 180)),
    {0},
};

static const toon_key uv_animation_keys[] = {
    TOON_KEY(toon_uv_animation, scroll, toon_vec2_type, "0,0", "UV per second"),
    TOON_KEY(toon_uv_animation, rotation, toon_float_type, "0", "Degrees per second"),
    TOON_KEY(toon_uv_animation, mask, toon_control_type, "1", "Multiplies both"),
    {0},
};

#define PART(member, read_fn, key_table, about)                                                    \
    TOON_KEY(toon_material, member,                                                                \
             TOON_TYPE(TOON_GROUP(read_fn, "part", key_table),                                     \
                       .size = sizeof(((toon_material *)NULL)->member)),                           \
             NULL, about)

const toon_key toon_material_keys[] = {
    TOON_KEY(toon_material, base_map, toon_color_map_type, NULL, "The lit colour"),
    TOON_KEY(toon_material, base_color, toon_rgba_type, "white", "Multiplies `base_map`"),
    TOON_KEY(toon_material, sss_map, toon_color_map_type, NULL, "The shadow colour"),
    TOON_KEY(toon_material, sss_color, toon_rgb_type, "white", "Multiplies `sss_map`"),
    TOON_KEY(toon_material, tint_by_vertex_color, toon_bool_type, "false",
             "Multiply both by the vertex colour; true in glTF"),
    TOON_KEY(toon_material, uv_scale, toon_scale2_type, "1", "Multiplies both UV sets"),
    TOON_KEY(toon_material, uv_offset, toon_vec2_type, "0,0", "Is then added to them"),
    TOON_KEY(toon_material, banding, toon_banding_settings_type, "smoothstep",
             "How the light value becomes a tone"),
    TOON_KEY(toon_material, half_lambert, TOON_TYPE(TOON_ENUM("clamped", "wrapped", "squared")),
             "clamped", "How the cosine becomes the light value"),
    TOON_KEY(toon_material, bias, toon_control_type, "0", "Added to the light value"),
    TOON_KEY(toon_material, normalize, toon_bool_type, "true",
             "Normalise the normal, and a point light's direction, at each pixel"),
    TOON_KEY(toon_material, antialias, toon_bool_type, "false",
             "Smooth the edges of bands, highlights, the rim and shadows"),
    TOON_KEY(toon_material, unlit, toon_bool_type, "false", "Show the base colour alone"),
    TOON_KEY(toon_material, alpha, TOON_TYPE(TOON_ENUM("store", "opaque", "mask", "blend")),
             "store", "Write it unblended, ignore it (as in glTF), cut out, or go over the rest"),
    TOON_KEY(toon_material, alpha_cutoff, toon_float_type, "0.5", "`mask` drops what is below"),
    TOON_KEY(toon_material, alpha_per_sample, toon_bool_type, "false",
             "`mask` has smooth edges, and keeps thin shapes at any size"),
    TOON_KEY(toon_material, sort_triangles, toon_bool_type, "false",
             "`blend` draws triangles from far to near"),
    TOON_KEY(toon_material, atlas, toon_bool_type, "false",
             "No map is read outside the box round a UV island"),
    TOON_KEY(toon_material, order, toon_int_type, "0", "Blended surfaces go in rising order"),
    TOON_KEY(toon_material, depth_write, toon_bool_type, "false", "They may hide later ones"),
    TOON_KEY(toon_material, cull, TOON_TYPE(TOON_ENUM("back", "front", "none")), "back",
             "The side that is not drawn"),
    TOON_KEY(toon_material, cast_shadows, toon_bool_type, "true", "It throws shadows"),
    TOON_KEY(toon_material, receive_shadows, toon_bool_type, "true", "Shadows fall on it"),
    PART(second_shade, read_part, second_shade_keys, "A darker tone inside the shadow"),
    PART(specular, read_glowing_part, specular_keys, "A stepped highlight"),
    PART(rim, read_part, rim_keys, "Light along the silhouette"),
    PART(matcap, read_glowing_part, glow_keys, "A picture of a sphere, read by the normal"),
    PART(emission, read_glowing_part, glow_keys, "Added whatever the light"),
    PART(normal_map, read_part, normal_map_keys, "Surface detail"),
    TOON_KEY(toon_material, line_mask, toon_control_type, "1", "Ink: multiplies all but emission"),
    PART(face, read_part, face_keys, "A clean shadow on a face"),
    PART(pattern, read_part, pattern_keys, "Halftone, hatching or dither"),
    PART(outline, read_outline, outline_keys, "Ink round the surface"),
    PART(uv_animation, read_part, uv_animation_keys, "Moving textures"),
    {0},
};

/* A shadow that nobody gave follows the base. Giving its image drops the tint that stood in. */
static void update_shade(const json_t *value, bool new_sss_map, toon_derived_keys *derived,
                         toon_material *material)
{
    const bool colored = toon_has_key(value, "base_color");
    const bool replaces_clay = derived->base_color && !colored && material->base_map.texture;
    derived->base_color = derived->base_color && !colored && !replaces_clay;
    if (replaces_clay) {
        material->base_color = (toon_rgba){1, 1, 1, 1};
    }
    derived->sss_map = derived->sss_map && !toon_has_key(value, "sss_map");
    derived->sss_color = derived->sss_color && !toon_has_key(value, "sss_color");
    if (derived->sss_map && toon_has_key(value, "base_map")) {
        material->sss_map = material->base_map;
    }
    if (derived->sss_color && new_sss_map) {
        material->sss_color = white;
        derived->sss_color = false;
    }
    if (derived->sss_color && (colored || replaces_clay)) {
        const toon_rgba base = material->base_color;
        const toon_rgb tint = derived->tint;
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
    const bool new_sss_map = material->sss_map.texture && material->sss_map.texture != shade;
    update_shade(value, new_sss_map, reader->derived, material);
    return TOON_OK;
}

const toon_type toon_material_type = {TOON_GROUP(read_material, "material", toon_material_keys)};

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
