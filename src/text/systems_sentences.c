#include "poolproof/dldt.h"
#include "poolproof/tesseract.h"
#include "text/sentences.h"

const sentence ppi_systems_sentences[] = {
    {PP_RULE_TESSERACT_SCALE, INVALID, "{y_or_x}_scale is {value}; it must be at least 1"},
    {PP_RULE_TESSERACT_SIZE_COUNT, INVALID,
     "there are {value} sizes; each of the {limit} images needs a height and a width"},
    {PP_RULE_TESSERACT_SMALL_IMAGE, INVALID,
     "an image's size along {y_or_x} is {value}, smaller than the window's, {limit}"},
    {PP_RULE_TESSERACT_EXTENT, INVALID,
     "the batch's size along {y_or_x} is {value}; it must be its largest image's, {limit}"},
    {PP_RULE_TESSERACT_INT32, INVALID,
     "Tesseract counts cells and channels in an int, and these are more than {limit}"},
    {PP_RULE_TESSERACT_TIME_STEP, INVALID, "a time step is {value}, which is outside the batch"},
    {PP_RULE_TESSERACT_TYPE, INVALID, "the layer is neither a Maxpool nor a Reconfig"},
    {PP_RULE_TESSERACT_TRUNCATED, INVALID,
     "there are {value} bytes; the layer's record needs at least {limit}"},
    {PP_RULE_TESSERACT_INPUTS, INVALID,
     "the layer has {value} input channels; it must have at least 1"},
    {PP_RULE_TESSERACT_WEIGHTS, INVALID, "the record claims {value} weights; this layer has none"},
    {PP_RULE_TESSERACT_NAME, INVALID,
     "the name's length is {value}; it must be between 0 and {limit}"},

    {PP_RULE_DLDT_MISSING, INVALID, "the parameter {dldt_key} is missing"},
    {PP_RULE_DLDT_NUMBER, INVALID, "{dldt_key} has a value that is not a 32-bit integer"},
    {PP_RULE_DLDT_LOW, INVALID, "{dldt_key} has the value {value}; it must be at least {limit}"},
    {PP_RULE_DLDT_LONG_LIST, INVALID, "{dldt_key} has more than {limit} entries"},
    {PP_RULE_DLDT_SHORT_LIST, INVALID,
     "{dldt_key} covers {value} spatial axes; the input has {limit}"},
    {PP_RULE_DLDT_METHOD, INVALID, "pool-method must be max or avg"},
    {0},
};
