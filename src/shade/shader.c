#include "shade/shader.h"

#include "base/maths.h"
#include "base/memory.h"
#include "shade/banding/table.h"
#include "shade/texture.h"

#include <math.h>

uint32_t toon_pack_color(toon_rgba color)
{
    const float channels[] = {color.r, color.g, color.b, color.a};
    uint32_t packed = 0;
    for (size_t i = 0; i < 4; i++) {
        packed |= (uint32_t)(toon_clamp(channels[i], 0, 1) * 255 + 0.5f) << (8 * i);
    }
    return packed;
}

static toon_rgb decoded(toon_rgb color, bool linear)
{
    return linear ? (toon_rgb){toon_srgb_decode(color.r), toon_srgb_decode(color.g),
                               toon_srgb_decode(color.b)}
                  : color;
}

static toon_light light_in_view(toon_light light, const toon_mat4 *view)
{
    const bool point = light.type == TOON_LIGHT_POINT;
    if (!light.follows_camera) {
        light.vector =
            point ? toon_mat4_point(view, light.vector) : toon_mat4_direction(view, light.vector);
    }
    if (!point) {
        light.vector = toon_vec3_normalize(light.vector);
    }
    return light;
}

void toon_lighting_init(toon_lighting *lighting, const toon_frame *frame, const toon_mat4 *view,
                        float pixels_per_unit)
{
    const bool linear = frame->color_space == TOON_COLOR_LINEAR;
    *lighting = (toon_lighting){
        .light_count = frame->light_count,
        .ambient = decoded(frame->ambient, linear),
        .linear = linear,
        .perspective = frame->camera.ortho_height == 0,
        .band_view = frame->view == TOON_VIEW_BAND,
        .supersample = frame->supersample,
        .eye_turn = frame->camera.ortho_height == 0 ? 1 / pixels_per_unit : 0,
    };
    toon_rgb *sum = &lighting->all_light;
    *sum = lighting->ambient;
    for (int i = 0; i < frame->light_count; i++) {
        lighting->lights[i] = light_in_view(frame->lights[i], view);
        const toon_rgb color = lighting->lights[i].color = decoded(frame->lights[i].color, linear);
        lighting->has_shadows |= frame->lights[i].shadows;
        *sum = (toon_rgb){sum->r + color.r, sum->g + color.g, sum->b + color.b};
    }
}

static bool is_grey(toon_rgb color, float level)
{
    return color.r == level && color.g == level && color.b == level;
}

static bool same_map(const toon_map *a, const toon_map *b)
{
    return a->texture == b->texture && a->magnify == b->magnify && a->minify == b->minify &&
           a->mip == b->mip && a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v &&
           a->uv_set == b->uv_set && a->offset.x == b->offset.x && a->offset.y == b->offset.y &&
           a->scale.x == b->scale.x && a->scale.y == b->scale.y && a->rotation == b->rotation;
}

static bool has_alpha(const toon_material *material)
{
    const toon_texture *texture = material->base_map.texture;
    return material->alpha != TOON_ALPHA_OPAQUE &&
           (material->base_color.a != 1 || material->tint_by_vertex_color ||
            (texture && !texture->opaque));
}

static void find_parts(toon_shader *shader)
{
    const toon_material *m = &shader->material;
    const toon_uv_animation *motion = &m->uv_animation;
    shader->has_second_shade = !is_grey(m->second_shade.color, 1);
    shader->has_specular = !is_grey(m->specular.color, 0);
    shader->has_rim = !is_grey(m->rim.color, 0);
    shader->has_matcap = !is_grey(m->matcap.color, 0);
    shader->has_emission = !is_grey(m->emission.color, 0);
    shader->has_line_mask = m->line_mask.source != TOON_CONTROL_CONSTANT || m->line_mask.value != 1;
    const bool outlined =
        m->outline.width.source != TOON_CONTROL_CONSTANT || m->outline.width.value > 0;
    shader->has_hull = outlined && m->outline.method == TOON_OUTLINE_HULL;
    shader->has_contours = outlined && m->outline.method == TOON_OUTLINE_CONTOURS;
    shader->crease_cosine =
        m->outline.crease_angle > 0 ? toon_cos_degrees((double)m->outline.crease_angle) : -1;
    shader->moves_uv = motion->scroll.x != 0 || motion->scroll.y != 0 || motion->rotation != 0;
    shader->shares_map = same_map(&m->base_map, &m->sss_map);
    shader->has_alpha = has_alpha(m);
    shader->ink =
        toon_pack_color((toon_rgba){m->outline.color.r, m->outline.color.g, m->outline.color.b, 1});
}

