/* Failures that a waiver for an unsteady fault may cover. No answer shows whether it does, so they
 * wait until the backend can be asked again. */
#ifndef WAIVERS_HELD_H
#define WAIVERS_HELD_H

#include "repeat/prober.h"
#include "waivers/waivers.h"

/* The caller serialises calls. */
typedef struct Held Held;

Held *held_new(void);
void held_free(Held *held);

/* False if there is no room for it. `recheck` is only handed back. */
bool held_add(Held *held, const Case *test, const Answer *answer, const Diagnosis *diagnosis,
              bool recheck);
guint held_count(const Held *held);

/* `waiver` is the one that covers the failure, or NULL. It is not `sure` to if the case could not be
 * asked again. */
typedef void Release(void *context, const Case *test, const Answer *answer, bool recheck,
                     Waiver *waiver, bool sure);

/* Releases each. Returns how many could not be read back. */
guint held_release(Held *held, const Waivers *waivers, Prober *prober, Release *release,
                   void *context);

#endif
