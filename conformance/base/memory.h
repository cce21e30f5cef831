/* What this machine can spare. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

/* NULL if so many bytes are to be had, or if the system does not say. Otherwise "it needs 4.3 GiB of
 * memory, and 2.1 GiB is available", which the caller frees. */
char *memory_shortage(double bytes);

#endif
