/* The types of plain values. Each may also come as text, which is all a setting has. */
#ifndef TOON_SCENEFILE_VALUES_H
#define TOON_SCENEFILE_VALUES_H

#include "scenefile/reader.h"
#include "scenefile/writer.h"

/* A scale is a vector, or one number for every axis. */
extern const toon_type toon_bool_type, toon_int_type, toon_float_type, toon_text_type,
    toon_vec2_type, toon_vec3_type, toon_scale2_type, toon_scale3_type, toon_size_type,
    toon_rgb_type, toon_rgba_type;

/* A share is a number from 0 to 1. */
toon_read_fn toon_read_enum, toon_read_float, toon_read_share, toon_read_int;
toon_write_fn toon_write_enum, toon_write_int, toon_write_text;

/* What goes in a toon_type for an enum with these words, and for an object with these keys. */
#define TOON_ENUM(...) toon_read_enum, toon_write_enum, "word", TOON_WORDS(__VA_ARGS__)
#define TOON_GROUP(read_fn, group_form, key_table)                                                 \
    (read_fn), toon_write_group, (group_form), .keys = (key_table), .merges = true

#endif
