#include "formats/gltf/materials.h"

#include "base/maths.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/mixes.h"

toon_rgb toon_gltf_color(const float linear[3], toon_bind_property property)
{
    float encoded[3];
    for (size_t i = 0; i < 3; i++) {
        encoded[i] =
            toon_clamp(toon_srgb_encode(toon_max(linear[i], 0)), 0, toon_brightest(property));
    }
    return (toon_rgb){encoded[0], encoded[1], encoded[2]};
}

void toon_surface_set_base(toon_surface *s, const float linear[4])
{
    const toon_rgb rgb = toon_gltf_color(linear, TOON_BIND_BASE_COLOR);
    s->material.base_color = (toon_rgba){rgb.r, rgb.g, rgb.b, toon_clamp(linear[3], 0, 1)};
}

float toon_gltf_emissive_strength(toon_gltf *g, const json_t *material)
{
    const json_t *older = toon_gltf_extension(g, material, "VRMC_materials_hdr_emissiveMultiplier");
    return toon_gltf_number(g, toon_gltf_extension(g, material, "KHR_materials_emissive_strength"),
                            "emissiveStrength",
                            toon_gltf_number(g, older, "emissiveMultiplier", 1));
}

static void read_emission(toon_surface *s, const json_t *json)
{
    toon_gltf *g = s->g;
    const float strength = toon_gltf_emissive_strength(g, json);
    float color[] = {0, 0, 0};
    toon_gltf_numbers(g, json, "emissiveFactor", color, 3);
    bool used = s->may_glow;
    for (size_t i = 0; i < 3; i++) {
        color[i] *= strength;
        used |= color[i] > 0;
    }
    if (!used) {
        return;
    }
    toon_glow *emission = &s->material.emission;
    emission->map = toon_surface_map(s, json, "emissiveTexture", TOON_TEXELS_COLOR);
    /* With its image lost, the whole surface would glow. */
    if (emission->map.texture || !toon_gltf_object(g, json, "emissiveTexture")) {
        emission->color = toon_gltf_color(color, TOON_BIND_EMISSION_COLOR);
    }
}

void toon_surface_read(toon_surface *s, const json_t *json)
{
    toon_gltf *g = s->g;
    s->material.unlit = !s->mtoon && toon_gltf_extension(g, json, "KHR_materials_unlit");
    toon_surface_read_base(s, json);
    if (!s->material.unlit) {
        read_emission(s, json);
        s->material.normal_map.map = toon_surface_map(s, json, "normalTexture", TOON_TEXELS_DATA);
        s->material.normal_map.scale =
            toon_gltf_number(g, toon_gltf_object(g, json, "normalTexture"), "scale", 1);
    }
    s->material.tint_by_vertex_color = !s->mtoon;
}

/* Its formats have no alpha mode, so the colour map's own alpha decides. */
static void read_converted(toon_surface *s, const json_t *json, size_t index)
{
    (void)index;
    toon_surface_map(s, toon_gltf_object(s->g, json, "pbrMetallicRoughness"), "baseColorTexture",
                     TOON_TEXELS_COLOR);
    const toon_coverage coverage = s->coverage;
    toon_surface_read(s, json);
    if (s->material.alpha == TOON_ALPHA_OPAQUE && coverage != TOON_COVERAGE_OPAQUE) {
        s->material.alpha = coverage == TOON_COVERAGE_CUTOUT ? TOON_ALPHA_MASK : TOON_ALPHA_BLEND;
    }
}

/* Assimp lists that extension for files that do not use it. */
const toon_gltf_layer toon_gltf_converted_layer = {{"KHR_materials_volume"}, read_converted};

static void read_surface(toon_gltf *g, size_t index, toon_surface *s)
{
    *s = (toon_surface){
        .g = g, .material = toon_material_default(), .uv = {.known = true, .second_set = 1}};
    const json_t *json = toon_gltf_entry(g, "materials", index);
    s->material.cull = toon_gltf_flag(g, json, "doubleSided") ? TOON_CULL_NONE : TOON_CULL_BACK;
    s->may_glow = toon_gltf_animates_glow(g, index);
    g->layer->read_material(s, json, index);
    if (!s->mtoon) {
        toon_material_derive_shade(&s->material);
    }
}

void toon_gltf_plan_materials(toon_gltf *g)
{
    const size_t count = toon_gltf_count(g, "materials") + 1;
    toon_gltf_expect(g, count, 3 * sizeof(toon_material)); /* In the model, and twice in a pose. */
    g->uv_uses = toon_gltf_alloc(g, &g->scratch, count, sizeof *g->uv_uses);
    g->images = toon_gltf_alloc(g, &g->scratch, toon_gltf_count(g, "images"), sizeof *g->images);
}

toon_gltf_uv_use toon_gltf_use_material(toon_gltf *g, size_t index)
{
    if (!g->uv_uses[index].known) {
        toon_surface surface;
        read_surface(g, index, &surface);
        g->uv_uses[index] = surface.uv;
    }
    return g->uv_uses[index];
}

void toon_gltf_read_materials(toon_gltf *g)
{
    const size_t in_file = toon_gltf_count(g, "materials");
    const size_t count = in_file + g->uv_uses[in_file].known;
    for (size_t i = 0; i < count && toon_gltf_ok(g); i++) {
        toon_surface s;
        read_surface(g, i, &s);
        const json_t *json = toon_gltf_entry(g, "materials", i);
        const char *name = json ? toon_gltf_text(g, json, "name", "") : "default";
        /* Exporters add a stand-in of their own, last and under the same name. */
        const bool stand_in = i + 1 == count && strcmp(name, "default") == 0;
        const toon_origin origin = stand_in ? TOON_ORIGIN_STAND_IN : TOON_ORIGIN_FILE;
        toon_gltf_check(g, toon_model_add_material(g->model, name, &s.material,
                                                   s.mtoon ? TOON_ORIGIN_MTOON : origin, g->err));
    }
}
