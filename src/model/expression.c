#include "model/expression.h"

#include "base/maths.h"

#include <float.h>

void toon_map_get_top_down(const toon_map *map, float scale_offset[4])
{
    const bool unset = map->scale.x == 0 && map->scale.y == 0;
    const toon_vec2 scale = unset ? (toon_vec2){1, 1} : map->scale;
    scale_offset[0] = scale.x;
    scale_offset[1] = scale.y;
    scale_offset[2] = map->offset.x - toon_sin_degrees((double)map->rotation) * scale.y;
    scale_offset[3] = 1 - toon_cos_degrees((double)map->rotation) * scale.y - map->offset.y;
}

void toon_map_set_top_down(toon_map *map, const float scale_offset[4])
{
    const toon_vec2 scale = {scale_offset[0], scale_offset[1]};
    /* In a map, a scale of zero stands for the default. */
    map->scale = scale.x == 0 && scale.y == 0 ? (toon_vec2){FLT_MIN, 0} : scale;
    map->offset.x = scale_offset[2] + toon_sin_degrees((double)map->rotation) * scale.y;
    map->offset.y = 1 - toon_cos_degrees((double)map->rotation) * scale.y - scale_offset[3];
}
