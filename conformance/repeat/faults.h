/* Divides unsteady failures into faults. Their answers tell little, so it goes by what brings them
 * back. */
#ifndef REPEAT_FAULTS_H
#define REPEAT_FAULTS_H

#include "repeat/search.h"

typedef struct {
    GPtrArray *suspects;
    Showing showing;
} UnsteadyFault;

/* A GPtrArray of UnsteadyFault, for those of the suspects that are unsteady. It points to them. */
GPtrArray *unsteady_faults(Prober *prober, GArray *suspects);

#endif
