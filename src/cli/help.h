#ifndef TOON_CLI_HELP_H
#define TOON_CLI_HELP_H

#include "options.h"

/* Prints the help of a command, or the program's if it is NULL. */
void print_help(const command *cmd);

#endif
