#include "text/sentences.h"

const sentence ppi_columns_sentences[] = {
    {0},
};
