/* Turns a good case into one that may have to be refused. */
#ifndef GENERATE_SPOIL_H
#define GENERATE_SPOIL_H

#include "generate/draft.h"

/* Makes one mistake in the case. Whether the dialect forbids it is for its front end to say. Some
 * kinds of mistake do not apply to some operators, so later attempts try other kinds. */
void spoil_case(Draft *draft, Case *test);

#endif
