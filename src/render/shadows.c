#include "render/shadows.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <float.h>

enum {
    MARGIN = 4,        /* Texels round the region, for the filter. */
    DEPTH_MARGIN = 32, /* The same along the light, for the slopes of surfaces. */
    MOST_DEPTH = 8192, /* In texels; a step of depth stays within half of one. */
    LEAST_SIDE_LIMIT = 512,
    MOST_SIDE_LIMIT = 4096,
};

/* A texel is this many of the smallest pixel that it is seen in, if the map's side allows. */
static const float pixels_per_texel = 1.4f;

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

/* A map, and the view of the world that it is drawn in. */
typedef struct fitted_map {
    toon_shadow_map map; /* Without texels yet. Its width is 0 if no shadow can be seen. */
    toon_mat4 view;
} fitted_map;

static toon_mat4 scaled_and_moved(const toon_mat4 *m, toon_vec3 scale, toon_vec3 offset)
{
    const toon_mat4 change = toon_mat4_compose(offset, (toon_vec3){0}, scale);
    return toon_mat4_multiply(&change, m);
}

/* A small map is centred where its tiles meet, so that threads can share it evenly. */
static int side_for(float texels)
{
    return toon_max_int((int)texels + 2 * MARGIN, 2 * TOON_TILE_SIZE);
}

static float blank_for(float texels)
{
    return (float)(side_for(texels) - 2 * MARGIN - (int)texels) / 2;
}

/* `region` is in the space that `to_light` leads to from the camera's. */
static fitted_map map_over(toon_box region, const toon_mat4 *to_light, const toon_shot *camera,
                           float texel, float pixel)
{
    const toon_vec3 size = toon_vec3_sub(region.max, region.min);
    const float texel_depth = TOON_SHADOW_TOP / (size.z / texel + 2 * DEPTH_MARGIN);
    const float *m = to_light->m;
    toon_shadow_map map = {
        .width = side_for(size.x / texel),
        .height = side_for(size.y / texel),
        .blank = {blank_for(size.x / texel), blank_for(size.y / texel)},
        .to_light = {m[2], m[6], m[10]},
        .tilts = {toon_vec3_scale((toon_vec3){m[0], m[4], m[8]}, -texel_depth),
                  toon_vec3_scale((toon_vec3){m[1], m[5], m[9]}, texel_depth)},
        /* Where two surfaces cross, a pixel's centre may lie that far inside the other one. */
        .bias = texel_depth * (0.5f + pixel / texel),
        .onset = texel_depth,
    };
    const toon_mat4 centred = scaled_and_moved(
        to_light, (toon_vec3){1 / texel, 1 / texel, texel_depth / texel},
        (toon_vec3){-(region.min.x + size.x / 2) / texel, -(region.min.y + size.y / 2) / texel,
                    (DEPTH_MARGIN - region.min.z / texel) * texel_depth});
    map.from_view =
        scaled_and_moved(&centred, (toon_vec3){1, -1, 1},
                         (toon_vec3){(float)map.width / 2 - 1.5f, (float)map.height / 2 - 1.5f, 0});
    return (fitted_map){map, toon_mat4_multiply(&centred, &camera->view)};
}

static fitted_map fit_map(const map_fit *fit, toon_vec3 direction)
{
    const toon_shot *camera = fit->camera;
    const toon_grid *grid = &camera->grid;
    const toon_mat4 to_light = toon_mat4_view((toon_vec3){0}, direction, (toon_vec3){0});
    const toon_mat4 from_world = toon_mat4_multiply(&to_light, &camera->view);
    const extents lit = measure(fit->draws, fit->floor, fit->given, &from_world);
    const toon_box seen = frustum_bounds(grid, fit->in_view.receivers, &to_light);
    const toon_box solids_seen = intersect(lit.solids, seen);
    toon_box region = intersect(intersect(lit.casters, lit.receivers), solids_seen);
    /* Casters above this range are drawn at its top, and a floor below it at its bottom. */
    region.max.z = toon_min(lit.solids.max.z, seen.max.z);
    region.min.z = toon_min(solids_seen.min.z, region.max.z);

    const toon_vec3 size = toon_vec3_sub(region.max, region.min);
    const float frame_side = (float)toon_max_int(grid->width, grid->height) / camera->pixel;
    const float side_limit = toon_clamp(frame_side, LEAST_SIDE_LIMIT, MOST_SIDE_LIMIT);
    const float nearest = toon_max(-fit->in_view.solids.max.z, grid->near_plane);
    const float pixel = units_per_pixel(grid, nearest);
    const float least = toon_max(toon_max(size.x, size.y) / side_limit, size.z / MOST_DEPTH);
    const float texel = toon_max(pixels_per_texel * pixel * camera->pixel, least);
    const bool usable = size.x > 0 && size.y > 0 && texel >= 1e-25f && texel <= FLT_MAX;
    return usable ? map_over(region, &to_light, camera, texel, pixel) : (fitted_map){0};
}

static toon_status draw_map(toon_pipeline *pipeline, fitted_map *fitted, uint32_t **texels,
                            toon_error *err)
{
    toon_shadow_map *map = &fitted->map;
    if (!TOON_RESERVE_SCRATCH(&pipeline->workers.allocator, *texels,
                              (size_t)map->width * (size_t)map->height)) {
        return toon_fail_memory(err);
    }
    toon_shot shot = {
        .kind = TOON_SHOT_SHADOW,
        .grid = {.samples = TOON_MAX_SAMPLES, .scale = 1, .near_plane = -FLT_MAX},
        .view = fitted->view,
        .depth = toon_packed_rows(*texels, map->width),
    };
    toon_grid_resize(&shot.grid, map->width, map->height);
    map->texels = *texels;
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
        fitted_map fitted = fit_map(&fit, lighting->lights[i].vector);
        if (fitted.map.width > 0) {
            TOON_TRY(draw_map(pipeline, &fitted, &shadows->maps[i], err));
        }
        lighting->shadows[i] = fitted.map;
    }
    return TOON_OK;
}

void toon_shadows_release(toon_shadows *shadows, const toon_allocator *allocator)
{
    for (size_t i = 0; i < TOON_MAX_LIGHTS; i++) {
        toon_free(allocator, shadows->maps[i]);
    }
}
