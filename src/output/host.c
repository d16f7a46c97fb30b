#include "output/host.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"

static struct output *output_of(const struct benchgate_host *host)
{
    return (struct output *)host;
}

static const struct benchgate_option *find_option(const struct benchgate_plugin *plugin, const char *key)
{
    for (const struct benchgate_option *const *option = plugin->options; option && *option; option++)
        if (g_str_equal((*option)->key, key))
            return *option;
    return NULL;
}

static void host_write(const struct benchgate_host *host, const char *bytes, size_t length)
{
    g_string_append_len(output_of(host)->stream, bytes, (gssize)length);
}

static const char *host_option(const struct benchgate_host *host, const char *key)
{
    const char *value = g_hash_table_lookup(output_of(host)->settings, key);
    const struct benchgate_option *option = find_option(output_of(host)->plugin, key);
    return value ? value : option ? option->fallback : NULL;
}

static void host_warn(const struct benchgate_host *host, const char *message)
{
    log_warning("%s: %s", output_of(host)->name, message);
}

static bool host_fail(const struct benchgate_host *host, const char *message)
{
    if (!output_of(host)->failure)
        output_of(host)->failure = g_strdup(message);
    return false;
}

static void host_log_command(const struct benchgate_host *host, const char *line)
{
    g_autofree char *ended = g_strconcat(line, "\n", NULL);
    write_all(output_of(host)->log_descriptor, ended, strlen(ended));
}

static void host_set_exit_status(const struct benchgate_host *host, int status)
{
    output_of(host)->exit_status = CLAMP(status, output_of(host)->exit_status, 255);
}

struct output *output_open(const char *name, const struct benchgate_plugin *plugin, const char *path, GError **error)
{
    struct output *output = g_new(struct output, 1);
    *output = (struct output){
        .host = {BENCHGATE_INTERFACE, .version = BENCHGATE_VERSION, .write = host_write, .option = host_option,
                 .warn = host_warn, .fail = host_fail, .log_command = host_log_command,
                 .set_exit_status = host_set_exit_status},
        .name = g_strdup(name),
        .plugin = plugin,
        .settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .log_descriptor = STDERR_FILENO,
        .stream = g_string_new(NULL),
    };
    if (!sink_open(&output->sink, path, error)) {
        output_free(output);
        return NULL;
    }
    struct winsize window;
    output->host.is_terminal = plugin->writes_stream && isatty(output->sink.descriptor);
    if (output->host.is_terminal && ioctl(output->sink.descriptor, TIOCGWINSZ, &window) == 0)
        output->host.columns = window.ws_col;
    return output;
}

void output_free(struct output *output)
{
    sink_close(&output->sink);
    g_hash_table_unref(output->settings);
    g_string_free(output->stream, TRUE);
    g_free(output->failure);
    g_free(output->name);
    g_free(output);
}

bool output_set(struct output *output, const char *key, const char *value, GError **error)
{
    if (!find_option(output->plugin, key))
        return refuse(error, "the %s plugin has no option \"%s\"; benchgate plugins lists them", output->name, key);
    g_hash_table_insert(output->settings, g_strdup(key), g_utf8_make_valid(value, -1));
    return true;
}

bool output_has_stdout(const struct output *output)
{
    return output->plugin->writes_stream && !output->sink.path;
}

bool output_check_result(const struct output *output, bool succeeded, GError **error)
{
    return succeeded || refuse(error, "%s: %s", output->name, output->failure ? output->failure : "the plugin failed");
}
