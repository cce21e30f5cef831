/* No code: the laws are proved in a file of their own, so that no other goal pays for them. */
#include "pool/shape/laws.h"
