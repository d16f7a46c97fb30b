#include "model/design.h"

#include <glib.h>

#include "base/text.h"

static guint hash_design(const void *pointer)
{
    const struct design *design = pointer;
    return g_direct_hash(design->session) + g_direct_hash(design->benchmark) + design->looks;
}

static gboolean designs_equal(const void *left, const void *right)
{
    const struct design *a = left, *b = right;
    return a->session == b->session && a->benchmark == b->benchmark && a->fingerprint == b->fingerprint &&
           a->looks == b->looks && a->times_the_command == b->times_the_command && a->suits_a_duet == b->suits_a_duet &&
           a->is_relay == b->is_relay && a->layouts == b->layouts && a->is_aligned == b->is_aligned &&
           a->stop == b->stop;
}

const struct design *design_intern(struct design design)
{
    static GMutex lock;
    static GHashTable *known;
    design.session = text_intern(design.session);
    design.benchmark = text_intern(design.benchmark);
    design.fingerprint = text_intern(design.fingerprint);
    g_mutex_lock(&lock);
    if (!known)
        known = g_hash_table_new(hash_design, designs_equal);
    struct design *kept = g_hash_table_lookup(known, &design);
    if (!kept)
        g_hash_table_add(known, kept = g_memdup2(&design, sizeof design));
    g_mutex_unlock(&lock);
    return kept;
}

const struct design *design_joined(const struct design *earlier, const struct design *later)
{
    if (!earlier || !later || earlier == later)
        return earlier ? earlier : later;
    struct design joined = *earlier;
    joined.looks = MAX(earlier->looks, later->looks);
    return design_intern(joined);
}

const char *stop_name(enum stop stop)
{
    static const char *const names[STOP_COUNT] = {NULL, "max-runs", "budget", "no-prospect"};
    return names[stop];
}

unsigned design_layout_in(const struct design *design, unsigned round)
{
    return design->layouts > 1 ? (round - 1) / 2 % design->layouts : 0;
}
