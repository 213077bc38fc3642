/* The ways to read an option's value. */
#ifndef TOON_CLI_VALUES_H
#define TOON_CLI_VALUES_H

#include "options.h"

option_reader read_flag, read_text, read_integer, read_number, read_choice, read_backend, read_size,
    read_frame_range, read_clip, read_aux;

/* "NAME=VALUE" sets the scene key made of the option's `key` and NAME. Where the option has a key,
 * the value may be left out, and is then 1. */
option_reader read_assignment;

/* A sheet's own. */
option_reader read_once_clip, read_export, read_tile, read_pivot;

typedef struct value_label {
    char text[256];
} value_label;

/* What the help calls an option's value, or "its|only|choices"; empty if it takes none. */
value_label label_value(const option *opt);

#endif
