#include "scene/seen.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "mesh/deform.h"
#include "shade/texture.h"

#include <math.h>

/* The smallest mip settles it for all but the faintest. */
static bool is_wholly_clear(const toon_texture *texture)
{
    if (texture->texels[texture->origins[texture->level_count - 1]] >> 24) {
        return false;
    }
    for (int y = 0; y < texture->heights[0]; y++) {
        for (int x = 0; x < texture->widths[0]; x++) {
            if (toon_texture_alpha(texture, x, y) > 0) {
                return false;
            }
        }
    }
    return true;
}

/* What a material does to the alpha of its vertices. */
typedef struct alpha_rule {
    float factor, least;       /* Their product with `factor` must reach `least`. */
    toon_float4 *vertex_color; /* NULL if it counts as 1. */
} alpha_rule;

static alpha_rule rule_of(const toon_draw *draw)
{
    const toon_material *m = draw->material;
    if (!m || (m->alpha != TOON_ALPHA_MASK && m->alpha != TOON_ALPHA_BLEND)) {
        return (alpha_rule){.factor = 1};
    }
    const toon_texture *texture = m->base_map.texture;
    return (alpha_rule){
        .factor = texture && is_wholly_clear(texture) ? 0 : m->base_color.a,
        .least = m->alpha == TOON_ALPHA_MASK ? m->alpha_cutoff : 0.5f / 255,
        .vertex_color = m->tint_by_vertex_color ? draw->mesh->streams[TOON_STREAM_COLOR] : NULL,
    };
}

static bool is_clear(alpha_rule rule, const uint32_t corners[3])
{
    toon_float4 *c = rule.vertex_color;
    const float most =
        c ? toon_max(toon_max(c[corners[0]][3], c[corners[1]][3]), c[corners[2]][3]) : 1;
    return most * rule.factor < rule.least;
}

/* In doubles, which hold the square of any float. Three points in a line, as far as floats can
 * tell, have none; nor has a triangle that a skin or a scale threw out of range. */
static double area_of(toon_vec3 a, toon_vec3 b, toon_vec3 c)
{
    const double u[] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    const double v[] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    const double n[] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                        u[0] * v[1] - u[1] * v[0]};
    const double area = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]) / 2;
    const double sides =
        u[0] * u[0] + u[1] * u[1] + u[2] * u[2] + v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
    return area > 1e-7 * sides ? area : 0;
}

toon_status toon_seen_find(toon_seen *seen, const toon_draw *draw, toon_error *err)
{
    const toon_mesh *mesh = draw->mesh;
    if (!TOON_RESERVE_SCRATCH(&seen->allocator, seen->points, mesh->vertex_count) ||
        !TOON_RESERVE_SCRATCH(&seen->allocator, seen->shows, mesh->vertex_count) ||
        !TOON_RESERVE_SCRATCH(&seen->allocator, seen->areas, mesh->triangle_count)) {
        return toon_fail_memory(err);
    }
    toon_draw_positions(draw, 0, mesh->vertex_count, seen->points);
    memset(seen->shows, 0, mesh->vertex_count * sizeof *seen->shows);
    const alpha_rule rule = rule_of(draw);
    const toon_vec3 *p = seen->points;
    double sum = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *at = &mesh->indices[3 * i];
        const double area = is_clear(rule, at) ? 0 : area_of(p[at[0]], p[at[1]], p[at[2]]);
        if (area > 0) {
            seen->shows[at[0]] = seen->shows[at[1]] = seen->shows[at[2]] = true;
        }
        seen->areas[i] = area;
        sum += area;
    }
    seen->area = sum;
    return TOON_OK;
}

void toon_seen_release(const toon_seen *seen)
{
    toon_free(&seen->allocator, seen->points);
    toon_free(&seen->allocator, seen->shows);
    toon_free(&seen->allocator, seen->areas);
}
