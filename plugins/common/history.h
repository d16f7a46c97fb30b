/* The wording that the views of a history share. */
#ifndef COMMON_HISTORY_H
#define COMMON_HISTORY_H
#include <benchgate/history.h>
#include <glib.h>

const struct benchgate_commit *commit_at(const struct benchgate_history *report, const struct benchgate_track *track,
                                         size_t point);

/* Seven digits of a hash, or all of another name. For the caller to g_free. */
char *commit_label(const struct benchgate_commit *commit);

/* "regression", "improvement", "creep for the worse", "unconfirmed jump for the better" and so on; or "change", "creep"
 * and "unconfirmed jump" where the metric has no direction. */
const char *change_kind(const struct benchgate_track *track, const struct benchgate_change *change);

/* What matters most about a track today, in falling order of urgency. */
enum standing {
    STANDING_FAILED,
    STANDING_WORSE,
    STANDING_JUMPED,
    STANDING_GONE,
    STANDING_CHANGED,
    STANDING_RECOVERED,
    STANDING_IMPROVED,
    STANDING_STEADY,
    STANDING_RETIRED,
};
enum standing standing_of(const struct benchgate_track *track);
/* "failed", "still worse", "unconfirmed jump", "gone", "changed", "recovered", "improved" or "steady". */
const char *standing_name(enum standing standing);

/* The gated tracks that failed, are still worse, jumped or are gone: in that order, and the largest change first.
 * For the caller to unref. */
GPtrArray *tracks_to_look_at(const struct benchgate_history *report);
/* The setback or the jump that gives the track its standing; else NULL. */
const struct benchgate_change *standing_change(const struct benchgate_track *track);
/* How far a change went for the worse, as a factor less one; negative for the better, and infinite from zero. */
double worse_by(const struct benchgate_change *change);
/* "+24.6%", or "0 B → 64 B" where there is no ratio. For the caller to g_free. */
char *change_size(const struct benchgate_change *change);

/* The command that finds the commit behind a change for the worse; else NULL. For the caller to g_free. */
char *bisect_command(const struct benchgate_history *report, const struct benchgate_track *track,
                     const struct benchgate_change *change);

/* The track in at most `width` block characters. For the caller to g_free. */
char *sparkline(const struct benchgate_track *track, size_t width);
/* How many commits could have made the change: more than one if some have no result for the track. */
size_t commits_in_step(const struct benchgate_track *track, const struct benchgate_change *change);
/* Of the changes that make up its setback. NULL if it has none. */
const struct benchgate_change *largest_standing_change(const struct benchgate_track *track);

#endif
