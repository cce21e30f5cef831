#include <stddef.h>

#include "systems/dldt/words.h"

const char *pp_dldt_key_name(int32_t key)
{
    return 0 <= key && key < KEYS ? ppi_dldt_words[key] : NULL;
}
