/* What a model holds, as JSON. */
#ifndef TOON_FORMATS_DESCRIBE_H
#define TOON_FORMATS_DESCRIBE_H

#include <toonrast/model.h>
#include <toonrast/output.h>

#include <jansson.h>

/* Both return NULL if memory runs out. */
json_t *toon_describe_model(const toon_model *model);
json_t *toon_describe_list(const toon_model *model, toon_model_list list);

/* Writes and releases a description, which is NULL if memory ran out. */
toon_status toon_write_description(json_t *document, const toon_allocator *allocator,
                                   toon_output *output, toon_error *err);

#endif
