/* What the program needs of the operating system. system/ has a file for each, with its main(). */
#ifndef TOON_CLI_SYSTEM_H
#define TOON_CLI_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* main() calls this, once the arguments are UTF-8 and the standard streams pass bytes unchanged. */
int run_program(int argc, char **argv);

/* `path` lasts as long as the program. False stops the calls. */
typedef bool path_fn(void *user, const char *path);

/* Does what this system's shell leaves undone: passes on the files that `word` matches, in order,
 * or if there are none the word itself. */
bool expand_wildcards(const char *word, path_fn *take, void *user);

/* Returns a path's last part. */
const char *path_name(const char *path);

bool is_terminal(FILE *stream);

/* What one thread writes to standard error between these comes out whole. */
void begin_message(void);
void end_message(void);

/* Seconds since some fixed moment. */
double clock_seconds(void);

#endif
