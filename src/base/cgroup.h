/* The limits of this process's control group. Without GLib, since the launcher uses it too. */
#ifndef BASE_CGROUP_H
#define BASE_CGROUP_H
/* The tightest limit on the way from the process's own group up to the root; INFINITY if there is none. `file` is that
 * of version 2, in which a second number divides the first. Version 1 has those two in `old_file` and `old_divisor`,
 * which may be NULL. */
double cgroup_limit(const char *controller, const char *file, const char *old_file, const char *old_divisor);
#endif
