#include "formats/obj/polygon.h"

#include "base/maths.h"
#include "base/memory.h"

#include <math.h>

enum {
    MOST_CONCAVE_CORNERS = 16384, /* The time grows with the square. */
    CORNERS_ON_STACK = 32,
};

typedef toon_obj_point point;

static point between(toon_polygon polygon, size_t from, size_t to)
{
    const point a = polygon.positions[polygon.corners[from].position];
    const point b = polygon.positions[polygon.corners[to].position];
    return (point){b.x - a.x, b.y - a.y, b.z - a.z};
}

static point cross(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point normalize(point v)
{
    const double squared = dot(v, v);
    const double scale = squared > 0 ? 1 / sqrt(squared) : 0;
    return (point){v.x * scale, v.y * scale, v.z * scale};
}

/* Its length is twice the area. */
static point area_normal(toon_polygon polygon)
{
    point sum = {0, 0, 0};
    for (size_t i = 2; i < polygon.count; i++) {
        const point part = cross(between(polygon, 0, i - 1), between(polygon, 0, i));
        sum = (point){sum.x + part.x, sum.y + part.y, sum.z + part.z};
    }
    return sum;
}

static point edge_after(toon_polygon polygon, size_t corner)
{
    return between(polygon, corner, corner + 1 < polygon.count ? corner + 1 : 0);
}

/* Within 0.0001 radians, which is ample for a weight, and unlike acos() the same on every system.
 */
static double angle_of(double cosine)
{
    const double x = fabs(cosine) < 1 ? fabs(cosine) : 1;
    const double angle =
        sqrt(1 - x) * (1.5707288 + x * (-0.2121144 + x * (0.0742610 - x * 0.0187293)));
    return cosine < 0 ? TOON_PI - angle : angle;
}

toon_vec3 toon_polygon_measure(toon_polygon polygon, float *angles)
{
    const point normal = normalize(area_normal(polygon));
    const point last = normalize(edge_after(polygon, polygon.count - 1));
    point before = last;
    for (size_t i = 0; i < polygon.count; i++) {
        const point after = i + 1 < polygon.count ? normalize(edge_after(polygon, i)) : last;
        const double angle = angle_of(-dot(before, after));
        const bool reflex = polygon.count > 3 && dot(cross(before, after), normal) < 0;
        angles[i] = (float)(reflex ? 2 * TOON_PI - angle : angle);
        before = after;
    }
    return (toon_vec3){(float)normal.x, (float)normal.y, (float)normal.z};
}

static bool is_convex(toon_polygon polygon, point normal)
{
    point before = edge_after(polygon, polygon.count - 1);
    for (size_t i = 0; i < polygon.count; i++) {
        const point after = edge_after(polygon, i);
        if (dot(after, after) == 0) { /* A repeated corner would hide the turn there. */
            continue;
        }
        if (dot(cross(before, after), normal) < 0 || dot(before, before) == 0) {
            return false;
        }
        before = after;
    }
    return true;
}

/* A corner in the ring that is left to cut, laid flat so that the ring runs counter-clockwise. */
typedef struct ring_corner {
    double x, y;
    uint32_t before, after;
    bool convex, ear;
} ring_corner;

static double turn(const ring_corner *a, const ring_corner *b, const ring_corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool same_place(const ring_corner *a, const ring_corner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* An ear can be cut off: its triangle turns the right way and holds no other corner. One in the
 * same place as its own does not count, which lets a face have holes that a slit leads to. A corner
 * that repeats its neighbour goes at no cost. */
static bool is_ear(const ring_corner *ring, uint32_t corner)
{
    const ring_corner *b = &ring[corner];
    const ring_corner *a = &ring[b->before];
    const ring_corner *c = &ring[b->after];
    if (!b->convex) {
        return same_place(a, b);
    }
    for (const ring_corner *p = &ring[c->after]; p != a; p = &ring[p->after]) {
        if (!p->convex && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
            !same_place(p, a) && !same_place(p, b) && !same_place(p, c)) {
            return false;
        }
    }
    return true;
}

static void update_convex(ring_corner *ring, uint32_t corner)
{
    ring_corner *b = &ring[corner];
    b->convex = turn(&ring[b->before], b, &ring[b->after]) > 0;
}

/* Dropping the axis that the face looks along most keeps straight lines exactly straight. */
static void lay_flat(toon_polygon polygon, point normal, ring_corner *ring)
{
    const double facing[3] = {normal.x, normal.y, normal.z};
    size_t axis = fabs(facing[0]) > fabs(facing[1]) ? 0 : 1;
    axis = fabs(facing[2]) > fabs(facing[axis]) ? 2 : axis;
    const uint32_t count = (uint32_t)polygon.count;
    for (uint32_t i = 0; i < count; i++) {
        const point p = between(polygon, 0, i);
        const double place[3] = {p.x, p.y, p.z};
        ring[i] =
            (ring_corner){.x = place[(axis + 1) % 3],
                          .y = facing[axis] < 0 ? -place[(axis + 2) % 3] : place[(axis + 2) % 3],
                          .before = (i + count - 1) % count,
                          .after = (i + 1) % count};
    }
    for (uint32_t i = 0; i < count; i++) {
        update_convex(ring, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        ring[i].ear = is_ear(ring, i);
    }
}

/* A face that crosses itself may run out of ears; then any corner goes. */
static toon_status cut_ears(const toon_loader *loader, ring_corner *ring, size_t count,
                            const uint32_t *vertices, uint32_t *out, toon_error *err)
{
    uint32_t corner = 0;
    for (size_t left = count; left >= 3; left--) {
        if (left % 256 == 0) {
            TOON_TRY(toon_loader_check_cancel(loader, err));
        }
        for (size_t tried = 0; tried < left && !ring[corner].ear; tried++) {
            corner = ring[corner].after;
        }
        const uint32_t before = ring[corner].before;
        const uint32_t after = ring[corner].after;
        *out++ = vertices[before];
        *out++ = vertices[corner];
        *out++ = vertices[after];
        ring[before].after = after;
        ring[after].before = before;
        if (left > 3) {
            update_convex(ring, before);
            update_convex(ring, after);
            ring[before].ear = is_ear(ring, before);
            ring[after].ear = is_ear(ring, after);
        }
        corner = ring[after].after;
    }
    return TOON_OK;
}

static toon_status cut_concave(const toon_loader *loader, toon_polygon polygon, point normal,
                               const uint32_t *vertices, uint32_t *out, toon_error *err)
{
    if (polygon.count > MOST_CONCAVE_CORNERS) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "a concave face has %zu corners, more than %d; export it as triangles",
                         polygon.count, MOST_CONCAVE_CORNERS);
    }
    ring_corner small[CORNERS_ON_STACK];
    ring_corner *large = NULL;
    if (polygon.count > CORNERS_ON_STACK &&
        !TOON_RESERVE(&loader->allocator, large, polygon.count)) {
        return toon_fail_memory(err);
    }
    ring_corner *ring = large ? large : small;
    lay_flat(polygon, normal, ring);
    const toon_status status = cut_ears(loader, ring, polygon.count, vertices, out, err);
    toon_free(&loader->allocator, large);
    return status;
}

toon_status toon_polygon_triangulate(const toon_loader *loader, toon_polygon polygon,
                                     const uint32_t *vertices, uint32_t *out, toon_error *err)
{
    if (polygon.count > 3) {
        const point normal = area_normal(polygon);
        if (!is_convex(polygon, normal)) {
            return cut_concave(loader, polygon, normal, vertices, out, err);
        }
    }
    for (size_t i = 2; i < polygon.count; i++) {
        *out++ = vertices[0];
        *out++ = vertices[i - 1];
        *out++ = vertices[i];
    }
    return TOON_OK;
}
