/* The statements of an MTL file, as far as a toon picture has a use for them. */
#ifndef TOON_FORMATS_OBJ_MTL_H
#define TOON_FORMATS_OBJ_MTL_H

#include "base/text.h"
#include "io/loader.h"

typedef enum toon_mtl_slot {
    TOON_MTL_DIFFUSE,
    TOON_MTL_ALPHA,
    TOON_MTL_EMISSION,
    TOON_MTL_NORMAL,
    TOON_MTL_BUMP, /* Heights by the format, but exporters put normal maps here too. */
    TOON_MTL_SLOTS,
} toon_mtl_slot;

typedef struct toon_mtl_map {
    toon_text file; /* Empty if there is none. */
    toon_vec2 offset, scale;
    float strength;
    bool clamp;
    char channel;  /* As toon_overlay has it. */
    bool adjusted; /* An option that is skipped changes its values. */
} toon_mtl_map;

typedef struct toon_mtl_material {
    toon_rgb diffuse, emission;
    float alpha;
    bool has_dissolve; /* A `d` has set the alpha, which `Tr` then leaves alone. */
    toon_mtl_map maps[TOON_MTL_SLOTS];
} toon_mtl_material;

/* A material's name and its statements, which are read only if some face uses it. */
typedef struct toon_mtl_entry {
    const char *path; /* Of its file. */
    toon_text name, body;
    size_t line; /* Of its `newmtl`. */
} toon_mtl_entry;

/* Appends a file's materials to *entries, an array for toon_reserve(). They point into `text`. */
toon_status toon_mtl_list(const toon_loader *loader, const char *path, toon_text text,
                          toon_mtl_entry **entries, size_t *count, toon_error *err);

/* A value that cannot be read is a warning. */
toon_status toon_mtl_read(toon_loader *loader, const toon_mtl_entry *entry, toon_mtl_material *out,
                          toon_error *err);

#endif
