#include "poolproof/text.h"

const char *pp_version(void)
{
    return PACKAGE_VERSION;
}
