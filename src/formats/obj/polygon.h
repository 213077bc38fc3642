/* The geometry of one face, which may be concave and need not be flat. */
#ifndef TOON_FORMATS_OBJ_POLYGON_H
#define TOON_FORMATS_OBJ_POLYGON_H

#include "formats/obj/reader.h"

typedef struct toon_polygon {
    const toon_obj_point *positions;
    const toon_obj_corner *corners;
    size_t count;
} toon_polygon;

static inline toon_polygon toon_obj_face(const toon_obj_reader *reader, size_t face)
{
    const uint32_t first = reader->faces[face];
    return (toon_polygon){reader->positions, &reader->corners[first],
                          reader->faces[face + 1] - first};
}

/* Returns its unit normal, or zero if it has no area, and writes each corner's inner angle. */
toon_vec3 toon_polygon_measure(toon_polygon polygon, float *angles);

/* Writes count - 2 triangles. Corner i is written as vertices[i]. Any thread may call it. */
toon_status toon_polygon_triangulate(const toon_loader *loader, toon_polygon polygon,
                                     const uint32_t *vertices, uint32_t *out, toon_error *err);

#endif
