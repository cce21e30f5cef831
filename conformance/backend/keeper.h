/* The process between poolproof and a backend, which sees to it that nothing is left running. */
#ifndef CONFORMANCE_BACKEND_KEEPER_H
#define CONFORMANCE_BACKEND_KEEPER_H

#include <glib.h>

/* Runs a command in a process group of its own. Once that ends, or this process gets SIGTERM, it
 * kills all that the command started, however detached, and ends as the command did. */
G_GNUC_NORETURN void keep(char **command);

#endif
