#include "files/outputs.h"

#include <dirent.h>
#include <stdlib.h>

void assert_holds(const char *path, const char *text)
{
    const buffer content = read_file(path);
    assert_string_equal((char *)content.data, text);
    free(content.data);
}

int count_files(void)
{
    DIR *folder = opendir(".");
    int count = -2;
    while (folder && readdir(folder)) {
        count++;
    }
    assert_true(folder && closedir(folder) == 0);
    return count;
}

toon_output *start(const char *path)
{
    toon_output *output = NULL;
    assert_ok(toon_output_create(&(toon_output_desc){.path = path}, &output, &err));
    assert_ok(toon_output_write(output, "new", 3, &err));
    return output;
}

void finish(toon_output *output)
{
    assert_ok(toon_output_commit(output, &err));
    assert_fails(toon_output_write(output, "more", 4, &err), TOON_ERROR_FILE, "committed");
    toon_output_destroy(output);
}
