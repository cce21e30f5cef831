/* No code: as pool_laws.c. */
#include "spec/logic/dldt_laws.h"
