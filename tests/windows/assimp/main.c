/* Stands in for "assimp export INPUT OUTPUT -fglb2". The input's last line says what to do. */
#include <stdio.h>
#include <string.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

int main(int argc, char **argv)
{
    FILE *input = argc == 5 ? fopen(argv[2], "r") : NULL;
    char line[512] = "";
    while (input && fgets(line, sizeof line, input)) {
    }
    if (strncmp(line, "copy ", 5) == 0) {
        return !CopyFileA(line + 5, argv[3], TRUE);
    }
    if (strcmp(line, "crash") == 0) {
        ExitProcess(STATUS_ACCESS_VIOLATION);
    }
    if (strcmp(line, "hang") == 0) {
        Sleep(60000);
    }
    printf("ERROR: %s\n", line);
    return 1;
}
