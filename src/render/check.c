#include "render/check.h"

#include "base/error.h"
#include "base/maths.h"
#include "image/pixel_art.h"
#include "image/shrink.h"
#include "mesh/mesh.h"
#include "shade/banding/table.h"
#include "shade/texture.h"

#include <float.h>
#include <stdio.h>

/* Keeps the first fault, so that each rule is one line. A field is named by `path` then `key`. */
typedef struct checker {
    toon_error *err;
    toon_status status;
    const toon_mesh *mesh;
} checker;

static void require(checker *c, bool holds, const char *path, const char *key, const char *fault)
{
    if (!holds && c->status == TOON_OK) {
        c->status = toon_fail(c->err, TOON_ERROR_ARGUMENT, "%s%s %s", path, key, fault);
        toon_error_set_key(c->err, path, key);
    }
}

static void check_range(checker *c, const char *path, const char *key, double value, double low,
                        double high)
{
    if ((value >= low && value <= high) || c->status != TOON_OK) {
        return;
    }
    c->status = high < (double)FLT_MAX
                    ? toon_fail(c->err, TOON_ERROR_ARGUMENT, "%s%s is %g; use %g to %g", path, key,
                                value, low, high)
                    : toon_fail(c->err, TOON_ERROR_ARGUMENT, "%s%s is %g; use %g or more", path,
                                key, value, low);
    toon_error_set_key(c->err, path, key);
}

static void check_not_negative(checker *c, const char *path, const char *key, float value)
{
    check_range(c, path, key, (double)value, 0, (double)FLT_MAX);
}

static void check_finite(checker *c, const char *path, const char *key, const void *floats,
                         size_t size)
{
    require(c, toon_all_finite(floats, size / sizeof(float)), path, key, "is not finite");
}

/* `value` is a float, or a struct of nothing else. */
#define CHECK_FINITE(c, path, key, value) check_finite(c, path, key, &(value), sizeof(value))

static void check_map(checker *c, const char *path, const toon_map *map)
{
    check_range(c, path, ".uv_set", map->uv_set, 0, 1);
    if (!map->texture) {
        return;
    }
    check_range(c, path, ".magnify", map->magnify, 0, TOON_FILTER_NEAREST);
    check_range(c, path, ".minify", map->minify, 0, TOON_FILTER_NEAREST);
    check_range(c, path, ".mip", map->mip, 0, TOON_MIP_FILTER_OFF);
    check_range(c, path, ".wrap_u", map->wrap_u, 0, TOON_WRAP_MIRROR);
    check_range(c, path, ".wrap_v", map->wrap_v, 0, TOON_WRAP_MIRROR);
    CHECK_FINITE(c, path, ".offset", map->offset);
    CHECK_FINITE(c, path, ".scale", map->scale);
    CHECK_FINITE(c, path, ".rotation", map->rotation);
}

static void check_control(checker *c, const char *path, const toon_control *control)
{
    CHECK_FINITE(c, path, "", control->value);
    if (control->source == TOON_CONTROL_CONSTANT) {
        return;
    }
    check_range(c, path, ".source", control->source, 0, TOON_CONTROL_MAP);
    check_range(c, path, ".channel", control->channel, 0, TOON_CHANNEL_A);
    CHECK_FINITE(c, path, ".scale", control->scale);
    if (control->source == TOON_CONTROL_VERTEX_COLOR) {
        require(c, !c->mesh || c->mesh->streams[TOON_STREAM_COLOR], path, "",
                "reads vertex colours, which the mesh lacks; use a number or a map");
        return;
    }
    require(c, control->map.texture, path, ".map", "has no texture");
    check_map(c, path, &control->map);
    const bool second = control->map.uv_set == 1;
    require(c, !c->mesh || c->mesh->has_uv_set[second], path, "",
            second ? "reads UV set 1, which the mesh lacks; use a number or vertex colours"
                   : "reads UV set 0, which the mesh lacks; use a number or vertex colours");
}

/* The paths of a banding and of its parts. */
typedef struct banding_paths {
    const char *self, *ramp, *row;
} banding_paths;

static void check_banding(checker *c, banding_paths paths, const toon_banding *banding)
{
    const toon_banding_type type = banding->type;
    check_range(c, paths.self, ".type", type, 0, TOON_STRATEGY_COUNT - 1);
    CHECK_FINITE(c, paths.self, ".threshold", banding->threshold);
    CHECK_FINITE(c, paths.self, ".min", banding->min);
    CHECK_FINITE(c, paths.self, ".max", banding->max);
    if (toon_banding_reads(banding, TOON_READS_RAMP)) {
        require(c, banding->ramp.texture, paths.ramp, "", "is missing; this strategy needs one");
        check_map(c, paths.ramp, &banding->ramp);
    }
    check_control(c, paths.row, &banding->row);
    require(c, type != TOON_BANDING_CUSTOM || banding->callback, paths.self, ".callback",
            "is NULL");
}

