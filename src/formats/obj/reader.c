#include "formats/obj/reader.h"

#include "base/memory.h"

toon_status toon_obj_string(toon_obj_reader *reader, toon_text text, char **out, toon_error *err)
{
    if (!TOON_ARENA_ARRAY(&reader->arena, *out, toon_text_size(text) + 1)) {
        return toon_fail_memory(err);
    }
    memcpy(*out, text.at, toon_text_size(text));
    return TOON_OK;
}

void toon_obj_release_geometry(toon_obj_reader *reader)
{
    void *const arrays[] = {reader->positions, reader->colors,  reader->uvs,
                            reader->normals,   reader->corners, reader->faces};
    for (size_t i = 0; i < TOON_COUNT_OF(arrays); i++) {
        toon_free(&reader->loader->allocator, arrays[i]);
    }
    reader->positions = NULL;
    reader->colors = NULL;
    reader->uvs = NULL;
    reader->normals = NULL;
    reader->corners = NULL;
    reader->faces = NULL;
}
