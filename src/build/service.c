#include "build/service.h"

#include "base/interrupt.h"
#include "base/progress.h"
#include "process/failure.h"

#define DEFAULT_READY_TIMEOUT 60.0
#define PAUSE_BETWEEN_CHECKS 0.02
#define SECONDS_TO_FIND_THE_PORT_TAKEN 2.0
enum { GRACE_MILLISECONDS = 5000 };

static process *check_readiness(const execution *run, double timeout, string_list wrapper)
{
    return process_run(&(struct launch){run->build->benchmark->recipe->ready, run->directory, run->environment, timeout,
                                        .output = OUTPUT_LOG, .wrapper = wrapper, .companion = run->service});
}

static char *why_it_ended(const process *service)
{
    if (process_succeeded(service))
        return g_strdup("the service ended by itself; it must stay in the foreground until it is stopped");
    return failure_of_step("service", service);
}

static char *why_not_ready(const process *service, const process *check, double timeout)
{
    g_autofree char *cause = failure_of_step("ready", check);
    const char *log = interrupted() ? NULL : transcript_keep(service->log);
    return g_strdup_printf("the service was not ready after %g s: %s%s%s", timeout, cause,
                           log ? "; its log is in " : "", log ? log : "");
}

/* Asked once for each build. `address` gets where it found an answer, if the trace shows that. */
static bool is_ready_too_early(const execution *run, double timeout, char **address)
{
    struct workspace *workspace = run->build->side->workspace;
    if (g_hash_table_contains(workspace->proven_services, run->build->scratch))
        return false;
    const char *log = workspace_new_place(workspace);
    g_autoptr(process) check =
        check_readiness(run, MIN(timeout, SECONDS_TO_FIND_THE_PORT_TAKEN), footprint_wrapper(run->memory, log));
    g_autoptr(footprint) print = footprint_new();
    footprint_add_log(print, log);
    *address = process_succeeded(check) ? g_steal_pointer(&print->connection) : NULL;
    return process_succeeded(check);
}

char *service_start(execution *run, const char *command)
{
    const struct build *build = run->build;
    const struct workspace *workspace = build->side->workspace;
    double timeout =
        build->benchmark->recipe->ready_timeout > 0 ? build->benchmark->recipe->ready_timeout : DEFAULT_READY_TIMEOUT;
    g_autofree char *stray = NULL;
    /* A stray server that the trace did not show would make this one fail, which takes a moment. */
    double pause = is_ready_too_early(run, timeout, &stray) ? SECONDS_TO_FIND_THE_PORT_TAKEN : 0;
    if (stray)
        return g_strdup_printf("another process already answers on %s, before the service has started, so both sides "
                               "would measure that one; stop it",
                               stray);
    g_autofree char *title =
        g_strdup_printf("service of %s for the %s", build->benchmark->name, build->side->settings->name);
    run->service = process_start(&(struct launch){command, run->directory, run->environment, .output = OUTPUT_LOG,
                                                  .wrapper = execution_tracer(run), .log_title = title,
                                                  .echoes = workspace->is_verbose});
    run->service->grace_milliseconds = GRACE_MILLISECONDS;

    double deadline = seconds_now() + pause + timeout;
    while (!process_ends_within(run->service, pause)) {
        g_autoptr(process) check = check_readiness(run, MAX(deadline - seconds_now(), 1), NULL);
        if (process_succeeded(check)) {
            g_hash_table_add(workspace->proven_services, (char *)build->scratch);
            return NULL;
        }
        if (seconds_now() >= deadline)
            return why_not_ready(run->service, check, timeout);
        pause = PAUSE_BETWEEN_CHECKS;
    }
    return why_it_ended(run->service);
}

char *service_stop(execution *run)
{
    g_autoptr(process) service = g_steal_pointer(&run->service);
    if (process_ends_within(service, 0))
        return why_it_ended(service);
    process_stop(service);
    if (!run->build->sanitizer || !has_sanitizer_report(service))
        return NULL;
    g_autofree char *finding = sanitizer_finding(service);
    return g_strdup_printf("in the service: %s", finding);
}
