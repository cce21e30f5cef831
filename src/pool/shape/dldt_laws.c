/* No code: as pool_laws.c. */
#include "pool/shape/dldt_laws.h"
