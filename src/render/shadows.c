#include "render/shadows.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <float.h>

enum {
    MARGIN = 6, /* Texels round the region, for the filter and the bias. */
    LEAST_SIDE_LIMIT = 1024,
    MOST_SIDE_LIMIT = 4096,
};

/* A texel is this share of the smallest pixel that it is seen in, if the map's side allows. */
static const float texel_per_pixel = 0.5f;

static toon_box intersect(toon_box a, toon_box b)
{
    return (toon_box){
        {toon_max(a.min.x, b.min.x), toon_max(a.min.y, b.min.y), toon_max(a.min.z, b.min.z)},
        {toon_min(a.max.x, b.max.x), toon_min(a.max.y, b.max.y), toon_min(a.max.z, b.max.z)}};
}

static toon_box draw_bounds(const toon_kept_draw *kept, const toon_mat4 *view)
{
    const toon_mat4 to_view = toon_mat4_multiply(view, &kept->draw.transform);
    return toon_box_transform(kept->bounds, &to_view);
}

/* A flat draw cannot shadow itself, so any shadow that it casts or takes lies within the bounds of
 * another. Leaving out the largest, usually a floor, spends the texels on what stands on it. */
static const toon_kept_draw *find_floor(const toon_draws *draws, const toon_mat4 *view)
{
    const toon_kept_draw *floor = NULL;
    float largest = 0;
    for (size_t i = 0; i < draws->count; i++) {
        const toon_kept_draw *kept = &draws->list[i];
        const toon_vec3 own = toon_vec3_sub(kept->bounds.max, kept->bounds.min);
        const toon_box seen = draw_bounds(kept, view);
        const float size = toon_vec3_length(toon_vec3_sub(seen.max, seen.min));
        if ((own.x == 0 || own.y == 0 || own.z == 0) && size > largest) {
            floor = kept;
            largest = size;
        }
    }
    return floor;
}

/* Where shadows may be, as `view` sees it. */
typedef struct extents {
    toon_box casters, receivers, solids;
} extents;

static extents measure(const toon_draws *draws, const toon_kept_draw *floor, toon_box given,
                       const toon_mat4 *view)
{
    if (toon_vec3_length(toon_vec3_sub(given.max, given.min)) > 0) {
        const toon_box seen = toon_box_transform(given, view);
        return (extents){seen, seen, seen};
    }
    extents all = {toon_box_empty(), toon_box_empty(), toon_box_empty()};
    for (size_t i = 0; i < draws->count; i++) {
        const toon_material *material = toon_draws_material(draws, i);
        const toon_box seen = draw_bounds(&draws->list[i], view);
        const bool casts = toon_casts_shadows(material);
        const bool receives = material->receive_shadows && !material->unlit;
        all.casters = casts ? toon_box_union(all.casters, seen) : all.casters;
        all.receivers = receives ? toon_box_union(all.receivers, seen) : all.receivers;
        all.solids = (casts || receives) && &draws->list[i] != floor
                         ? toon_box_union(all.solids, seen)
                         : all.solids;
    }
    return all;
}

static float units_per_pixel(const toon_grid *grid, float distance)
{
    return (grid->perspective ? distance : 1) / grid->scale;
}

/* The box, in the light's space, round the part of the view that spans the depth of `receivers`. */
static toon_box frustum_bounds(const toon_grid *grid, toon_box receivers, const toon_mat4 *to_light)
{
    toon_box bounds = toon_box_empty();
    for (int corner = 0; corner < 8; corner++) {
        const float distance =
            toon_max(corner & 4 ? -receivers.min.z : -receivers.max.z, grid->near_plane);
        const float half = units_per_pixel(grid, distance) / 2;
        const toon_vec3 point = {(corner & 1 ? half : -half) * (float)grid->width,
                                 (corner & 2 ? half : -half) * (float)grid->height, -distance};
        bounds = toon_box_include(bounds, toon_mat4_point(to_light, point));
    }
    return bounds;
}

