/* A results directory: baseline/, candidate/ and maybe metadata.json. It is taken for the output of a stranger's code,
 * so whatever is wrong inside it becomes a problem in the report, and the rest is still compared. */
#ifndef READ_DIRECTORY_H
#define READ_DIRECTORY_H
#include "read/sides.h"

#define BASE_DIRECTORY "baseline"
#define CANDIDATE_DIRECTORY "candidate"
#define METADATA_FILE "metadata.json"

bool is_results_directory(const char *path);
sides *read_results_directory(const char *path, const struct read_options *options, bool base_may_be_absent);
#endif
