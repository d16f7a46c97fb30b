#include "environment/machine.h"

#include <math.h>
#include <sched.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/cgroup.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "config/values.h"

static char *cpu_field(const char *cpus, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("^%s\\s*:\\s*(.*\\S)", name);
    g_autoptr(GRegex) field = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return cpus && g_regex_match(field, cpus, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

void machine_describe(results *side)
{
    g_autofree char *cpus = NULL, *count = g_strdup_printf("%u", g_get_num_processors());
    g_file_get_contents("/proc/cpuinfo", &cpus, NULL, NULL);
    g_autofree char *model = cpu_field(cpus, "model name"), *maker = cpu_field(cpus, "CPU implementer"),
                    *part = cpu_field(cpus, "CPU part");
    g_autofree char *of_arm = maker && part ? g_strdup_printf("Arm implementer %s, part %s", maker, part) : NULL;
    results_describe(side, CONTEXT_CPU, model ? model : of_arm);
    results_describe(side, CONTEXT_CPU_COUNT, count);
    struct utsname system;
    g_autofree char *platform = uname(&system) == 0 ? g_strjoin(" ", system.sysname, system.machine, NULL) : NULL;
    results_describe(side, CONTEXT_PLATFORM, platform);
}

const char *machine_identity(void)
{
    static const char *identity;
    if (identity)
        return identity;
    g_autoptr(results) facts = results_new();
    machine_describe(facts);
    const char *cpu = results_context(facts, CONTEXT_CPU);
    g_autofree char *text = g_strjoin(", ", cpu ? cpu : "", results_context(facts, CONTEXT_CPU_COUNT),
                                      results_context(facts, CONTEXT_PLATFORM), NULL);
    return identity = text_intern(text);
}

static bool describes_this_machine(const char *word, const struct utsname *system)
{
    static const char *const synonyms[] = {"x86_64 amd64 x64", "aarch64 arm64"};
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (text_is_one_of(word, synonyms[i]) && text_is_one_of(system->machine, synonyms[i]))
            return true;
    return text_is_one_of(word, system->sysname) || text_is_one_of(word, system->machine);
}

bool machine_is_one_of(string_list platforms)
{
    struct utsname system;
    if (!platforms || uname(&system) != 0)
        return true;
    for (; *platforms; platforms++) {
        g_auto(GStrv) words = split_list(*platforms, "-/");
        char **word = words;
        while (*word && describes_this_machine(*word, &system))
            word++;
        if (!*word)
            return true;
    }
    return false;
}

char *machine_cache_directory(const char *name, GError **error)
{
    g_autofree char *relative = g_build_filename(g_get_user_cache_dir(), "benchgate", name, NULL);
    g_autofree char *path = g_canonicalize_filename(relative, NULL);
    g_autoptr(GError) cause = NULL;
    if (directory_create(path, &cause))
        return g_steal_pointer(&path);
    error_set(error, ERROR_INVALID, "%s; set XDG_CACHE_HOME to a directory that benchgate can write", cause->message);
    return NULL;
}

static double number_after(const char *path, const char *label)
{
    g_autofree char *text = NULL;
    const char *start = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    double number = start ? g_ascii_strtod(start + strlen(label), NULL) : 0;
    return number > 0 ? number : INFINITY;
}

double machine_free_memory(void)
{
    return MIN(1024 * number_after("/proc/meminfo", "MemAvailable:"),
               cgroup_limit("memory", "memory.max", "memory.limit_in_bytes", NULL));
}

unsigned machine_usable_cpus(void)
{
    cpu_set_t allowed;
    double count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return (unsigned)fmax(1, fmin(count, cgroup_limit("cpu", "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")));
}
