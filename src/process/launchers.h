/* Starts launchers, and keeps the idle ones for the next commands. For the main thread only. */
#ifndef PROCESS_LAUNCHERS_H
#define PROCESS_LAUNCHERS_H
#include <glib.h>

#include "process/usage.h"

struct launcher {
    GPid id; /* also of the process group that it shares with its command */
    int socket;
};

/* Borrowed only until launcher_engage returns. */
struct errand {
    int mode, cpu;
    const char *directory;
    GStrv words, variables;
    int descriptors[MOST_DESCRIPTORS];
};

/* Fails if the program is missing. */
bool launchers_prepare(GError **error);
/* Ends the idle ones. */
void launchers_dismiss(void);

/* Has an idle or a new launcher start the command. Returns 0, or the errno of the failure. */
int launcher_engage(const struct errand *errand, struct launcher *engaged);
/* Gives back one whose report said that it takes another command. */
void launcher_release(struct launcher launcher);
/* Kills it with its process group, and returns its wait status. */
int launcher_end(struct launcher launcher);

#endif
