/* The interface between benchgate and its output plugins. It needs only standard C.
 *
 * A plugin is a shared module NAME.so that defines `benchgate_plugin`. It reads a finished report and writes through
 * the host. It imports no symbol from the host, and each side frees what it allocated: whatever the host passes is
 * borrowed until the callback returns.
 *
 * The host loads a plugin of the same major version and of its own or an older minor version. A new minor version
 * only appends fields to structs and values to enums, so never copy a struct that comes by pointer, and give every
 * switch a default.
 *
 * SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef BENCHGATE_PLUGIN_H
#define BENCHGATE_PLUGIN_H
#include "bisection.h"
#include "calibration.h"
#include "comparison.h"
#include "history.h"

#define BENCHGATE_INTERFACE_MAJOR 1
#define BENCHGATE_INTERFACE_MINOR 2

struct benchgate_host {
    unsigned interface_major, interface_minor;
    const char *version; /* benchgate's own, such as "1.0.0" */
    bool is_terminal;    /* the plugin's stream is a terminal */
    unsigned columns;    /* that terminal's width, or 0 */

    /* Appends to the plugin's stream, which reaches its file only if the callback returns true. */
    void (*write)(const struct benchgate_host *host, const char *bytes, size_t length);
    /* The value from --set NAME.KEY=VALUE, else the option's fallback. */
    const char *(*option)(const struct benchgate_host *host, const char *key);
    void (*warn)(const struct benchgate_host *host, const char *message);
    /* Records why the callback is about to return false, and returns false. benchgate then exits with status 2. */
    bool (*fail)(const struct benchgate_host *host, const char *message);
    /* Prints one line into the job's log as it is, for commands to a CI system. The plugin must escape it. */
    void (*log_command)(const struct benchgate_host *host, const char *line);
    /* Asks for an exit status. The highest that any plugin asks for stands. */
    void (*set_exit_status)(const struct benchgate_host *host, int status);
};

struct benchgate_option {
    const char *key, *fallback, *help; /* `fallback` may be NULL */
};

struct benchgate_plugin {
    unsigned interface_major, interface_minor; /* set these with BENCHGATE_INTERFACE */
    const char *name;                          /* the file's name without .so */
    const char *summary;
    bool writes_stream;                            /* false: takes no =PATH, and leaves stdout to another plugin */
    const struct benchgate_option *const *options; /* ends with NULL; may be NULL */

    /* Every callback is optional. `check` runs before any work, to refuse bad options early. */
    bool (*check)(const struct benchgate_host *host);
    bool (*comparison)(const struct benchgate_host *host, const struct benchgate_comparison *report);
    bool (*calibration)(const struct benchgate_host *host, const struct benchgate_calibration *report);
    bool (*history)(const struct benchgate_host *host, const struct benchgate_history *report);
    /* Since 1.1. */
    bool (*bisection)(const struct benchgate_host *host, const struct benchgate_bisection *report);
};

#define BENCHGATE_INTERFACE .interface_major = BENCHGATE_INTERFACE_MAJOR, .interface_minor = BENCHGATE_INTERFACE_MINOR

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
__attribute__((visibility("default")))
#endif
extern const struct benchgate_plugin benchgate_plugin;
#ifdef __cplusplus
}
#endif
#endif