static void decode_colors(toon_material *m, bool linear)
{
    toon_rgb base = {m->base_color.r, m->base_color.g, m->base_color.b};
    toon_rgb *const colors[] = {
        &base,         &m->sss_color,    &m->second_shade.color, &m->specular.color,
        &m->rim.color, &m->matcap.color, &m->emission.color,     &m->outline.color};
    for (size_t i = 0; i < TOON_COUNT_OF(colors); i++) {
        *colors[i] = decoded(*colors[i], linear);
    }
    m->base_color = (toon_rgba){base.r, base.g, base.b, m->base_color.a};
}

static toon_rgb product(toon_rgb a, toon_rgb b)
{
    return (toon_rgb){a.r * b.r, a.g * b.g, a.b * b.b};
}

/* Outside the core, the shares hold the lights' colours and the ambient already. */
static toon_tints tints_of(const toon_shader *shader, const toon_lighting *lighting)
{
    const toon_material *m = &shader->material;
    const toon_rgb base = {m->base_color.r, m->base_color.g, m->base_color.b};
    if (!shader->is_core) {
        return (toon_tints){.base = base, .sss = m->sss_color};
    }
    const toon_rgb light = lighting->lights[0].color;
    const toon_rgb all = lighting->all_light;
    const float mix = m->rim.light_mix;
    const toon_rgb on_rim = {1 + (all.r - 1) * mix, 1 + (all.g - 1) * mix, 1 + (all.b - 1) * mix};
    return (toon_tints){product(base, light), product(m->sss_color, light),
                        product(base, lighting->ambient), product(m->rim.color, on_rim)};
}

static void need_map(toon_needs *needs, const toon_map *map)
{
    needs->uv[map->uv_set] |= map->texture != NULL;
}

static void need_control(toon_needs *needs, const toon_control *control)
{
    needs->color |= control->source == TOON_CONTROL_VERTEX_COLOR;
    if (control->source == TOON_CONTROL_MAP) {
        need_map(needs, &control->map);
    }
}

static void need_banding(toon_needs *needs, const toon_banding *banding)
{
    needs->uv[0] |= toon_banding_reads(banding, TOON_READS_PIXEL);
    need_control(needs, &banding->row);
}

static void need_normal(toon_needs *needs, const toon_material *m)
{
    needs->normal = true;
    needs->position |= m->normal_map.map.texture != NULL;
    need_map(needs, &m->normal_map.map);
}

static bool is_lit_by_normal_alone(const toon_material *m, const toon_needs *needs)
{
    return !needs->position && !needs->to_eye && !m->antialias &&
           m->bias.source == TOON_CONTROL_CONSTANT &&
           m->banding.row.source == TOON_CONTROL_CONSTANT &&
           !toon_banding_reads(&m->banding, TOON_READS_PIXEL) && !m->face.map.texture &&
           m->pattern.type == TOON_PATTERN_NONE;
}

static void need_lighting(toon_needs *needs, const toon_shader *shader,
                          const toon_lighting *lighting)
{
    const toon_material *m = &shader->material;
    const toon_map *const maps[] = {&m->sss_map, &m->rim.map, &m->emission.map, &m->face.map};
    const toon_control *const controls[] = {&m->bias, &m->line_mask, &m->specular.size,
                                            &m->specular.strength};
    for (size_t i = 0; i < TOON_COUNT_OF(maps); i++) {
        need_map(needs, maps[i]);
    }
    for (size_t i = 0; i < TOON_COUNT_OF(controls); i++) {
        need_control(needs, controls[i]);
    }
    need_banding(needs, &m->banding);
    need_banding(needs, &m->rim.banding);
    need_normal(needs, m);
    for (int i = 0; i < lighting->light_count; i++) {
        needs->position |= lighting->lights[i].type == TOON_LIGHT_POINT;
    }
    needs->shadow = lighting->has_shadows && m->receive_shadows;
    needs->to_eye = shader->has_specular || shader->has_rim || shader->has_matcap;
    needs->position |= needs->shadow || (needs->to_eye && lighting->perspective);
    needs->lit_as_cel = shader->is_cel;
    needs->neighbours = !shader->is_cel && (m->antialias || shader->has_matcap ||
                                            (shader->has_rim && m->rim.width > 0));
    needs->lit_by_normal_alone = !lighting->band_view && is_lit_by_normal_alone(m, needs);
}

