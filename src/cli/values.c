#include "values.h"

#include "text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool add_setting(const option *opt, options *opts, const char *name, const char *value)
{
    const char *prefix = opt->key ? opt->key : "";
    const size_t size = strlen(prefix) + strlen(name) + 1;
    char *key = malloc(size);
    if (!key) {
        return complain("out of memory");
    }
    (void)snprintf(key, size, "%s%s", prefix, name);
    opts->sources[opts->setting_count] = (setting_source){opt, key};
    opts->settings[opts->setting_count++] = (toon_setting){key, value};
    return true;
}

/* A scene key takes the text; a field takes what was read from it. */
static bool store(const option *opt, options *opts, const char *text, const void *read, size_t size)
{
    if (opt->key) {
        return add_setting(opt, opts, "", text);
    }
    memcpy((char *)opts + opt->field, read, size);
    return true;
}

static void spell_as_choice(char *text)
{
    for (; *text; text++) {
        *text = (char)(*text == '-' ? '_' : tolower((unsigned char)*text));
    }
}

/* Reads digits and moves past them. Returns -1 if there are none, or more than an int holds. */
static int take_digits(const char **text)
{
    const size_t length = strspn(*text, "0123456789");
    const long value = length > 0 && length < 10 ? strtol(*text, NULL, 10) : -1;
    *text += length;
    return (int)value;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is option_reader. */
bool read_flag(const option *opt, char *value, options *opts)
{
    (void)value;
    const bool on = true;
    return store(opt, opts, "true", &on, sizeof on);
}

bool read_text(const option *opt, char *value, options *opts)
{
    return store(opt, opts, value, &value, sizeof value);
}

static bool parse_in_range(const option *opt, const char *value, double *number)
{
    char *end = NULL;
    *number = strtod(value, &end);
    return end != value && !*end && *number >= opt->min && *number <= opt->max;
}

bool read_integer(const option *opt, char *value, options *opts)
{
    double number = 0;
    if (!parse_in_range(opt, value, &number) || number != floor(number)) {
        return complain("%s takes a whole number from %.0f to %.0f, not \"%s\"", opt->name,
                        opt->min, opt->max, value);
    }
    const int whole = (int)number;
    return store(opt, opts, value, &whole, sizeof whole);
}

bool read_number(const option *opt, char *value, options *opts)
{
    double number = 0;
    if (!parse_in_range(opt, value, &number)) {
        return complain("%s takes a number from %.10g to %.10g, not \"%s\"%s", opt->name, opt->min,
                        opt->max, value, strchr(value, ',') ? "; write decimals with a point" : "");
    }
    return store(opt, opts, value, &number, sizeof number);
}

value_label label_value(const option *opt)
{
    value_label label = {""};
    if (!opt->choices) {
        (void)snprintf(label.text, sizeof label.text, "%s", opt->value ? opt->value : "");
    }
    for (int i = 0; opt->choices && opt->choices(i); i++) {
        const size_t used = strlen(label.text);
        (void)snprintf(label.text + used, sizeof label.text - used, "%s%s", i > 0 ? "|" : "",
                       opt->choices(i));
    }
    return label;
}

static bool check_choice(const option *opt, const char *choices, char *value)
{
    spell_as_choice(value);
    for (const char *choice = choices; *choice; choice += *choice == '|') {
        const size_t length = strcspn(choice, "|");
        if (strlen(value) == length && strncmp(choice, value, length) == 0) {
            return true;
        }
        choice += length;
    }
    return complain("%s takes %s, not \"%s\"", opt->name, choices, value);
}

bool read_choice(const option *opt, char *value, options *opts)
{
    const value_label choices = label_value(opt);
    return check_choice(opt, choices.text, value) && read_text(opt, value, opts);
}

bool read_backend(const option *opt, char *value, options *opts)
{
    const value_label choices = label_value(opt);
    if (!check_choice(opt, choices.text, value)) {
        return false;
    }
    for (toon_backend backend = TOON_BACKEND_AUTO; toon_backend_name(backend); backend++) {
        if (strcmp(toon_backend_name(backend), value) == 0) {
            opts->backend = backend;
        }
    }
    return true;
}

bool read_size(const option *opt, char *value, options *opts)
{
    spell_as_choice(value);
    const char *rest = value;
    const int width = take_digits(&rest);
    int height = width;
    if (*rest == 'x') {
        rest++;
        height = take_digits(&rest);
    }
    if (*rest || width < 1 || height < 1 || width > TOON_MAX_SIZE || height > TOON_MAX_SIZE) {
        return complain("%s takes WIDTHxHEIGHT, each from 1 to %d, such as 256x128, not \"%s\"",
                        opt->name, TOON_MAX_SIZE, value);
    }
    return read_text(opt, value, opts);
}

bool read_frame_range(const option *opt, char *value, options *opts)
{
    const char *rest = value;
    frame_range range = {.first = *rest == ':' ? 0 : take_digits(&rest), .end = -1};
    if (*rest == ':') {
        rest++;
        range.end = *rest ? take_digits(&rest) : TOON_MAX_FRAMES;
    }
    if (*rest || range.first < 0 || range.end <= range.first) {
        return complain("%s takes A:B for frames A to B - 1, such as 0:100, not \"%s\"; the run's "
                        "length is set by --seconds and --fps",
                        opt->name, value);
    }
    return store(opt, opts, value, &range, sizeof range);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is option_reader. */
bool read_clip(const option *opt, char *value, options *opts)
{
    opts->clips[opts->clip_count++] = value;
    return !opt->key || read_text(opt, value, opts);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is option_reader. */
bool read_once_clip(const option *opt, char *value, options *opts)
{
    (void)opt;
    opts->once_clips[opts->once_clip_count++] = value;
    return true;
}

/* Reads a list of the two choices, each of which turns on a flag. */
static bool read_either(const option *opt, char *value, const char *choices, bool *first,
                        bool *second)
{
    for (char *word = strtok(value, ", "); word; word = strtok(NULL, ", ")) {
        if (!check_choice(opt, choices, word)) {
            return false;
        }
        *(strncmp(word, choices, strlen(word)) == 0 ? first : second) = true;
    }
    return true;
}

bool read_aux(const option *opt, char *value, options *opts)
{
    return read_either(opt, value, "normal|depth", &opts->normals, &opts->depth);
}

bool read_export(const option *opt, char *value, options *opts)
{
    return read_either(opt, value, "godot|strips", &opts->godot, &opts->strips);
}

bool read_tile(const option *opt, char *value, options *opts)
{
    opts->tile = true;
    return read_size(opt, value, opts);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is option_reader. */
bool read_pivot(const option *opt, char *value, options *opts)
{
    const char *rest = value;
    opts->fix_pivot = true;
    opts->pivot[0] = take_digits(&rest);
    rest += *rest == ',' ? 1 + strspn(rest + 1, " ") : 0;
    opts->pivot[1] = take_digits(&rest);
    if (*rest || opts->pivot[0] < 0 || opts->pivot[1] < 0) {
        return complain("%s takes X,Y in whole pixels, such as 32,56, not \"%s\"", opt->name,
                        value);
    }
    return true;
}

bool read_assignment(const option *opt, char *value, options *opts)
{
    char *equals = strchr(value, '=');
    if (equals == value || (!equals && !strstr(opt->value, "[="))) {
        return complain("%s takes %s, not \"%s\"", opt->name, opt->value, value);
    }
    if (equals) {
        *equals = '\0';
    }
    return add_setting(opt, opts, value, equals ? equals + 1 : "1");
}
