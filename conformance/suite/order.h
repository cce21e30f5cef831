/* The most telling cases first, for a run that cannot afford them all. docs/suite.md has the rules.
 * Cases stand in lanes, one for each operator and type, which take turns. */
#ifndef SUITE_ORDER_H
#define SUITE_ORDER_H

#include "case/case.h"

typedef struct Order Order;

/* The case at a place, which the caller frees, or NULL. */
typedef Case *CaseAt(const void *cases, uint64_t place);

Order *order_new(CaseAt *case_at, const void *cases);
void order_free(Order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

/* A lane is named by its operator and by `part`, which is usually the type. */
typedef struct {
    const char *dialect, *op, *part;
} LaneName;

/* Adds a series of places to a lane. Any start of a series should be a fair sample of it. */
void order_add(Order *order, LaneName name, uint64_t first, uint64_t count);

/* From now on, each lane gives its places as they were added. */
void order_keep_series(Order *order);

/* Gives each place once, apart from some that hold no case. False at the end. */
bool order_next(Order *order, uint64_t *place);

/* What a case showed of the backend. */
typedef enum {
    UPTAKE_UNKNOWN,
    UPTAKE_NONE, /* it declined or refused to compute values */
    UPTAKE_SOME,
} Uptake;

/* For each case that was run. A lane in which the backend takes nothing gets ever fewer turns. */
void order_note(Order *order, LaneName name, Uptake uptake);

/* The number of lanes of which no case was noted. */
unsigned order_unreached(const Order *order);

#endif
