#include "poolproof/columns.h"
#include "text/sentences.h"

const sentence ppi_columns_sentences[] = {
    {PP_RULE_COLUMN_ROWS, INVALID,
     "the columns have {value} rows; that must be a multiple of the kernel's {limit} taps"},
    {PP_RULE_COLUMN_WINDOWS, INVALID,
     "there are {value} columns; the image has {limit} windows, and each needs one"},
    {0},
};
