#include "harness/survey.h"

#include <unistd.h>

#include "base/error.h"

GArray *survey_harnesses(project *tree)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(struct surveyed));
    for (const struct harness *const *harness = harnesses; *harness; harness++) {
        g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(struct sighting));
        (*harness)->find(tree, sightings);
        for (guint i = 0; i < sightings->len; i++) {
            struct surveyed seen = {*harness, (*harness)->name, g_array_index(sightings, struct sighting, i)};
            /* A section's name cannot hold these, and a filter would take them for a glob. */
            if (!g_str_equal(seen.sighting.directory, "."))
                seen.name = g_strdelimit(
                    (char *)arena_printf(tree->memory, "%s/%s", seen.name, seen.sighting.directory), "[]*?#; ", '-');
            g_array_append_val(found, seen);
        }
    }
    return found;
}

GArray *survey_checkout(const char *root, project **tree, GError **error)
{
    g_autofree char *before = g_get_current_dir();
    if (chdir(root) != 0) {
        error_set_from_errno(error, root, "read");
        return NULL;
    }
    *tree = project_survey(error);
    g_autoptr(GArray) found = *tree ? survey_harnesses(*tree) : NULL;
    if (chdir(before) != 0)
        g_error("cannot return to %s", before);
    return g_steal_pointer(&found);
}

bool survey_has(const GArray *found, const struct recipe *recipe)
{
    g_autofree char *wanted = g_canonicalize_filename(recipe->directory ? recipe->directory : ".", "/");
    for (guint i = 0; i < found->len; i++) {
        const struct surveyed *seen = &g_array_index(found, struct surveyed, i);
        g_autofree char *directory = g_canonicalize_filename(seen->sighting.directory, "/");
        if (seen->harness == harness_named(recipe->harness) && g_str_equal(directory, wanted))
            return true;
    }
    return false;
}
