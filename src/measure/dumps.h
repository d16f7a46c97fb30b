/* Callgrind numbers its dumps afresh after an exec, and would overwrite the one that holds the work before it. */
#ifndef MEASURE_DUMPS_H
#define MEASURE_DUMPS_H

/* From now on, each dump in the directory gets a name of its own as soon as it is written. That is long before valgrind
 * has started the next program. The names stay in the order of the dumps. */
void dumps_watch(const char *directory);
/* Before the directory is read. */
void dumps_stop_watching(const char *directory);

#endif
