#include "judge/slow_runs.h"

#include <glib.h>
#include <math.h>

#define SLOW_RATIO 1.5
#define SLOW_DEVIATIONS 4
/* Two slow runs against none. */
#define DOUBT_LEVEL 0.125
/* One slow run alone raises a doubt only if it is this slow, and among this few. */
#define LONE_RATIO 3.0
enum { MOST_RUNS_AROUND_A_LONE_ONE = 19 };

/* The lower quartile stays among the usual runs even if most are slow. */
static double usual_level(struct sample side)
{
    return quantile(side, 0.25);
}

/* Appends the excesses of the runs beyond `cut`. */
static struct share gather(struct sample side, double cut, GArray *excesses)
{
    double usual = usual_level(side), before = excesses->len;
    for (size_t i = 0; i < side.count; i++) {
        double excess = side.values[i] - usual;
        if (excess > cut)
            g_array_append_val(excesses, excess);
    }
    return (struct share){excesses->len - before, (double)side.count};
}

static double log_of_mean(struct sample side)
{
    double most = quantile(side, 1), sum = 0;
    for (size_t i = 0; i < side.count; i++)
        sum += exp(side.values[i] - most);
    return most + log(sum / (double)side.count);
}

bool find_slow_runs(struct sample base, struct sample candidate, double least_excess, struct slow_runs *out)
{
    double spread = fmin(median_spread(base.values, base.count), median_spread(candidate.values, candidate.count));
    double cut = fmax(fmax(log(SLOW_RATIO), least_excess), SLOW_DEVIATIONS * spread);
    g_autoptr(GArray) excesses = g_array_new(FALSE, FALSE, sizeof(double));
    gather(base, cut, excesses);
    gather(candidate, cut, excesses);
    if (excesses->len == 0)
        return false;

    /* The machine's mild spikes must not hide far slower runs. Both sides set the cut, so it favours neither. */
    cut = fmax(cut, quantile((struct sample){(const void *)excesses->data, NULL, excesses->len}, 0.75) / 2);
    g_array_set_size(excesses, 0);
    out->base = gather(base, cut, excesses);
    out->candidate = gather(candidate, cut, excesses);
    out->excess = median_of((const void *)excesses->data, excesses->len);
    out->base_mean = log_of_mean(base);
    out->candidate_mean = log_of_mean(candidate);
    out->p = share_p_value(out->base, out->candidate);
    return true;
}

bool slow_runs_raise_doubt(const struct slow_runs *slow, bool can_go_on)
{
    return slow->p <= DOUBT_LEVEL || (can_go_on && slow->base.count == 0 && slow->excess >= log(LONE_RATIO) &&
                                      slow->candidate.total <= MOST_RUNS_AROUND_A_LONE_ONE);
}
