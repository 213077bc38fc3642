/* What tests need of the operating system. What it lacks skips the test. */
#ifndef TOON_TESTS_SYSTEM_H
#define TOON_TESTS_SYSTEM_H

/* Enters a locale such as "tr_TR". On POSIX, localedef builds it in the working folder under
 * `name`, from the `locales` package. */
void enter_locale(const char *name, const char *source, const char *charmap);

/* For a file name with quotes, or one that is not UTF-8. */
void need_any_file_name(void);

void make_link(const char *target, const char *path);
void make_pipe(const char *path);

#endif