/* What the maps of all lights are fitted to. */
typedef struct map_fit {
    const toon_draws *draws;
    const toon_shot *camera;
    const toon_kept_draw *floor;
    toon_box given;
    extents in_view;
} map_fit;

/* Returns a map without depths yet, of width 0 if no shadow can be seen. */
static toon_shadow_map fit_map(const map_fit *fit, toon_vec3 to_light)
{
    const toon_grid *grid = &fit->camera->grid;
    toon_shadow_map map = {.from_view = toon_mat4_view((toon_vec3){0}, to_light, (toon_vec3){0})};
    const toon_mat4 from_world = toon_mat4_multiply(&map.from_view, &fit->camera->view);
    const extents lit = measure(fit->draws, fit->floor, fit->given, &from_world);
    const toon_box seen = frustum_bounds(grid, fit->in_view.receivers, &map.from_view);
    const toon_box region =
        intersect(intersect(lit.casters, lit.receivers), intersect(lit.solids, seen));

    const float width = region.max.x - region.min.x;
    const float height = region.max.y - region.min.y;
    const float side_limit = toon_clamp(2 * (float)toon_max_int(grid->width, grid->height),
                                        LEAST_SIDE_LIMIT, MOST_SIDE_LIMIT);
    const float nearest = toon_max(-fit->in_view.solids.max.z, grid->near_plane);
    const float pixel = units_per_pixel(grid, nearest);
    map.texel = toon_max(texel_per_pixel * pixel, toon_max(width, height) / side_limit);
    /* Where two surfaces cross, a pixel's centre may lie that far inside the other one. */
    map.bias = map.texel + pixel;
    if (width > 0 && height > 0 && map.texel >= FLT_MIN && map.texel <= FLT_MAX) {
        map.width = (int)(width / map.texel) + 2 * MARGIN;
        map.height = (int)(height / map.texel) + 2 * MARGIN;
        map.from_view.m[12] = -(region.min.x + width / 2);
        map.from_view.m[13] = -(region.min.y + height / 2);
        map.from_view.m[14] = -(lit.solids.min.z + lit.solids.max.z) / 2;
    }
    return map;
}

static toon_status draw_map(toon_pipeline *pipeline, const toon_shot *camera, toon_shadow_map *map,
                            float **depths, toon_error *err)
{
    if (!TOON_RESERVE_SCRATCH(&pipeline->workers.allocator, *depths,
                              (size_t)map->width * (size_t)map->height)) {
        return toon_fail_memory(err);
    }
    toon_shot shot = {
        .kind = TOON_SHOT_SHADOW,
        .grid = {.samples = 1,
                 .scale = 1 / map->texel,
                 .near_plane = -FLT_MAX,
                 .far_depth = -FLT_MAX},
        .view = toon_mat4_multiply(&map->from_view, &camera->view),
        .depth = toon_packed_rows(*depths, map->width),
    };
    toon_grid_resize(&shot.grid, map->width, map->height);
    map->depth = *depths;
    return toon_shot_take(pipeline, shot, err);
}

toon_status toon_shadows_cast(toon_shadows *shadows, toon_pipeline *pipeline,
                              const toon_shot *camera, toon_box bounds, toon_error *err)
{
    toon_lighting *lighting = &pipeline->lighting;
    for (int i = 0; i < lighting->light_count; i++) {
        if (!lighting->lights[i].shadows) {
            continue;
        }
        map_fit fit = {.draws = &pipeline->draws, .camera = camera, .given = bounds};
        fit.floor = find_floor(fit.draws, &camera->view);
        fit.in_view = measure(fit.draws, fit.floor, bounds, &camera->view);
        lighting->shadows[i] = fit_map(&fit, lighting->lights[i].vector);
        if (lighting->shadows[i].width > 0) {
            TOON_TRY(draw_map(pipeline, camera, &lighting->shadows[i], &shadows->maps[i], err));
        }
    }
    return TOON_OK;
}

void toon_shadows_release(toon_shadows *shadows, const toon_allocator *allocator)
{
    for (size_t i = 0; i < TOON_MAX_LIGHTS; i++) {
        toon_free(allocator, shadows->maps[i]);
    }
}
