/* Ctrl-C, SIGTERM and SIGHUP, as a request to stop and report. */

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>

#include "backend/child.h"

/* When the first one came. Wrappers such as timeout(1) deliver one Ctrl-C twice in a row. */
static atomic_llong first_time;

static void note(int signal_number)
{
    long long now = g_get_monotonic_time(), first = 0;
    if (atomic_compare_exchange_strong(&first_time, &first, now) || now - first < G_USEC_PER_SEC)
        return;
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void interrupt_catch(void)
{
    /* Without SA_RESTART, so that a wait for input ends. What nohup(1) or a shell's background
     * job ignores stays ignored. */
    static const int requests[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        struct sigaction before;
        sigaction(requests[i], NULL, &before);
        if (before.sa_handler != SIG_IGN)
            sigaction(requests[i], &(struct sigaction){.sa_handler = note}, NULL);
    }
}

bool interrupted(void)
{
    return first_time != 0;
}
