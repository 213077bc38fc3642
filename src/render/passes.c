#include "render/passes.h"

#include "base/maths.h"
#include "base/memory.h"
#include "mesh/neighbours.h"
#include "mesh/solids.h"

/* Where a hull lies in its own surface, as at the rim of a flat sheet, the surface must win. This
 * is a few times the rounding error of a depth. */
static const float hull_depth_bias = 1.0f / (1 << 19);

static toon_surface surface_of(const toon_draws *draws, const toon_kept_draw *kept,
                               const toon_shot *shot)
{
    const toon_shader *shader = &draws->shaders[kept->shader];
    const toon_material *material = &shader->material;
    toon_surface surface = {
        .shader = shader,
        .to_view = toon_mat4_multiply(&shot->view, &kept->draw.transform),
        .mirrored = toon_mat4_mirrors(&kept->draw.transform),
        .alpha_cutoff = material->alpha == TOON_ALPHA_BLEND ? 0.5f : material->alpha_cutoff,
        .alpha_samples =
            material->alpha_per_sample || shot->kind == TOON_SHOT_SHADOW ? shot->grid.samples : 0,
        .tinted = material->tint_by_vertex_color && kept->streams[TOON_STREAM_COLOR],
        .time = kept->draw.time,
    };
    surface.normal_to_view = toon_mat4_for_normals(&surface.to_view);
    if (material->face.map.texture) {
        surface.face_forward =
            toon_vec3_normalize(toon_mat4_direction(&surface.to_view, material->face.forward));
        surface.face_up =
            toon_vec3_normalize(toon_mat4_direction(&surface.to_view, material->face.up));
    }
    for (size_t stream = 0; stream < TOON_STREAM_COUNT; stream++) {
        surface.streams[stream] = kept->streams[stream];
    }
    if (material->outline.vertex_normals) {
        surface.streams[TOON_STREAM_HULL] = kept->streams[TOON_STREAM_NORMAL];
    }
    return surface;
}

static void set_cull(toon_pass *pass, toon_cull cull)
{
    const bool front = cull != TOON_CULL_FRONT;
    const bool back = cull != TOON_CULL_BACK;
    pass->triangles.draw_counter_clockwise = pass->surface.mirrored ? back : front;
    pass->triangles.draw_clockwise = pass->surface.mirrored ? front : back;
}

/* Only colours blend. To any other shot a blended surface is a cutout. */
static toon_pass surface_pass(const toon_draws *draws, size_t index, const toon_shot *shot)
{
    const toon_kept_draw *kept = &draws->list[index];
    const toon_material *material = toon_draws_material(draws, index);
    const bool blended = material->alpha == TOON_ALPHA_BLEND;
    toon_pass pass = {
        .surface = surface_of(draws, kept, shot),
        .triangles = {.indices = kept->draw.mesh->indices},
        .mesh = kept->draw.mesh,
        .id = kept->draw.id,
        .holdout = kept->draw.holdout && (kept->behind || !shot->shades_holdouts),
        .blends = blended && shot->kind == TOON_SHOT_COLOR,
    };
    const bool may_drop = pass.surface.shader->has_alpha || pass.surface.alpha_cutoff > 1;
    pass.cuts = may_drop && !pass.blends && (blended || material->alpha == TOON_ALPHA_MASK);
    pass.writes_depth = !pass.blends || material->depth_write;
    set_cull(&pass, material->cull);
    if (shot->kind == TOON_SHOT_SHADOW) {
        set_cull(&pass, pass.cuts ? TOON_CULL_NONE : TOON_CULL_BACK);
        pass.triangles.one_sided = toon_mesh_solids(pass.mesh);
    }
    pass.sorted = pass.blends && material->sort_triangles;
    /* A sheet's lining must win over the sheet's own back. A hull would win over that too. */
    if (material->cull == TOON_CULL_NONE && shot->kind != TOON_SHOT_SHADOW &&
        !pass.surface.shader->has_hull) {
        pass.triangles.yielding_turn = pass.surface.mirrored ? -1 : 1;
    }
    return pass;
}

static bool shows_outlines(const toon_shot *shot)
{
    return shot->kind == TOON_SHOT_COLOR || shot->kind == TOON_SHOT_SILHOUETTE;
}

