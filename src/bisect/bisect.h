/* Finds the commits at which benchmarks got worse. docs/bisect.md has the method. */
#ifndef BISECT_BISECT_H
#define BISECT_BISECT_H
#include "bisect/lineage.h"
#include "judge/judge.h"
#include "measure/measure.h"
#include "model/explanation.h"

/* One measuring of two commits. */
struct trial {
    size_t older, newer;
    sides *both;
    policy settings;
    judgement *judged;
};

/* Why a culprit is a range of commits. */
enum blur { BLUR_NONE, BLUR_BROKEN, BLUR_UNDECIDED, BLUR_SPREAD, BLUR_BUDGET, BLUR_INTERRUPTED };

/* The commits after `older`, up to `newer`, made a row worse. */
struct culprit {
    size_t older, newer;
    const struct trial *trial; /* that showed it; of a wider range if the search had to stop */
    const struct finding *finding;
    enum blur blur;
    explanation *explanation; /* or NULL */
};

typedef struct bisection {
    lineage *line;     /* borrowed */
    GPtrArray *trials; /* the first is of the two ends */
    GArray *culprits;  /* struct culprit, oldest first */
    GArray *doubts;    /* the same, for ranges in which a further slowdown could not be ruled out */
} bisection;

/* `how` gives all but the sides, and its budget is for the whole search. Fails if the ends cannot be measured. */
bisection *bisect(lineage *line, struct workspace *workspace, const struct measuring *how, GError **error);
void bisection_free(bisection *found);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bisection, bisection_free)

/* Profiles each culprit against the commit before it. */
void bisection_explain(bisection *found, double seconds);

/* Whether a row surely got worse, and perhaps by its threshold. */
bool finding_got_worse(const struct finding *finding);
#endif
