#include "base/spelling.h"

#include "base/maths.h"
#include "base/text.h"

#include <string.h>

enum {
    LONGEST = 32 /* Letters that are compared. */
};

/* Keeps the letters and digits, in lower case, so that "baseColor" matches "base_color". */
static void simplify(const char *text, char out[LONGEST + 1])
{
    size_t length = 0;
    for (; *text && length < LONGEST; text++) {
        const int c = toon_lower_case(*text);
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
            out[length++] = (char)c;
        }
    }
    out[length] = '\0';
}

/* The letters to add, drop, change or swap with a neighbour. */
static int edit_distance(const char *a, const char *b)
{
    const size_t rows = strlen(a);
    const size_t columns = strlen(b);
    int cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (int)(i + j);
                continue;
            }
            const int gap = toon_min_int(cost[i - 1][j], cost[i][j - 1]) + 1;
            cost[i][j] = toon_min_int(gap, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = toon_min_int(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

float toon_unlikeness(const char *typed, const char *name)
{
    char a[LONGEST + 1];
    char b[LONGEST + 1];
    simplify(typed, a);
    simplify(name, b);
    const int longer = toon_max_int((int)strlen(a), (int)strlen(b));
    const float share = longer > 0 ? (float)edit_distance(a, b) / (float)longer : 1;
    const bool shortened = strlen(a) >= 3 && strstr(b, a) == b;
    return shortened ? share / 2 : share;
}

const char *toon_nearest_name(const char *typed, const char *const *names, size_t count)
{
    const char *nearest = NULL;
    float best = 0.45f;
    for (size_t i = 0; i < count; i++) {
        const float score = toon_unlikeness(typed, names[i]);
        if (score < best) {
            best = score;
            nearest = names[i];
        }
    }
    return nearest;
}