static void check_core(checker *c, const toon_material *m)
{
    check_map(c, "base_map", &m->base_map);
    check_map(c, "sss_map", &m->sss_map);
    CHECK_FINITE(c, "base_color", "", m->base_color);
    CHECK_FINITE(c, "sss_color", "", m->sss_color);
    CHECK_FINITE(c, "uv_scale", "", m->uv_scale);
    CHECK_FINITE(c, "uv_offset", "", m->uv_offset);
    check_banding(c, (banding_paths){"banding", "banding.ramp", "banding.row"}, &m->banding);
    check_range(c, "half_lambert", "", m->half_lambert, 0, TOON_HALF_LAMBERT_SQUARED);
    check_control(c, "bias", &m->bias);
    check_range(c, "alpha", "", m->alpha, 0, TOON_ALPHA_BLEND);
    CHECK_FINITE(c, "alpha_cutoff", "", m->alpha_cutoff);
    check_range(c, "cull", "", m->cull, 0, TOON_CULL_NONE);
}

static void check_tones(checker *c, const toon_material *m)
{
    CHECK_FINITE(c, "second_shade", "", m->second_shade);
    check_map(c, "normal_map.map", &m->normal_map.map);
    CHECK_FINITE(c, "normal_map", ".scale", m->normal_map.scale);
    check_map(c, "face.map", &m->face.map);
    check_not_negative(c, "face", ".softness", m->face.softness);
    if (m->face.map.texture) {
        const toon_vec3 side =
            toon_vec3_cross(toon_vec3_normalize(m->face.forward), toon_vec3_normalize(m->face.up));
        require(c, toon_vec3_length(side) > 0, "face", ".forward",
                "and face.up must be two different axes");
    }
    check_range(c, "pattern", ".type", m->pattern.type, 0, TOON_PATTERN_DITHER);
    require(c, m->pattern.size > 0, "pattern", ".size", "must be above 0");
    CHECK_FINITE(c, "pattern", ".size", m->pattern.size);
    CHECK_FINITE(c, "pattern", ".angle", m->pattern.angle);
}

static void check_glows(checker *c, const toon_material *m)
{
    CHECK_FINITE(c, "specular", ".color", m->specular.color);
    check_control(c, "specular.size", &m->specular.size);
    check_control(c, "specular.strength", &m->specular.strength);
    check_not_negative(c, "specular", ".softness", m->specular.softness);
    check_range(c, "specular", ".stretch", (double)m->specular.stretch, 0, 1);
    CHECK_FINITE(c, "rim", ".color", m->rim.color);
    check_not_negative(c, "rim", ".power", m->rim.power);
    CHECK_FINITE(c, "rim", ".lift", m->rim.lift);
    check_banding(c, (banding_paths){"rim.banding", "rim.banding.ramp", "rim.banding.row"},
                  &m->rim.banding);
    check_range(c, "rim", ".light_mix", (double)m->rim.light_mix, 0, 1);
    check_range(c, "rim", ".width", (double)m->rim.width, 0, TOON_MAX_SIZE);
    check_map(c, "rim.map", &m->rim.map);
    CHECK_FINITE(c, "matcap", ".color", m->matcap.color);
    check_map(c, "matcap.map", &m->matcap.map);
    CHECK_FINITE(c, "emission", ".color", m->emission.color);
    check_map(c, "emission.map", &m->emission.map);
}

static void check_ink(checker *c, const toon_material *m)
{
    check_control(c, "line_mask", &m->line_mask);
    check_control(c, "outline.width", &m->outline.width);
    if (m->outline.width.source == TOON_CONTROL_CONSTANT) {
        check_not_negative(c, "outline", ".width", m->outline.width.value);
    }
    check_range(c, "outline", ".units", m->outline.units, 0, TOON_OUTLINE_HEIGHT);
    CHECK_FINITE(c, "outline", ".color", m->outline.color);
    check_range(c, "outline", ".method", m->outline.method, 0, TOON_OUTLINE_CONTOURS);
    check_range(c, "outline", ".crease_angle", (double)m->outline.crease_angle, 0, 180);
    check_range(c, "outline", ".light_mix", (double)m->outline.light_mix, 0, 1);
}

toon_status toon_check_material(const toon_material *material, const toon_mesh *mesh,
                                toon_error *err)
{
    checker c = {.err = err, .mesh = mesh};
    check_core(&c, material);
    check_tones(&c, material);
    check_glows(&c, material);
    check_ink(&c, material);
    CHECK_FINITE(&c, "uv_animation", ".scroll", material->uv_animation.scroll);
    CHECK_FINITE(&c, "uv_animation", ".rotation", material->uv_animation.rotation);
    check_control(&c, "uv_animation.mask", &material->uv_animation.mask);
    return c.status;
}

toon_status toon_check_draw(const toon_draw *draw, toon_error *err)
{
    checker c = {.err = err};
    if (!draw->mesh) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "mesh is NULL");
    }
    CHECK_FINITE(&c, "transform", "", draw->transform);
    CHECK_FINITE(&c, "time", "", draw->time);
    if (draw->joints) {
        check_range(&c, "joint_count", "", (double)draw->joint_count,
                    (double)draw->mesh->joint_count, (double)FLT_MAX);
    }
    TOON_TRY(c.status);
    return draw->material ? toon_check_material(draw->material, draw->mesh, err) : TOON_OK;
}

