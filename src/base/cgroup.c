#include "base/cgroup.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOUNT "/sys/fs/cgroup"

/* INFINITY for "max", for -1, and for a file that is not there. */
static double read_ratio(const char *directory, const char *name)
{
    char path[2 * PATH_MAX], text[64] = "", *rest = text;
    snprintf(path, sizeof path, "%s/%s", directory, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    bool is_read = fgets(text, sizeof text, file) != NULL;
    fclose(file);
    double first = is_read ? strtod(text, &rest) : 0, second = first > 0 ? strtod(rest, NULL) : 0;
    return first > 0 ? first / (second > 0 ? second : 1) : INFINITY;
}

static double tightest_above(char *directory, const char *file, const char *divisor)
{
    double least = INFINITY;
    for (; strlen(directory) >= strlen(MOUNT); *strrchr(directory, '/') = '\0') {
        double limit = read_ratio(directory, file);
        limit = divisor && isfinite(limit) ? limit / read_ratio(directory, divisor) : limit;
        least = limit < least ? limit : least;
    }
    return least;
}

static bool lists(const char *controllers, const char *wanted)
{
    char list[PATH_MAX], item[64];
    snprintf(list, sizeof list, ",%s,", controllers);
    snprintf(item, sizeof item, ",%s,", wanted);
    return strstr(list, item) != NULL;
}

double cgroup_limit(const char *controller, const char *file, const char *old_file, const char *old_divisor)
{
    FILE *groups = fopen("/proc/self/cgroup", "re");
    double least = INFINITY;
    /* Each line is NUMBER:CONTROLLERS:PATH, and version 2 names no controllers. */
    for (char line[PATH_MAX / 2], directory[PATH_MAX]; groups && fgets(line, sizeof line, groups);) {
        char *path = line;
        strsep(&path, ":");
        const char *controllers = strsep(&path, ":");
        if (!path || (*controllers && !lists(controllers, controller)))
            continue;
        snprintf(directory, sizeof directory, MOUNT "%s%s%s", *controllers ? "/" : "", *controllers ? controller : "",
                 strsep(&path, "\n"));
        double limit =
            *controllers ? tightest_above(directory, old_file, old_divisor) : tightest_above(directory, file, NULL);
        least = limit < least ? limit : least;
    }
    if (groups)
        fclose(groups);
    return least;
}
