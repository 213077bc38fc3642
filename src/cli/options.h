/* What a command and an option are, and the command line once it is parsed. */
#ifndef TOON_CLI_OPTIONS_H
#define TOON_CLI_OPTIONS_H

#include <toonrast/toonrast.h>

enum {
    EXIT_USAGE = 2
};

/* Bits, so that an option can name the commands that take it. */
typedef enum command_id {
    RENDER = 1,
    ANIMATE = 2,
    SHEET = 4,
    INFO = 8,
    BENCH = 16,
} command_id;

typedef struct option option;
typedef struct options options;

typedef struct command {
    command_id id;
    const char *name, *arguments, *summary, *example;
    toon_status (*run)(const options *opts, toon_error *err);
} command;

typedef struct frame_range {
    int first, end;
} frame_range;

typedef struct setting_source {
    const option *option;
    char *key; /* Owned. */
} setting_source;

/* A field that is zero was not given. */
struct options {
    const command *command;
    const char **inputs; /* `input` is the first, or the one in hand. */
    size_t input_count;
    const toon_batch_job *in_batch; /* NULL unless this is one file's copy of the options. */
    const char *input, *output, *save_scene, *save_palette, *confine;
    bool help, version, quiet, strict, json;
    int threads, compression, bench_frames;
    toon_backend backend;
    toon_limits limits;
    double timeout, fps, seconds;

    bool turntable, circle_light;
    frame_range frames;

    int directions, padding, columns, max_size, pivot[2];
    double yaw, pitch, pixels_per_unit;
    bool once, normals, depth, fix_pivot, tile, pack, godot, strips;
    const char *prefix;
    const char **clips, **once_clips;
    size_t clip_count, once_clip_count;

    toon_setting *settings;
    setting_source *sources; /* One for each setting. */
    size_t setting_count;
};

/* Takes an option's value, which it may edit. On false it has said why. */
typedef bool option_reader(const option *opt, char *value, options *opts);

/* Names a choice; NULL past the last. */
typedef const char *choice_name(int index);

struct option {
    const char *name;     /* With its dashes. NULL makes the row a heading in the help. */
    const char *value;    /* What the help calls the value, or "its|only|choices"; NULL if none. */
    unsigned commands;    /* Those that take it. */
    option_reader *read;  /* Checks the value and stores it. */
    const char *help;     /* Also the manual's text: no last full stop, and the default in [ ]. */
    const char *letter;   /* The short form. */
    const char *key;      /* The scene key that gets the value; without one, `field` does. */
    size_t field;         /* An offset into `options`. */
    double min, max;      /* For numbers. */
    choice_name *choices; /* The library's list, in place of those in `value`. */
    bool scene_syntax;    /* Only the library can tell whether the value is well formed. */
};

#endif
