/* Cases as NumPy files. */
#ifndef EXPORT_NPY_H
#define EXPORT_NPY_H

#include <glib.h>
#include <stdbool.h>

#include "case/case.h"

/* Writes DIRECTORY/ID/: case.json, input_N.npy and, if `expected`, output_N.npy. */
bool npy_export_case(const char *directory, const Case *test, bool expected, GError **error);

#endif
