/* A suite's archives: fetched, checked and unpacked once into the cache. */
#ifndef RUN_DATA_H
#define RUN_DATA_H
#include "run/session.h"

/* The directory that holds all of a recipe's data. It lives as long as the session. */
const char *data_directory_for(session *work, const struct recipe *recipe, GError **error);
#endif
