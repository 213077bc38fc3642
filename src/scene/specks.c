/* The triangles are sorted into rings round the centre of their area, and the rings are searched
 * for a gap with next to nothing beyond it. */
#include "scene/specks.h"

#include "base/error.h"
#include "base/memory.h"
#include "pose/draw.h"
#include "scene/seen.h"

#include <float.h>
#include <math.h>

/* A ring is the leading bits of a distance: four to each doubling. */
enum {
    RING_SHIFT = 21,
    RINGS = 1 << (31 - RING_SHIFT),
};

/* The triangles whose farthest corner is in one ring. */
typedef struct ring {
    double area;
    float inner, outer; /* The distances of their nearest and farthest corners. */
    size_t node;        /* Which draws the nearest, */
    toon_vec3 point;    /* and where that is. */
} ring;

typedef struct survey {
    toon_seen seen;
    double area, moments[3];
    toon_vec3 centre;
    float *distances; /* From there, of one draw's vertices. */
    ring *rings;
} survey;

static toon_status weigh_draw(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node;
    survey *s = context;
    TOON_TRY(toon_seen_find(&s->seen, draw, err));
    s->area += s->seen.area;
    for (size_t corner = 0; corner < 3 * draw->mesh->triangle_count; corner++) {
        const double area = s->seen.areas[corner / 3];
        const toon_vec3 p = toon_seen_corner(&s->seen, draw->mesh, corner);
        if (area > 0) {
            s->moments[0] += area * p.x;
            s->moments[1] += area * p.y;
            s->moments[2] += area * p.z;
        }
    }
    return TOON_OK;
}

static void add_triangle(survey *s, const toon_mesh *mesh, size_t triangle, size_t node)
{
    const uint32_t *corners = &mesh->indices[3 * triangle];
    const float *distances = s->distances;
    const float outer =
        toon_max(toon_max(distances[corners[0]], distances[corners[1]]), distances[corners[2]]);
    uint32_t bits = 0;
    memcpy(&bits, &outer, sizeof bits);
    ring *r = &s->rings[(bits >> RING_SHIFT) % RINGS];
    r->inner = r->area == 0 ? FLT_MAX : r->inner;
    for (size_t k = 0; k < 3; k++) {
        if (distances[corners[k]] < r->inner) {
            r->inner = distances[corners[k]];
            r->node = node;
            r->point = s->seen.points[corners[k]];
        }
    }
    r->area += s->seen.areas[triangle];
    r->outer = toon_max(r->outer, outer);
}

static toon_status sort_draw(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    survey *s = context;
    TOON_TRY(toon_seen_find(&s->seen, draw, err));
    if (!TOON_RESERVE_SCRATCH(&s->seen.allocator, s->distances, draw->mesh->vertex_count)) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < draw->mesh->vertex_count; i++) {
        s->distances[i] = toon_vec3_length(toon_vec3_sub(s->seen.points[i], s->centre));
    }
    for (size_t i = 0; i < draw->mesh->triangle_count; i++) {
        if (s->seen.areas[i] > 0) {
            add_triangle(s, draw->mesh, i, node);
        }
    }
    return TOON_OK;
}

/* Specks have under 1% of the area. The gap before them is over half the radius within it, and
 * over 25 times their size. The innermost such gap counts. */
static toon_bulk find_gap(const survey *s)
{
    toon_bulk bulk = {0};
    const ring *nearest = NULL;
    double beyond = 0;
    for (size_t i = RINGS; i-- > 0 && beyond < s->area / 100;) {
        const ring *r = &s->rings[i];
        if (r->area == 0) {
            continue;
        }
        const float gap = nearest ? nearest->inner - r->outer : 0;
        if (nearest && gap > r->outer / 2 && gap > 25 * sqrt(beyond)) {
            bulk = (toon_bulk){s->centre, r->outer + gap / 2, nearest->node, nearest->point};
        }
        nearest = !nearest || r->inner < nearest->inner ? r : nearest;
        beyond += r->area;
    }
    return bulk;
}

static toon_status run_survey(survey *s, toon_pose *pose, const toon_mat4 *transform,
                              toon_bulk *out, toon_error *err)
{
    TOON_TRY(toon_pose_visit(pose, transform, NULL, weigh_draw, s, err));
    if (s->area > 0) {
        const double weight = 3 * s->area;
        s->centre = (toon_vec3){(float)(s->moments[0] / weight), (float)(s->moments[1] / weight),
                                (float)(s->moments[2] / weight)};
        TOON_TRY(toon_pose_visit(pose, transform, NULL, sort_draw, s, err));
    }
    *out = find_gap(s);
    return TOON_OK;
}

toon_status toon_find_bulk(toon_pose *pose, const toon_mat4 *transform, toon_bulk *out,
                           toon_error *err)
{
    *out = (toon_bulk){0};
    if (!pose->has_specks) {
        return TOON_OK;
    }
    const toon_allocator *allocator = &pose->model->allocator;
    survey s = {.seen = {.allocator = *allocator},
                .rings = toon_alloc_zero(allocator, RINGS, sizeof(ring))};
    const toon_status status =
        s.rings ? run_survey(&s, pose, transform, out, err) : toon_fail_memory(err);
    toon_seen_release(&s.seen);
    toon_free(allocator, s.distances);
    toon_free(allocator, s.rings);
    return status;
}

typedef struct boxing {
    toon_seen seen;
    toon_bulk bulk;
    float top;
    toon_box *box;
} boxing;

static toon_status box_draw(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node;
    boxing *b = context;
    TOON_TRY(toon_seen_find(&b->seen, draw, err));
    for (size_t i = 0; i < draw->mesh->vertex_count; i++) {
        const toon_vec3 point = b->seen.points[i];
        if (b->seen.shows[i] && point.y <= b->top && !toon_is_speck(&b->bulk, point)) {
            *b->box = toon_box_include(*b->box, point);
        }
    }
    return TOON_OK;
}

toon_status toon_include_seen(toon_box *box, toon_pose *pose, const toon_mat4 *transform, float top,
                              toon_error *err)
{
    boxing b = {.seen = {.allocator = pose->model->allocator}, .top = top, .box = box};
    TOON_TRY(toon_find_bulk(pose, transform, &b.bulk, err));
    const toon_status status = toon_pose_visit(pose, transform, NULL, box_draw, &b, err);
    toon_seen_release(&b.seen);
    return status;
}
