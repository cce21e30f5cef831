#include "text/sentences.h"

const sentence ppi_systems_sentences[] = {
    {0},
};