static void find_needs(toon_shader *shader, const toon_lighting *lighting)
{
    const toon_material *m = &shader->material;
    toon_needs placement = {0};
    if (shader->moves_uv) {
        need_control(&placement, &m->uv_animation.mask);
    }
    toon_needs base = placement;
    need_map(&base, &m->base_map);
    base.tint = true;

    shader->needs[TOON_PROGRAM_ALPHA_TEST] = base;
    shader->needs[TOON_PROGRAM_COLOR] = base;
    if (!m->unlit) {
        need_lighting(&shader->needs[TOON_PROGRAM_COLOR], shader, lighting);
    }
    shader->needs[TOON_PROGRAM_NORMAL] = placement;
    need_normal(&shader->needs[TOON_PROGRAM_NORMAL], m);
}

/* The dot(N, L) that gives a light value. */
static float cosine_at(const toon_material *m, float h)
{
    const float unbiased = h - m->bias.value;
    const bool squared = m->half_lambert == TOON_HALF_LAMBERT_SQUARED;
    return 2 * (squared ? sqrtf(toon_max(unbiased, 0)) : unbiased) - 1;
}

static void find_even_tones(toon_shader *shader, const toon_lighting *lighting)
{
    const toon_material *m = &shader->material;
    const toon_banding *banding = &m->banding;
    const float margin = 0.001f; /* For rounding. */
    shader->even_below = -2;
    shader->even_above = 2;
    shader->to_light = lighting->lights[0].vector;
    const bool by_normal = shader->is_cel || shader->needs[TOON_PROGRAM_COLOR].lit_by_normal_alone;
    if (!by_normal || lighting->light_count != 1 || !m->normalize) {
        return;
    }
    const bool step = toon_banding_reads(banding, TOON_READS_THRESHOLD);
    if (step || toon_banding_reads(banding, TOON_READS_EDGES)) {
        float low = step ? banding->threshold : toon_min(banding->min, banding->max);
        float high = step ? banding->threshold : toon_max(banding->min, banding->max);
        if (shader->has_second_shade) {
            low = toon_min(low, toon_min(m->second_shade.min, m->second_shade.max));
            high = toon_max(high, toon_max(m->second_shade.min, m->second_shade.max));
        }
        shader->even_below = cosine_at(m, low - margin);
        shader->even_above = cosine_at(m, high + margin);
    }
    if (m->half_lambert == TOON_HALF_LAMBERT_CLAMPED) {
        shader->even_below = toon_max(shader->even_below, -margin);
    }
}

static bool is_edge(const toon_banding *banding)
{
    return banding->type == TOON_BANDING_STEP || banding->type == TOON_BANDING_LINEARSTEP ||
           banding->type == TOON_BANDING_SMOOTHSTEP;
}

static bool is_cel(const toon_shader *shader, const toon_lighting *lighting)
{
    const toon_material *m = &shader->material;
    const bool plain_rim = is_edge(&m->rim.banding) && m->rim.power == 1 && !m->rim.map.texture;
    return shader->is_core && lighting->lights[0].type == TOON_LIGHT_DIRECTIONAL && m->antialias &&
           is_edge(&m->banding) && m->normalize && !m->normal_map.map.texture &&
           !m->face.map.texture && m->bias.source == TOON_CONTROL_CONSTANT &&
           m->specular.size.source == TOON_CONTROL_CONSTANT && !shader->has_matcap &&
           (!shader->has_rim || plain_rim);
}

void toon_shader_init(toon_shader *shader, const toon_material *material,
                      const toon_lighting *lighting)
{
    shader->material = *material;
    find_parts(shader);
    shader->is_core =
        lighting->light_count == 1 && lighting->lights[0].range == 0 && !lighting->lights[0].fill;
    shader->is_cel = is_cel(shader, lighting);
    shader->paints_over_bands = shader->has_specular || (shader->has_rim && !shader->is_cel) ||
                                shader->has_matcap || shader->has_emission || shader->has_line_mask;
    find_needs(shader, lighting);
    find_even_tones(shader, lighting);
    decode_colors(&shader->material, lighting->linear);
    shader->tints = tints_of(shader, lighting);
}
