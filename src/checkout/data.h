/* A suite's archives: fetched, checked and unpacked once into the cache. */
#ifndef CHECKOUT_DATA_H
#define CHECKOUT_DATA_H
#include "checkout/workspace.h"

/* The directory that holds all of a recipe's data. It lives as long as the workspace. */
const char *data_directory_for(struct workspace *workspace, const struct recipe *recipe, GError **error);
#endif
