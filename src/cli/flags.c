#include "cli/flags.h"

#include <string.h>

const struct flag flags[] = {
    {"ci", "github|gitlab|jenkins|none", "The CI system to write a file for", FLAGS_INIT | FLAG_COMMON, 0},
    {"source", "ADDRESS", "Where the CI job gets benchgate: OWNER/REPO@REF, a git URL or a tarball's URL",
     FLAGS_INIT | FLAG_COMMON, 0},

    {"json", NULL, "Print JSON", FLAGS_INSPECT | FLAG_COMMON, 0},

    {"history", "DIR", "Take the base and its noise from this history", FLAGS_COMPARE | FLAG_COMMON, 0},
    {"commit", "SHA", "The commit that was measured", FLAGS_HISTORY_ADD | FLAG_COMMON, 0},
    {"date", "ISO", "The commit's date, which orders the history", FLAGS_HISTORY_ADD, 0},
    {"subject", "TEXT", "The first line of the commit's message", FLAGS_HISTORY_ADD, 0},
    {"commit-url", "URL", "The address of the commit's web page", FLAGS_HISTORY_ADD, 0},
    {"cpu", "NAME", "The CPU that measured the results, if they name none; a history keeps CPUs apart",
     FLAGS_COMPARE | FLAGS_HISTORY_ADD, 0},

    {"good", "REF", "A commit from before the slowdown", FLAGS_BISECT | FLAG_COMMON, 0},
    {"bad", "REF", "A commit that has the slowdown (default: HEAD)", FLAGS_BISECT | FLAG_COMMON, 0},

    {"base", "COMMAND", "The base's shell command", FLAGS_RUN | FLAG_COMMON, 0},
    {"candidate", "COMMAND", "The candidate's shell command; repeat it for further candidates",
     FLAGS_RUN | FLAG_REPEATS | FLAG_COMMON, 0},
    {"command", "COMMAND", "The shell command to measure, instead of a suite's benchmarks",
     FLAGS_MEASURE | FLAGS_CALIBRATE | FLAGS_INIT | FLAG_COMMON, 0},
    {"read", "-|FILE", "Judge the results that the command prints (-) or writes to FILE, instead of timing it",
     FLAGS_MEASURE | FLAGS_CALIBRATE | FLAGS_INIT, 0},
    {"base-ref", "REF", "Use the merge base of REF and HEAD as the base; auto takes the base from the CI job",
     FLAGS_RUN | FLAG_COMMON, 0},
    {"base-commit", "REF", "Use this very commit as the base, such as the last release", FLAGS_RUN, 0},
    {"base-dir", "DIR", "Use this other checkout as the base", FLAGS_RUN, 0},
    {"suite", "FILE", "Take the benchmarks from this file instead of benchgate.ini", FLAGS_MEASURE, 0},
    {"filter", "GLOB", "Measure only the benchmarks, or a harness's rows, whose name matches; repeatable",
     FLAGS_MEASURE | FLAG_REPEATS | FLAG_COMMON, 0},
    {"shard", "I/N", "Split the suite into N parts, and measure only part I", FLAGS_RUN, 0},
    {"list", NULL, "Print the names of the benchmarks, or of a harness's rows, and stop", FLAGS_RUN | FLAG_COMMON, 0},
    {"validate-only", NULL, "Build and validate, but do not measure", FLAGS_RUN, 0},
    {"jobs", "N", "Run this many builds at a time (default: the CPU count)", FLAGS_MEASURE, 'j'},
    {"min-runs", "5", "Run each side of a row at least this often, or not at all", FLAGS_MEASURE | FLAG_IN_CONFIG, 0},
    {"max-runs", "N", "Run each side at most this often (default: as often as the budget allows)",
     FLAGS_MEASURE | FLAG_IN_CONFIG, 0},
    {"budget", "TIME", "The time limit for measuring (default: 1m, and up to 10m for a large suite)",
     FLAGS_MEASURE | FLAGS_CALIBRATE | FLAG_IN_CONFIG | FLAG_COMMON, 0},
    {"timeout", "TIME", "The time limit for one run (default: 10m, or the budget if longer)",
     FLAGS_MEASURE | FLAGS_CALIBRATE | FLAG_IN_CONFIG, 0},
    {"no-skip", NULL, "Measure a row even if the change cannot have reached it", FLAGS_MEASURE, 0},
    {"no-duet", NULL, "Never let the sides run at the same time", FLAGS_MEASURE, 0},
    {"duet", NULL, "Vouch that the sides may run at the same time, where a trace cannot show it",
     FLAGS_MEASURE | FLAG_IN_CONFIG, 0},
    {"layouts", "4", "Measure native code at this many places in memory; 1 is only as built",
     FLAGS_MEASURE | FLAG_IN_CONFIG, 0},
    {"clock", "auto|wall", "With wall, compare plain wall time, without subtracting the wait for a CPU",
     FLAGS_MEASURE | FLAG_IN_CONFIG, 0},
    {"measure", "time,instructions", "What to measure: time (the default), instructions, or both",
     FLAGS_MEASURE | FLAG_IN_CONFIG, 0},
    {"explain", NULL, "Name the functions that grew in suspects too, and take longer over it",
     FLAGS_MEASURE | FLAG_IN_CONFIG, 0},
    {"explain-budget", "TIME",
     "The time limit for naming causes, or 0 (default: at least a fifth of the budget; 2m with --explain)",
     FLAGS_MEASURE | FLAG_IN_CONFIG, 0},
    {"verbose", NULL, "Show each setup, build and service command, and what it prints", FLAGS_MEASURE | FLAG_COMMON,
     'v'},
    {"resume", NULL, "Add rounds to the session in the directory of --save", FLAGS_RUN, 0},
    {"seed", "1", "The seed for the order of the sides", FLAGS_MEASURE, 0},
    {"save", "PATH", "Save the results in this directory (run), or the calibration in this file (calibrate)",
     FLAGS_RUN | FLAGS_CALIBRATE | FLAG_COMMON, 0},
    {"fail-if-noisy", NULL, "Exit with 1 if a gated row is too noisy for its threshold", FLAGS_CALIBRATE | FLAG_COMMON,
     0},

    {"threshold", "5%", "The smallest change that matters", FLAGS_POLICY | FLAG_IN_CONFIG | FLAG_COMMON, 0},
    {"false-alarms", "1%", "The chance that noise alone fails a whole report", FLAGS_POLICY | FLAG_IN_CONFIG, 0},
    {"fail-on", "VERDICTS",
     "The verdicts that fail the gate (default: regression,failed); also missing, inconclusive, incomparable, "
     "unavailable, or none",
     FLAGS_GATE | FLAG_IN_CONFIG | FLAG_REPEATS, 0},
    {"noise", "FILE", "Use the calibration that calibrate --save wrote to this file", FLAGS_GATE | FLAG_IN_CONFIG, 0},
    {"accept", "TEXT", "Pass an intended slowdown, as in 'Parse up to 15%: it checks its input'; repeatable",
     FLAGS_GATE | FLAG_REPEATS | FLAG_COMMON, 0},
    {"rules-from-base", NULL, "Judge by the [gate] section and the rules of the base's benchgate.ini", FLAGS_RUN, 0},
    {"rename", "OLD=NEW", "Compare the base's OLD with the candidate's NEW; repeatable", FLAGS_GATE | FLAG_REPEATS, 0},
    {"allow-missing-baseline", NULL, "Pass when there is no base yet", FLAGS_GATE | FLAG_IN_CONFIG, 0},

    {"format", "NAME", "Read the input as this format, instead of recognising it", FLAGS_INPUT | FLAG_IN_CONFIG, 0},
    {"unit", "UNIT", "The unit of input that states none, such as ms", FLAGS_INPUT | FLAG_IN_CONFIG, 0},
    {"better", "lower|higher", "Whether lower or higher is better, for input that does not say",
     FLAGS_INPUT | FLAG_IN_CONFIG, 0},
    {"samples-are-runs", NULL, "Treat each sample as a run, because each came from a process of its own",
     FLAGS_INPUT | FLAG_IN_CONFIG, 0},

    {"output", "NAME[=PATH]", "Add an output, such as markdown=comment.md; repeatable",
     FLAGS_OUTPUT | FLAG_REPEATS | FLAG_COMMON, 'o'},
    {"set", "NAME.KEY=VALUE", "Set an option of an output, as listed by benchgate plugins; repeatable",
     FLAGS_OUTPUT | FLAG_REPEATS, 0},
    {"plugin-dir", "DIR", "Look for plugins here first; repeatable", FLAGS_OUTPUT | FLAGS_PLUGINS | FLAG_REPEATS, 0},
    {"config", "FILE", "Read the settings from this file instead of benchgate.ini", FLAGS_CONFIG, 0},
};
const size_t flag_count = sizeof flags / sizeof *flags;

const struct flag *flag_find(const char *name)
{
    for (size_t i = 0; i < flag_count; i++)
        if (strcmp(flags[i].name, name) == 0)
            return &flags[i];
    return NULL;
}
