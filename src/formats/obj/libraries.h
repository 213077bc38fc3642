/* The MTL files that an OBJ names, and the definition of each material that it uses. */
#ifndef TOON_FORMATS_OBJ_LIBRARIES_H
#define TOON_FORMATS_OBJ_LIBRARIES_H

#include "formats/obj/mtl.h"
#include "formats/obj/reader.h"

typedef struct toon_mtl_file {
    toon_file file;
    char *decoded;
} toon_mtl_file;

/* Starts as zero. */
typedef struct toon_mtl_libraries {
    toon_mtl_file *files;
    toon_mtl_entry *entries;
    size_t file_count, entry_count;
    bool incomplete; /* One is missing. */
} toon_mtl_libraries;

/* Sets out[i] to the entry for reader->materials[i] or, after a warning, leaves it zero. */
toon_status toon_mtl_look_up(toon_obj_reader *reader, toon_mtl_libraries *libraries,
                             toon_mtl_entry *out, toon_error *err);

/* Call it after a failure too. */
void toon_mtl_release(const toon_loader *loader, toon_mtl_libraries *libraries);

#endif
