/* Expressions: named weights that drive morph targets, colours and texture transforms. */
#ifndef TOON_MODEL_EXPRESSION_H
#define TOON_MODEL_EXPRESSION_H

#include <toonrast/model.h>

/* The presets that another expression can hold back. */
typedef enum toon_expression_group {
    TOON_GROUP_NONE,
    TOON_GROUP_MOUTH,
    TOON_GROUP_BLINK,
    TOON_GROUP_LOOK,
    TOON_GROUP_COUNT,
} toon_expression_group;

typedef enum toon_override {
    TOON_OVERRIDE_NONE,
    TOON_OVERRIDE_BLEND, /* Holds the group back by the expression's weight. */
    TOON_OVERRIDE_BLOCK, /* Holds it back fully at any weight. */
} toon_override;

typedef struct toon_morph_bind {
    size_t node, target;
    float weight;
} toon_morph_bind;

typedef enum toon_bind_property {
    TOON_BIND_BASE_COLOR,
    TOON_BIND_EMISSION_COLOR,
    TOON_BIND_SHADE_COLOR, /* This and the next three are MToon's alone. */
    TOON_BIND_MATCAP_COLOR,
    TOON_BIND_RIM_COLOR,
    TOON_BIND_OUTLINE_COLOR,
    TOON_BIND_UV_TRANSFORM, /* Those before it are colours. */
    TOON_BIND_U_TRANSFORM,
    TOON_BIND_V_TRANSFORM,
} toon_bind_property;

/* The most that a channel of such a colour can be: light that is added may pass white. */
static inline float toon_brightest(toon_bind_property color)
{
    const bool added = color == TOON_BIND_EMISSION_COLOR || color == TOON_BIND_MATCAP_COLOR ||
                       color == TOON_BIND_RIM_COLOR;
    return added ? 1000 : 1;
}

typedef struct toon_material_bind {
    size_t material;
    toon_bind_property property;
    float target[4]; /* Linear RGBA; or a scale and an offset, with v pointing down. */
} toon_material_bind;

typedef struct toon_expression {
    const char *name;
    bool binary;
    bool is_morph_target; /* Its weight replaces its targets' own, and is not added to them. */
    toon_expression_group group;
    toon_override overrides[TOON_GROUP_COUNT];
    toon_morph_bind *morphs;
    toon_material_bind *materials;
    size_t morph_count, material_count;
} toon_expression;

/* A map's scale and offset as glTF has them, with v pointing down. Its rotation stays. */
void toon_map_get_top_down(const toon_map *map, float scale_offset[4]);
void toon_map_set_top_down(toon_map *map, const float scale_offset[4]);

#endif
