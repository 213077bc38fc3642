#include "help.h"

#include "table.h"
#include "values.h"

#include <stdio.h>
#include <string.h>

enum {
    HELP_COLUMN = 28,
    LINE_WIDTH = 80
};

/* The length of as many words as fit in `room`, and at least one. */
static size_t fitting_words(const char *text, size_t room)
{
    size_t length = strcspn(text, " ");
    while (text[length] && length + 1 + strcspn(text + length + 1, " ") <= room) {
        length += 1 + strcspn(text + length + 1, " ");
    }
    return length;
}

static void print_option(const option *opt)
{
    const value_label value = label_value(opt);
    int width = printf("  %s%s%s%s%s", opt->letter ? opt->letter : "", opt->letter ? ", " : "",
                       opt->name, opt->value ? " " : "", value.text);
    if (width > HELP_COLUMN - 2) {
        putchar('\n');
        width = 0;
    }
    for (const char *rest = opt->help; *rest; width = 0) {
        const size_t length = fitting_words(rest, LINE_WIDTH - HELP_COLUMN);
        printf("%*s%.*s\n", HELP_COLUMN - width, "", (int)length, rest);
        rest += length + (rest[length] == ' ');
    }
}

static void print_options(unsigned wanted)
{
    const char *heading = NULL;
    for (const option *opt = option_table; opt < option_table + option_count; opt++) {
        if (!opt->name) {
            heading = opt->help;
        } else if (opt->commands & wanted) {
            if (heading) {
                printf("\n%s:\n", heading);
                heading = NULL;
            }
            print_option(opt);
        }
    }
}

void print_help(const command *cmd)
{
    if (cmd) {
        printf("Usage: toonrast %s %s [OPTION]...\n%s.\n", cmd->name, cmd->arguments, cmd->summary);
        print_options(cmd->id);
        printf("\nExample:\n  toonrast %s %s\n", cmd->name, cmd->example);
        return;
    }
    puts(
        "Usage: toonrast COMMAND INPUT [OPTION]...\nDraws toon-shaded 3D on the CPU.\n\nCommands:");
    for (cmd = commands; cmd < commands + command_count; cmd++) {
        printf("  %-8s%-18s%s\n", cmd->name, cmd->arguments, cmd->summary);
    }
    puts("\nINPUT is a scene file, or a glTF, VRM, OBJ, FBX, COLLADA, STL or PLY model,\n"
         "which is framed and lit for you. The options of render follow, with defaults in\n"
         "[brackets]; \"toonrast COMMAND --help\" lists those of another command.");
    print_options(RENDER);
    puts("\nThe exit status is 0 on success, 1 on failure and 2 on wrong usage.");
}
