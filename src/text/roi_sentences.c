#include "text/sentences.h"

const sentence ppi_roi_sentences[] = {
    {0},
};
