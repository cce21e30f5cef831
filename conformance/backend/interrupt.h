/* Ctrl-C, SIGTERM and SIGHUP, as a request to stop and report. */
#ifndef CONFORMANCE_BACKEND_INTERRUPT_H
#define CONFORMANCE_BACKEND_INTERRUPT_H

#include <stdbool.h>

/* From here on, the first of them only sets the flag. Another, a second or more later, is fatal. */
void interrupt_catch(void);

bool interrupted(void);

#endif
