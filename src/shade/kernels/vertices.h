/* The vertex stage: into view space, pushed out if this is an outline, and onto the grid. */
#ifndef TOON_SHADE_KERNELS_VERTICES_H
#define TOON_SHADE_KERNELS_VERTICES_H

#include "raster/kernels/project.h"
#include "shade/kernels/sample.h"
#include "shade/shader.h"

/* A stream's values at the vertices base + index[lane * index_step]. A mesh may lack UVs and
 * colours. */
INLINE vf4 gather_stream(const toon_surface *surface, toon_stream stream, size_t base,
                         const int32_t *index, int index_step)
{
    if (!surface->streams[stream]) {
        const vf absent = vf_splat(stream == TOON_STREAM_COLOR ? 1 : 0);
        return (vf4){vf3_grey(absent), absent};
    }
    return vf4_gather((const char *)surface->streams[stream] + base * sizeof(toon_float4), index,
                      index_step);
}

INLINE vf4 read_stream(const toon_surface *surface, toon_stream stream, size_t first)
{
    return gather_stream(surface, stream, first, lane_numbers, 1);
}

INLINE vf2 tiled_uv(const toon_material *material, const vf4 *sets, int set)
{
    const vf2 uv = set == 0 ? (vf2){sets->xyz.x, sets->xyz.y} : (vf2){sets->xyz.z, sets->w};
    return (vf2){uv.x * material->uv_scale.x + material->uv_offset.x,
                 uv.y * material->uv_scale.y + material->uv_offset.y};
}

INLINE vf2 animate_uv(const toon_uv_animation *motion, vf2 uv, vf seconds)
{
    const vf2 turned =
        vf2_rotate((vf2){uv.x - 0.5f, uv.y - 0.5f}, vf2_from_degrees(seconds * motion->rotation));
    return (vf2){turned.x + (0.5f + seconds * motion->scroll.x),
                 turned.y + (0.5f + seconds * motion->scroll.y)};
}

/* A vector of points on a surface that are not fragments: vertices, or places along an edge. */
typedef struct loose_points {
    vf2 uv[2];
    vf4 color;
} loose_points;

static vf control_at_points(const toon_control *control, const loose_points *at)
{
    if (control->source == TOON_CONTROL_CONSTANT) {
        return vf_splat(control->value);
    }
    vf4 sample = at->color;
    if (control->source == TOON_CONTROL_MAP) {
        sample_map(&control->map,
                   (lookups){.count = 1, .uv = &at->uv[control->map.uv_set], .wanted = 1}, &sample);
    }
    return control_value(control, &sample);
}

/* From the values of the UV and colour streams. */
static loose_points points_with(const toon_surface *surface, vf4 sets, vf4 color)
{
    const toon_material *material = &surface->shader->material;
    loose_points at = {{tiled_uv(material, &sets, 0), tiled_uv(material, &sets, 1)}, color};
    if (surface->shader->moves_uv) {
        const vf seconds = control_at_points(&material->uv_animation.mask, &at) * surface->time;
        at.uv[0] = animate_uv(&material->uv_animation, at.uv[0], seconds);
        at.uv[1] = animate_uv(&material->uv_animation, at.uv[1], seconds);
    }
    return at;
}

static vf varying_width(const toon_surface *surface, size_t first)
{
    const loose_points at = points_with(surface, read_stream(surface, TOON_STREAM_UV, first),
                                        read_stream(surface, TOON_STREAM_COLOR, first));
    return vf_max(control_at_points(&surface->shader->material.outline.width, &at), vf_splat(0));
}

/* `pixel` is how many of the grid's pixels make one of the frame's. */
INLINE vf3 push_out(const toon_surface *surface, const toon_grid *grid, float pixel, size_t first,
                    vf3 position)
{
    const toon_outline *outline = &surface->shader->material.outline;
    const vf3 stored = read_stream(surface, TOON_STREAM_HULL, first).xyz;
    const vf3 normal = vf3_direction(&surface->normal_to_view, stored);
    const vf width = outline->width.source == TOON_CONTROL_CONSTANT ? vf_splat(outline->width.value)
                                                                    : varying_width(surface, first);
    const vf units_per_pixel = (grid->perspective ? -position.z : vf_splat(1)) * (1 / grid->scale);
    if (outline->units != TOON_OUTLINE_PIXELS) {
        const vf length = outline->units == TOON_OUTLINE_WORLD
                              ? width
                              : width * (float)grid->height * units_per_pixel;
        return vf3_add(position, vf3_scale(vf3_normalize(normal), length));
    }
    /* The way that the point moves on the screen as it follows its normal. */
    vf2 way = {normal.x, normal.y};
    if (grid->perspective) {
        way = (vf2){position.x * normal.z - normal.x * position.z,
                    position.y * normal.z - normal.y * position.z};
    }
    const vf unit = vf_inverse_sqrt(vf2_square(way));
    const vf length = width * pixel * units_per_pixel;
    return (vf3){position.x + way.x * unit * length, position.y + way.y * unit * length,
                 position.z};
}

/* Writes whole vectors, so `out` needs room for `count` rounded up. */
static void place_vertices(const toon_surface *surface, const toon_grid *grid, float pixel,
                           size_t first, size_t count, toon_screen_vertex *restrict out)
{
    for (size_t i = first; i < first + count; i += LANES) {
        vf3 position =
            vf3_point(&surface->to_view, read_stream(surface, TOON_STREAM_POSITION, i).xyz);
        if (surface->is_outline) {
            position = push_out(surface, grid, pixel, i, position);
        }
        project(grid, position, &out[i]);
    }
}

#endif
