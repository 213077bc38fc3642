#include "progress.h"

#include "system.h"

enum {
    BAR_WIDTH = 24,
    LINE_WIDTH = 60
};
static const double REDRAW_SECONDS = 0.1;

static void draw(void *user, int done, int total)
{
    progress_bar *bar = user;
    const double now = clock_seconds();
    if (now - bar->drawn < REDRAW_SECONDS && done < total) {
        return;
    }
    bar->drawn = now;

    char marks[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) {
        marks[i] = i < BAR_WIDTH * done / total ? '#' : '-';
    }
    const long left = (long)((now - bar->started) / done * (total - done) + 0.5);
    char line[2 * LINE_WIDTH];
    (void)snprintf(line, sizeof line, "[%s] %3d%% %d/%d, %ld:%02ld left", marks, 100 * done / total,
                   done, total, left / 60, left % 60);
    (void)fprintf(stderr, "\r%-*s", LINE_WIDTH, line);
    (void)fflush(stderr);
}

toon_progress progress_start(progress_bar *bar, bool quiet)
{
    *bar = (progress_bar){.started = clock_seconds()};
    return quiet || !is_terminal(stderr) ? (toon_progress){0} : (toon_progress){draw, bar};
}

void progress_end(const progress_bar *bar)
{
    if (bar->drawn > 0) {
        (void)fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
        (void)fflush(stderr);
    }
}
