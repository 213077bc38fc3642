/* The context's own keys, which stand for those options of the program that are no scene keys. */
#ifndef TOON_BINDINGS_OPTIONS_H
#define TOON_BINDINGS_OPTIONS_H

#include <toonrast/sheet.h>

typedef struct toon_names {
    const char **names;
    size_t count;
} toon_names;

typedef struct toon_sheet_options {
    toon_sheet_desc desc; /* Without its clips. */
    toon_names clip, no_loop;
} toon_sheet_options;

/* Starts as zero. Its texts are those of the settings that were read into it. */
typedef struct toon_options {
    toon_allocator allocator;
    int threads, compression;
    toon_backend backend;
    toon_load_desc load;
    toon_animation_desc animate;
    toon_sheet_options sheet;
} toon_options;

bool toon_is_option(const char *key);

toon_status toon_options_read(toon_options *options, const toon_setting *setting, toon_error *err);

/* Releases its lists, and zeroes it. */
void toon_options_clear(toon_options *options);

#endif