static void check_camera(checker *c, const toon_camera *camera)
{
    CHECK_FINITE(c, "camera", ".eye", camera->eye);
    CHECK_FINITE(c, "camera", ".target", camera->target);
    CHECK_FINITE(c, "camera", ".up", camera->up);
    const toon_vec3 back = toon_vec3_normalize(toon_vec3_sub(camera->eye, camera->target));
    require(c, toon_vec3_length(back) > 0, "camera", ".eye",
            "and camera.target must be two different points");
    check_range(c, "camera", ".fov_y", (double)camera->fov_y, 0, 179.99);
    check_not_negative(c, "camera", ".ortho_height", camera->ortho_height);
    check_not_negative(c, "camera", ".near_plane", camera->near_plane);
    check_not_negative(c, "camera", ".far_plane", camera->far_plane);
    require(c, camera->far_plane == 0 || camera->far_plane > camera->near_plane, "camera",
            ".far_plane", "must lie beyond camera.near_plane");
}

static void check_light(checker *c, const toon_light *light, int index)
{
    char path[32];
    (void)snprintf(path, sizeof path, "lights[%d]", index);
    const bool point = light->type == TOON_LIGHT_POINT;
    check_range(c, path, ".type", light->type, 0, TOON_LIGHT_POINT);
    CHECK_FINITE(c, path, ".vector", light->vector);
    require(c, point || toon_vec3_length(light->vector) > 0, path, "", "has no direction");
    CHECK_FINITE(c, path, ".color", light->color);
    check_not_negative(c, path, ".range", light->range);
    require(c, !point || !light->shadows, path, ".shadows",
            "is set on a point light; only a directional one casts shadows");
}

toon_status toon_check_pixel_art(const toon_pixel_art *art, toon_error *err)
{
    checker c = {.err = err};
    check_range(&c, "pixel_art", ".detail", art->detail, 0, TOON_MOST_DETAIL);
    check_range(&c, "pixel_art", ".ink_tint", (double)art->ink_tint, 0, 1);
    check_range(&c, "pixel_art", ".colors", art->colors, 0, TOON_MAX_COLORS);
    check_range(&c, "pixel_art", ".palette_count", art->palette_count, 0, TOON_MAX_COLORS);
    require(&c, art->palette || art->palette_count == 0, "pixel_art", ".palette", "is NULL");
    check_range(&c, "pixel_art", ".scale", art->scale, 0, TOON_MOST_SCALE);
    return c.status;
}

toon_status toon_check_pixel_scale(const toon_pixel_art *art, int width, int height,
                                   toon_error *err)
{
    checker c = {.err = err};
    const int most = TOON_MAX_SIZE / toon_max_int(width, height);
    check_range(&c, "pixel_art", ".scale", toon_pixel_scale(art), 1, most);
    return c.status;
}

toon_status toon_check_frame(const toon_frame *frame, toon_error *err)
{
    checker c = {.err = err};
    check_camera(&c, &frame->camera);
    check_range(&c, "light_count", "", frame->light_count, 0, TOON_MAX_LIGHTS);
    for (int i = 0; c.status == TOON_OK && i < frame->light_count; i++) {
        check_light(&c, &frame->lights[i], i);
    }
    CHECK_FINITE(&c, "ambient", "", frame->ambient);
    CHECK_FINITE(&c, "background", "", frame->background);
    require(&c, frame->samples == 1 || frame->samples == 4, "samples", "", "must be 1 or 4");
    check_range(&c, "supersample", "", frame->supersample, 1, TOON_MOST_SUPERSAMPLE);
    check_range(&c, "color_space", "", frame->color_space, 0, TOON_COLOR_LINEAR);
    check_range(&c, "view", "", frame->view, 0, TOON_VIEW_BAND);
    check_range(&c, "lines", ".width", (double)frame->lines.width, 0, TOON_WIDEST_LINE);
    CHECK_FINITE(&c, "lines", ".color", frame->lines.color);
    check_range(&c, "lines", ".crease_angle", (double)frame->lines.crease_angle, 0,
                TOON_WIDEST_CREASE);
    CHECK_FINITE(&c, "shadow_bounds", "", frame->shadow_bounds);
    TOON_TRY(c.status);
    return toon_check_pixel_art(&frame->pixel_art, err);
}

toon_status toon_check_target(const toon_target *target, int supersample, toon_error *err)
{
    checker c = {.err = err};
    TOON_TRY(toon_check_image(
        &(toon_image){target->pixels, target->width, target->height, target->stride}, err));
    check_range(&c, "order", "", target->order, 0, TOON_PIXELS_BGRA);
    TOON_TRY(c.status);
    check_range(&c, "the longer side times supersample", "",
                toon_max_int(target->width, target->height) * supersample, 1, TOON_MAX_SIZE);
    toon_error_set_key(c.status == TOON_OK ? NULL : err, "", "supersample");
    return c.status;
}
