/* The folder that --reproducers names. */
#ifndef CLI_REPRODUCER_FILES_H
#define CLI_REPRODUCER_FILES_H

#include "reproduce/reproduce.h"

/* Makes the folder, sees that it can be written, and removes an earlier run's reproducers. */
bool reproducer_files_prepare(const char *folder, GError **error);

/* `reproducers` is from reproducers_make. */
bool reproducer_files_write(const char *folder, const GPtrArray *reproducers, GError **error);

#endif
