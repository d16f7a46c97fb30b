/* The noise file: small, sorted, one benchmark to a line, and meant to be committed. docs/files.md describes it. */
#ifndef CALIBRATE_FILE_H
#define CALIBRATE_FILE_H
#include "judge/noise.h"

bool noise_file_save(const noise_book *book, const char *path, GError **error);
noise_book *noise_file_load(const char *path, GError **error);
#endif
