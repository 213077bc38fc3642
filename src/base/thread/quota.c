#include "base/thread/quota.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_SIZE = 1024
};

static FILE *open_in(const char *root, const char *folder, const char *group, const char *name)
{
    char path[2 * LINE_SIZE];
    snprintf(path, sizeof path, "%s%s%s/%s", root, folder, group, name);
    return fopen(path, "re");
}

/* Returns a file's first or second number, or 0. */
static long long number_in(FILE *file, int index)
{
    char line[LINE_SIZE] = "";
    char *at = file && fgets(line, sizeof line, file) ? line : NULL;
    long long number = 0;
    for (int i = 0; at && i <= index; i++) {
        number = strtoll(at, &at, 10);
    }
    if (file) {
        fclose(file);
    }
    return number;
}

/* Where each version keeps the time that a group may take, and the period that it is for. */
typedef struct version {
    const char *folder, *quota, *period;
    int period_index;
} version;

static const version first = {"/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us", 0};
static const version second = {"/sys/fs/cgroup", "cpu.max", "cpu.max", 1};

/* Every group above this one limits it too. A container may see its own as the topmost. */
static int within_group(int cores, const char *root, const version *v, char *group)
{
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        const long long quota = number_in(open_in(root, v->folder, group, v->quota), 0);
        const long long period =
            quota > 0 ? number_in(open_in(root, v->folder, group, v->period), v->period_index) : 0;
        if (period > 0 && quota / period < cores) {
            cores = (int)((quota - 1) / period) + 1;
        }
    }
    return cores;
}

int toon_cores_within_quota(int cores, const char *root)
{
    FILE *groups = open_in(root, "/proc/self", "", "cgroup");
    if (!groups) {
        return cores;
    }
    /* A line is "NUMBER:CONTROLLERS:GROUP", and the second version names no controllers. */
    for (char line[LINE_SIZE]; fgets(line, sizeof line, groups);) {
        char *group = strstr(line, ":/");
        if (group && strncmp(line, "0::", 3) == 0) {
            cores = within_group(cores, root, &second, group + 1);
        } else if (group && (strstr(line, "cpu:") || strstr(line, "cpu,"))) {
            cores = within_group(cores, root, &first, group + 1);
        }
    }
    fclose(groups);
    return cores;
}
