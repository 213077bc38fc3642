/* JSON laid out as a person would type it. */
#ifndef TOON_SCENEFILE_PRINT_H
#define TOON_SCENEFILE_PRINT_H

#include <toonrast/output.h>

#include <jansson.h>

/* Puts short lists and objects on one line, and gives each number the fewest digits that bring its
 * float back. jansson gives a number a line of its own, and prints 0.3f as 0.30000001192092896. */
toon_status toon_print_json(json_t *document, toon_output *output, toon_error *err);

#endif
