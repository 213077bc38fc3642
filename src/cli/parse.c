#include "parse.h"

#include "system.h"
#include "table.h"
#include "text.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>

/* Returns the option of any of the `wanted` commands that `name` spells, or NULL. */
static const option *find_option(const char *name, unsigned wanted)
{
    for (const option *opt = option_table; opt < option_table + option_count; opt++) {
        if ((opt->commands & wanted) &&
            (strcmp(opt->name, name) == 0 || (opt->letter && strcmp(opt->letter, name) == 0))) {
            return opt;
        }
    }
    return NULL;
}

/* Returns the likelier of two names to be what was meant, or NULL if neither is near. `best` may be
 * NULL. */
static const char *nearer(const char *typed, const char *best, const char *name)
{
    return toon_nearest_name(typed, (const char *[]){best ? best : name, name}, 2);
}

static bool refuse_option(const char *name, const command *cmd)
{
    for (const command *other = commands; other < commands + command_count; other++) {
        if (find_option(name, other->id)) {
            return complain("%s is an option of %s, not of %s", name, other->name, cmd->name);
        }
    }
    const char *nearest = NULL;
    for (const option *opt = option_table; opt < option_table + option_count; opt++) {
        if (opt->commands & cmd->id) {
            nearest = nearer(name, nearest, opt->name);
        }
    }
    return nearest ? complain("unknown option %s; did you mean %s?", name, nearest)
                   : complain("unknown option %s", name);
}

/* Reads the option at `**next`, and moves past it and its value. */
static bool take_option(options *opts, char ***next)
{
    char *name = *(*next)++;
    char *value = strchr(name, '=');
    if (value) {
        *value++ = '\0';
    }
    const option *opt = find_option(name, opts->command->id);
    if (!opt) {
        return refuse_option(name, opts->command);
    }
    if (!opt->value) {
        return value ? complain("%s takes no value", name) : opt->read(opt, NULL, opts);
    }
    /* "-o --size 64" has lost a word, and must not write a file called "--size". */
    if (!value && **next && strncmp(**next, "--", 2) != 0) {
        value = *(*next)++;
    }
    if (!value || !*value) {
        return complain("%s needs a value: %s %s", name, name, label_value(opt).text);
    }
    return opt->read(opt, value, opts);
}

static bool take_command(options *opts, const char *name)
{
    const char *nearest = NULL;
    for (const command *cmd = commands; cmd < commands + command_count; cmd++) {
        if (strcmp(cmd->name, name) == 0) {
            opts->command = cmd;
            return true;
        }
        nearest = nearer(name, nearest, cmd->name);
    }
    if (nearest) {
        return complain("unknown command \"%s\"; did you mean %s?", name, nearest);
    }
    return complain("\"%s\" is not a command; start with one, as in: toonrast render %s", name,
                    commands[0].arguments);
}

static bool check_complete(const options *opts)
{
    const command *cmd = opts->command;
    const bool needs_output = cmd->id & (RENDER | ANIMATE | SHEET);
    for (size_t i = 1; !opts->output && i < opts->input_count; i++) {
        if (has_suffix(opts->inputs[i], ".png") || strcmp(opts->inputs[i], "-") == 0) {
            return complain("the output is named with -o, as in: -o %s", opts->inputs[i]);
        }
    }
    if (!opts->input || (needs_output && !opts->output)) {
        return complain("%s is missing: toonrast %s %s", opts->input ? "-o" : "the input file",
                        cmd->name, cmd->arguments);
    }
    if (opts->clip_count > 1 && cmd->id != SHEET) {
        return complain("%s plays one --clip; only sheet takes several", cmd->name);
    }
    const bool several_for_one =
        opts->input_count > 1 && opts->output && !strstr(opts->output, "{name}");
    if (several_for_one && cmd->id != SHEET) {
        return complain(
            "%s writes one output for one input, but got \"%s\" and \"%s\"; put {name} in -o "
            "for each to have its own, and quote a name that has spaces",
            cmd->name, opts->inputs[0], opts->inputs[1]);
    }
    if (several_for_one && opts->save_scene) {
        return complain("--save-scene writes one scene, and an atlas has several");
    }
    if (opts->pack && opts->columns > 0) {
        return complain("--pack leaves no columns; drop it or --columns");
    }
    if (opts->output && strcmp(opts->output, "-") == 0 && (cmd->id & (SHEET | BENCH))) {
        return complain("%s writes JSON too, so -o needs a file's name", cmd->name);
    }
    return true;
}

static bool take_input(void *user, const char *path)
{
    options *opts = user;
    if (opts->input && opts->command->id & (INFO | BENCH)) {
        return complain("%s takes one input, but got \"%s\" and \"%s\"; quote a name that has "
                        "spaces, and put several models in a scene file",
                        opts->command->name, opts->input, path);
    }
    const char **inputs = realloc((void *)opts->inputs, (opts->input_count + 1) * sizeof *inputs);
    if (!inputs) {
        return complain("out of memory");
    }
    inputs[opts->input_count++] = path;
    opts->inputs = inputs;
    opts->input = inputs[0];
    return true;
}

static bool take_arguments(options *opts, char **next)
{
    bool only_files = false;
    while (*next && !opts->help && !opts->version) {
        if (!only_files && strcmp(*next, "--") == 0) {
            only_files = true;
            next++;
        } else if (!only_files && (*next)[0] == '-' && (*next)[1]) {
            if (!take_option(opts, &next)) {
                return false;
            }
        } else if (!expand_wildcards(*next++, take_input, opts)) {
            return false;
        }
    }
    return opts->help || opts->version || check_complete(opts);
}

bool options_parse(options *opts, int argc, char **argv)
{
    *opts = (options){0};
    if (argc < 2) {
        return complain("a command is missing, as in: toonrast render %s", commands[0].arguments);
    }
    const option *first = find_option(strcmp(argv[1], "help") == 0 ? "--help" : argv[1], INFO);
    if (first && !first->value && first->read(first, NULL, opts) && (opts->help || opts->version)) {
        return argc == 2 || take_command(opts, argv[2]);
    }

    /* No word adds more than one entry to a list; the command's adds the cell's size. */
    opts->settings = calloc((size_t)argc, sizeof *opts->settings);
    opts->sources = calloc((size_t)argc, sizeof *opts->sources);
    opts->clips = calloc((size_t)argc, sizeof *opts->clips);
    opts->once_clips = calloc((size_t)argc, sizeof *opts->once_clips);
    if (!opts->once_clips || !opts->settings || !opts->sources || !opts->clips) {
        return complain("out of memory");
    }
    if (!take_command(opts, argv[1])) {
        return false;
    }
    static char default_cell[] = "128";
    const option *cell = find_option("--cell", opts->command->id);
    return (!cell || cell->read(cell, default_cell, opts)) && take_arguments(opts, argv + 2);
}

void options_release(options *opts)
{
    for (size_t i = 0; i < opts->setting_count; i++) {
        free(opts->sources[i].key);
    }
    free(opts->settings);
    free(opts->sources);
    free((void *)opts->inputs);
    free((void *)opts->clips);
    free((void *)opts->once_clips);
}
