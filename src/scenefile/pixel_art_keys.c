/* The keys of a scene's "pixel_art". */
#include "base/maths.h"
#include "codecs/palette_file.h"
#include "image/pixel_art.h"
#include "image/shrink.h"
#include "scenefile/assets.h"
#include "scenefile/tables.h"

static toon_status read_colors(toon_reader *reader, const toon_type *type, json_t *value,
                               void *field)
{
    reader->colors_given = true;
    return toon_read_int(reader, type, value, field);
}

static toon_status read_list(toon_reader *reader, json_t *list, toon_palette *palette)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const size_t mark = toon_enter_index(reader, i);
        toon_rgb color;
        TOON_TRY(toon_rgb_type.read(reader, &toon_rgb_type, json_array_get(list, i), &color));
        const uint32_t bytes = toon_opaque_color((int)(toon_min(color.r, 1) * 255 + 0.5f),
                                                 (int)(toon_min(color.g, 1) * 255 + 0.5f),
                                                 (int)(toon_min(color.b, 1) * 255 + 0.5f));
        if (!toon_palette_add(palette, bytes)) {
            return toon_reject(reader, "a palette has at most %d colours", TOON_MAX_COLORS);
        }
        toon_leave(reader, mark);
    }
    return TOON_OK;
}

static toon_status read_palette(toon_reader *reader, const toon_type *type, json_t *value,
                                void *field)
{
    (void)type;
    toon_palette palette = {0};
    if (json_is_array(value)) {
        TOON_TRY(read_list(reader, value, &palette));
    } else if (!toon_means_off(value)) {
        TOON_TRY(toon_read_named_file(reader, value, toon_read_palette, &palette));
    }
    uint32_t *colors = NULL;
    if (!TOON_ARENA_ARRAY(&reader->scene->arena, colors, (size_t)palette.count)) {
        return toon_fail_memory(reader->err);
    }
    toon_pixel_art *art = field;
    toon_keep_to_palette(art, &palette, colors);
    if (palette.count > 0 && !reader->colors_given) {
        art->colors = 0; /* A style's number is not meant to cut down the user's own. */
    }
    return TOON_OK;
}

static json_t *write_palette(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type;
    const toon_pixel_art *art = field;
    json_t *list = json_array();
    for (int i = 0; i < art->palette_count; i++) {
        list = toon_append(list, json_sprintf("#%06x", (unsigned)art->palette[i]));
    }
    return list;
}

static const toon_key keys[] = {
    TOON_KEY(toon_pixel_art, detail, toon_int_type, "0",
             "Choose each pixel from a drawing this many times larger",
             TOON_CHECKED(0, TOON_MOST_DETAIL)),
    TOON_KEY(toon_pixel_art, outline, toon_bool_type, "false",
             "With `detail`, the `lines` are one pixel round the figure, and a dark tone behind "
             "its nearer parts"),
    TOON_KEY(toon_pixel_art, ink_tint, toon_float_type, "0",
             "How far that outline takes a dark tone of what it borders", TOON_CHECKED(0, 1)),
    TOON_KEY(toon_pixel_art, colors, TOON_TYPE(read_colors, toon_write_int, "integer"), "0",
             "The most in a picture, animation or sheet, clear included; 0 for any number",
             TOON_CHECKED(0, TOON_MAX_COLORS)),
    TOON_KEY_WHOLE(
        "palette", TOON_TYPE(read_palette, write_palette, "palette"), NULL,
        "The only colours that may be used: a `.hex` or `.gpl` file, an image or a list"),
    TOON_KEY(toon_pixel_art, scale, toon_int_type, "1", "Save each pixel as this many by this many",
             TOON_RANGE(1, TOON_MOST_SCALE)),
    {0},
};

static toon_status read_pixel_art(toon_reader *reader, const toon_type *type, json_t *value,
                                  void *field)
{
    if (toon_means_off(value)) {
        *(toon_pixel_art *)field = toon_frame_default().pixel_art;
        return TOON_OK;
    }
    return toon_means_on(value) ? TOON_OK : toon_read_group(reader, type, value, field);
}

static json_t *write_pixel_art(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_frame plain = toon_frame_default();
    json_t *changes = toon_write_changes(writer, type, field, &plain.pixel_art);
    if (changes && json_object_size(changes) == 0) {
        json_decref(changes);
        return json_false();
    }
    return changes;
}

const toon_type toon_pixel_art_type = {read_pixel_art, write_pixel_art, "part", .keys = keys};
