#include "targets.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/files.h"
#include "calibrate/file.h"
#include "cli/config.h"
#include "config/rules.h"
#include "config/suite.h"
#include "model/save.h"
#include "read/side.h"
#include "report/comparison.h"

static bool read_results(const char *format, GString *bytes, GError **error)
{
    g_autoptr(results) side = read_bytes(bytes, "input", &(struct read_options){.format = format}, error);
    if (!side)
        return false;
    g_autoptr(json_t) saved = results_to_json(side);
    g_autofree char *text = results_dump(saved);
    g_autoptr(GError) cause = NULL;
    results *again = read_bytes(g_string_new(text), "saved", &(struct read_options){0}, &cause);
    if (!again)
        g_error("saved results cannot be read back: %s", cause->message);

    g_autoptr(sides) both = sides_new("", "");
    sides_put(&both->base, g_steal_pointer(&side));
    sides_put(&both->candidate, again);
    g_autoptr(arena) memory = arena_new();
    g_autoptr(policy) settings = policy_new();
    const struct benchgate_comparison *report = comparison_report(memory, both, settings, NULL, NULL);
    if (report && report->regression_count > 0)
        g_error("results regress against their own saved copy");
    return true;
}

static bool read_config(GString *bytes, GError **error)
{
    static const struct command no_flags = {.name = "fuzz", .operands = ""};
    g_autoptr(GPtrArray) sections = ini_parse(bytes, "input", error);
    g_autoptr(arguments) given = arguments_parse(&no_flags, (char *[]){(char *)"fuzz", NULL}, NULL);
    g_autoptr(policy) settings = policy_new();
    g_autoptr(suite) plan =
        sections && config_supply_gate(sections, given, error) && rules_read(sections, settings, error)
            ? suite_from_sections(sections, error)
            : NULL;
    return plan != NULL;
}

static bool read_noise(const char *bytes, size_t length, GError **error)
{
    int descriptor = memfd_create("noise", 0);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);
    if (!write_all(descriptor, bytes, length))
        g_error("cannot write to memory");
    g_autoptr(noise_book) book = noise_file_load(path, error);
    close(descriptor);
    return book != NULL;
}

bool fuzz_one(const char *target, const char *bytes, size_t length)
{
    g_autoptr(GError) error = NULL;
    bool accepted = g_str_equal(target, "noise")    ? read_noise(bytes, length, &error)
                    : g_str_equal(target, "config") ? read_config(g_string_new_len(bytes, (gssize)length), &error)
                                                    : read_results(g_str_equal(target, "any") ? NULL : target,
                                                                   g_string_new_len(bytes, (gssize)length), &error);
    if (accepted == (error != NULL))
        g_error("the input was %s", accepted ? "accepted with an error" : "refused with no message");
    return accepted;
}
