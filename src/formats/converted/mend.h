/* Corrections to the glTF that Assimp makes of other formats. They edit g->root. */
#ifndef TOON_FORMATS_CONVERTED_MEND_H
#define TOON_FORMATS_CONVERTED_MEND_H

#include "formats/gltf/reader.h"

void toon_mend_materials(toon_gltf *g);

/* STL's only repeat the way that each triangle faces. */
void toon_drop_normals(toon_gltf *g);

void toon_mend_bvh(toon_gltf *g);

/* Of what the PLY file `source` holds, and Assimp loses. */
void toon_warn_of_ply(toon_gltf *g, toon_text source);

/* `source` is the FBX file. */
void toon_mend_fbx(toon_gltf *g, toon_text source);

#endif
