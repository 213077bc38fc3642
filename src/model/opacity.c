#include "model/opacity.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "mesh/mesh.h"
#include "shade/texture.h"

#include <math.h>

enum {
    MOST_POINTS = 1 << 21, /* In a model, unless it has more triangles. */
    EDGE_TEXELS = 2,       /* How far a soft edge reaches to each side. */
};

/* Compression leaves an alpha a few levels short. */
static const float nearly_solid = 0.975f;
static const float nearly_clear = 0.025f;

/* How many of the points that were tried had each kind of alpha. */
typedef struct tally {
    size_t solid, clear;
    size_t edge;        /* Between the two, at the soft edge of a cutout. */
    size_t translucent; /* Between the two elsewhere, or not known for good. */
} tally;

/* A place on the base map, in texels, with the alpha that multiplies it. */
typedef struct point {
    float x, y, alpha;
} point;

static int texel_along(float place, int size, toon_wrap wrap)
{
    const int texel = (int)floorf(toon_clamp(place, -1e9f, 1e9f));
    if (wrap == TOON_WRAP_CLAMP) {
        return toon_max_int(toon_min_int(texel, size - 1), 0);
    }
    const int twice = (texel % (2 * size) + 2 * size) % (2 * size);
    return twice < size ? twice : wrap == TOON_WRAP_MIRROR ? 2 * size - 1 - twice : twice - size;
}

static float alpha_at(const toon_map *map, point p)
{
    const toon_texture *t = map->texture;
    return t ? p.alpha / 255 *
                   (float)toon_texture_alpha(t, texel_along(p.x, t->widths[0], map->wrap_u),
                                             texel_along(p.y, t->heights[0], map->wrap_v))
             : p.alpha;
}

static bool is_on_edge(const toon_map *map, point p)
{
    float least = 1;
    float most = 0;
    for (int y = -EDGE_TEXELS; y <= EDGE_TEXELS; y++) {
        for (int x = -EDGE_TEXELS; x <= EDGE_TEXELS; x++) {
            const float alpha = alpha_at(map, (point){p.x + (float)x, p.y + (float)y, p.alpha});
            least = toon_min(least, alpha);
            most = toon_max(most, alpha);
        }
    }
    return most - least > 0.75f;
}

static point point_at_vertex(const toon_material *m, const toon_mesh *mesh, uint32_t vertex)
{
    const toon_map *map = &m->base_map;
    point p = {0, 0, m->base_color.a};
    if (m->tint_by_vertex_color && mesh->streams[TOON_STREAM_COLOR]) {
        p.alpha *= mesh->streams[TOON_STREAM_COLOR][vertex][3];
    }
    if (!map->texture) {
        return p;
    }
    toon_float4 *uvs = mesh->streams[TOON_STREAM_UV];
    const toon_vec2 scale = map->scale.x != 0 || map->scale.y != 0 ? map->scale : (toon_vec2){1, 1};
    const float u = (uvs ? uvs[vertex][2 * (size_t)map->uv_set] : 0) * m->uv_scale.x;
    const float v = (uvs ? uvs[vertex][2 * (size_t)map->uv_set + 1] : 0) * m->uv_scale.y;
    p.x = ((u + m->uv_offset.x) * scale.x + map->offset.x) * (float)map->texture->widths[0];
    p.y = ((v + m->uv_offset.y) * scale.y + map->offset.y) * (float)map->texture->heights[0];
    return p;
}

/* Tries about one point to a texel, and at most `most` along a side. */
static void add_triangle(tally *opacity, const toon_map *map, const point c[3], float most)
{
    const point u = {c[1].x - c[0].x, c[1].y - c[0].y, c[1].alpha - c[0].alpha};
    const point v = {c[2].x - c[0].x, c[2].y - c[0].y, c[2].alpha - c[0].alpha};
    const float span = toon_max(toon_max(fabsf(u.x), fabsf(u.y)), toon_max(fabsf(v.x), fabsf(v.y)));
    const int steps = (int)toon_clamp(span + 1, 1, most);
    for (int i = 0; i < steps; i++) {
        for (int j = 0; i + j < steps; j++) {
            const float a = ((float)i + 1.0f / 3) / (float)steps;
            const float b = ((float)j + 1.0f / 3) / (float)steps;
            const point p = {c[0].x + a * u.x + b * v.x, c[0].y + a * u.y + b * v.y,
                             c[0].alpha + a * u.alpha + b * v.alpha};
            const float alpha = alpha_at(map, p);
            if (alpha >= nearly_solid || alpha <= nearly_clear) {
                *(alpha > nearly_clear ? &opacity->solid : &opacity->clear) += 1;
            } else {
                const bool edge = span > 2 * EDGE_TEXELS && is_on_edge(map, p);
                *(edge ? &opacity->edge : &opacity->translucent) += 1;
            }
        }
    }
}

static void add_part(tally *opacity, const toon_model *model, const toon_part *part)
{
    const toon_material *material = &model->materials[part->material].settings;
    const toon_map *map = &material->base_map;
    const toon_mesh *mesh = part->mesh;
    const bool varies = map->texture && !map->texture->opaque;
    const float each = (float)MOST_POINTS / (float)(model->info.triangle_count + 1);
    const float most = varies ? toon_max(sqrtf(2 * each), 1) : 1;
    opacity->translucent += varies && map->rotation != 0;
    for (size_t i = 0; i < mesh->triangle_count && opacity->translucent == 0; i++) {
        point corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = point_at_vertex(material, mesh, mesh->indices[3 * i + k]);
        }
        add_triangle(opacity, map, corners, most);
    }
}

/* An alpha that can change must stay blended. */
static void note_changes(const toon_model *model, tally *opacities)
{
    for (size_t i = 0; i < model->expression_count; i++) {
        const toon_expression *expression = &model->expressions[i];
        for (size_t k = 0; k < expression->material_count; k++) {
            opacities[expression->materials[k].material].translucent++;
        }
    }
    for (size_t i = 0; i < model->dial_count; i++) {
        const toon_dial *dial = &model->dials[i];
        if (dial->type == TOON_DIAL_RGBA || dial->type == TOON_DIAL_MAP) {
            opacities[dial->target].translucent++;
        }
    }
}

/* Wisps and fine leaves are smoother blended, so a cutout must be mostly solid. */
static toon_alpha plainest_mode(const tally *t)
{
    if (t->translucent > 0 || t->clear + 4 * t->edge >= t->solid) {
        return TOON_ALPHA_BLEND;
    }
    return t->clear + t->edge > 0 ? TOON_ALPHA_MASK : TOON_ALPHA_OPAQUE;
}

toon_status toon_model_find_opacity(toon_model *model, toon_error *err)
{
    tally *opacities = toon_alloc_zero(&model->allocator, model->material_count, sizeof *opacities);
    if (!opacities) {
        return toon_fail_memory(err);
    }
    note_changes(model, opacities);
    for (size_t i = 0; i < model->part_count; i++) {
        const toon_part *part = &model->parts[i];
        if (model->materials[part->material].settings.alpha == TOON_ALPHA_BLEND) {
            add_part(&opacities[part->material], model, part);
        }
    }
    for (size_t i = 0; i < model->material_count; i++) {
        model->materials[i].plainest_alpha = plainest_mode(&opacities[i]);
    }
    toon_free(&model->allocator, opacities);
    return TOON_OK;
}
