#include "assimp.h"

#include "child.h"
#include "stop.h"
#include "text.h"

#include <errno.h>
#include <string.h>

enum {
    FOLDER_SIZE = 1024,
    PATH_SIZE = FOLDER_SIZE + 32,
};

/* assimp gets a copy of the model, so it never sees a name that a user chose. */
typedef struct scratch {
    char folder[FOLDER_SIZE];
    char input[PATH_SIZE], output[PATH_SIZE], log[PATH_SIZE];
} scratch;

static bool write_file(const char *path, const void *data, size_t size)
{
    FILE *file = child_open(path, "wb");
    const bool written = file && fwrite(data, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

static toon_status pass_on(const char *path, toon_output *output, toon_error *err)
{
    FILE *file = child_open(path, "rb");
    if (!file) {
        return fail(err, TOON_ERROR_FORMAT, "assimp wrote nothing; export it as plain glTF");
    }
    char block[1 << 16];
    toon_status status = TOON_OK;
    while (status == TOON_OK && !feof(file) && !ferror(file)) {
        status = toon_output_write(output, block, fread(block, 1, sizeof block, file), err);
    }
    (void)fclose(file);
    return status;
}

/* Quotes the first error in the log, but for the name of the copy. */
static toon_status explain(const scratch *s, toon_error *err)
{
    static const char mark[] = "ERROR: ";
    char line[PATH_SIZE] = "";
    FILE *log = child_open(s->log, "r");
    bool found = false;
    while (log && !found && fgets(line, sizeof line, log)) {
        found = strncmp(line, mark, strlen(mark)) == 0;
    }
    if (log) {
        (void)fclose(log);
    }
    line[strcspn(line, "\r\n")] = '\0';
    char *copy = strstr(line, s->input);
    if (copy) {
        memmove(copy, copy + strlen(s->folder) + 1, strlen(copy) - strlen(s->folder));
    }
    return found ? fail(err, TOON_ERROR_FORMAT, "assimp says \"%.200s\"; export it again",
                        line + strlen(mark))
                 : fail(err, TOON_ERROR_FORMAT, "assimp failed; export it as plain glTF");
}

static toon_status run(const scratch *s, toon_output *glb, toon_error *err)
{
    const char *const arguments[] = {"assimp", "export", s->input, s->output, "-fglb2", NULL};
    switch (child_run(arguments, s->folder, s->log, stop_cancel())) {
    case CHILD_SUCCEEDED:
        return pass_on(s->output, glb, err);
    case CHILD_MISSING:
        return fail(err, TOON_ERROR_UNSUPPORTED,
                    "the assimp program does not start; install it (on Debian, assimp-utils), "
                    "or export the model as plain glTF");
    case CHILD_CRASHED:
        return fail(err, TOON_ERROR_FORMAT, "assimp crashed on it; export it as plain glTF");
    default:
        return explain(s, err);
    }
}

static toon_status fail_scratch(toon_error *err)
{
    return fail(err, TOON_ERROR_FILE, "cannot write a temporary file: %s; set %s", strerror(errno),
                child_folder_variable);
}

static toon_status convert(void *user, const char *extension, const void *data, size_t size,
                           toon_output *glb, toon_error *err)
{
    (void)user;
    scratch s;
    if (!child_make_folder(s.folder, sizeof s.folder)) {
        return fail_scratch(err);
    }
    (void)snprintf(s.input, sizeof s.input, "%s/model%s", s.folder, extension);
    (void)snprintf(s.output, sizeof s.output, "%s/converted.glb", s.folder);
    (void)snprintf(s.log, sizeof s.log, "%s/log", s.folder);
    const toon_status status =
        write_file(s.input, data, size) ? run(&s, glb, err) : fail_scratch(err);
    child_remove_folder(s.folder);
    return status;
}

toon_converter assimp_converter(void)
{
    return (toon_converter){.convert = convert};
}