static void add_hull(toon_passes *passes, const toon_pass *surface, const toon_shot *shot)
{
    if (surface->surface.shader->has_hull && shows_outlines(shot)) {
        toon_pass *hull = &passes->list[passes->count++];
        *hull = *surface;
        hull->surface.is_outline = true;
        hull->sorted = false;
        hull->triangles.depth_bias = hull_depth_bias;
        set_cull(hull, TOON_CULL_FRONT);
    }
}

/* Ink is never blended, so to its contours a blended surface is a cutout. */
static toon_pass contours_of(const toon_pass *surface)
{
    toon_pass contours = *surface;
    contours.traced = surface;
    contours.sorted = false;
    contours.neighbours = toon_mesh_neighbours(surface->mesh);
    contours.cuts |= surface->blends && surface->surface.shader->has_alpha;
    if (surface->blends) { /* Glass keeps its edge, however faint it is. */
        contours.surface.alpha_cutoff =
            toon_max(surface->surface.shader->material.base_color.a / 2, 0.01f);
    }
    return contours;
}

static bool is_traced(const toon_draws *draws, size_t index, const toon_shot *shot)
{
    return draws->shaders[draws->list[index].shader].has_contours && shows_outlines(shot);
}

/* Their contours come before them all, so that they go over those that lie behind. */
static void add_blended(toon_passes *passes, const toon_draws *draws, const toon_shot *shot)
{
    toon_pass *contours = &passes->list[passes->count];
    size_t count = 0;
    for (size_t i = 0; shot->kind != TOON_SHOT_SHADOW && i < draws->count; i++) {
        const toon_material *material = toon_draws_material(draws, i);
        if (material->alpha == TOON_ALPHA_BLEND) {
            passes->blended[count++] =
                (toon_sort_item){(uint32_t)((int64_t)material->order - INT32_MIN), (uint32_t)i};
            passes->count += is_traced(draws, i, shot);
        }
    }
    toon_sort(passes->blended, count);
    for (size_t i = 0; i < count; i++) {
        toon_pass *surface = &passes->list[passes->count++];
        *surface = surface_pass(draws, passes->blended[i].index, shot);
        add_hull(passes, surface, shot);
        if (is_traced(draws, passes->blended[i].index, shot)) {
            *contours++ = contours_of(surface);
        }
    }
}

static void add_behind(toon_passes *passes, const toon_draws *draws, const toon_shot *shot)
{
    for (size_t i = 0; shot->kind == TOON_SHOT_COLOR && i < draws->count; i++) {
        if (draws->list[i].behind) {
            toon_pass *pass = &passes->list[passes->count++];
            *pass = surface_pass(draws, i, shot);
            pass->writes_depth = false;
            pass->flat = draws->list[i].color;
        }
    }
}

/* Outlines follow all the unblended surfaces, which by then hide most of them. */
bool toon_passes_list(toon_passes *passes, const toon_allocator *allocator, const toon_draws *draws,
                      const toon_shot *shot)
{
    passes->count = 0;
    if (!TOON_RESERVE_SCRATCH(allocator, passes->list, 2 * draws->count) ||
        !TOON_RESERVE_SCRATCH(allocator, passes->blended, 2 * draws->count)) {
        return false;
    }
    add_behind(passes, draws, shot);
    for (size_t i = 0; i < draws->count; i++) {
        const toon_material *material = toon_draws_material(draws, i);
        if (shot->kind == TOON_SHOT_SHADOW
                ? toon_casts_shadows(material)
                : material->alpha != TOON_ALPHA_BLEND && !draws->list[i].behind) {
            passes->list[passes->count++] = surface_pass(draws, i, shot);
        }
    }
    const size_t surfaces = passes->count;
    for (size_t i = 0; i < surfaces; i++) {
        add_hull(passes, &passes->list[i], shot);
    }
    for (size_t i = 0; i < surfaces && shows_outlines(shot); i++) {
        if (passes->list[i].surface.shader->has_contours) {
            passes->list[passes->count++] = contours_of(&passes->list[i]);
        }
    }
    add_blended(passes, draws, shot);
    return true;
}

void toon_passes_release(toon_passes *passes, const toon_allocator *allocator)
{
    toon_free(allocator, passes->list);
    toon_free(allocator, passes->blended);
}
