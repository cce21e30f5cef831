#include "systems/dldt/options.h"

int32_t ppi_dldt_padding(ppi_parameters p)
{
    if (ppi_dldt_says(p, PP_KEY_AUTO_PAD, PP_WORD_VALID))
        return PP_PADDING_VALID;
    if (ppi_dldt_says(p, PP_KEY_AUTO_PAD, PP_WORD_SAME_UPPER))
        return PP_PADDING_SAME_UPPER;
    if (ppi_dldt_says(p, PP_KEY_AUTO_PAD, PP_WORD_SAME_LOWER))
        return PP_PADDING_SAME_LOWER;
    return PP_PADDING_EXPLICIT;
}

bool ppi_dldt_reports_same(ppi_parameters p)
{
    return ppi_dldt_value(p, PP_KEY_AUTO_PAD).length >= 0 &&
           ppi_dldt_padding(p) != PP_PADDING_VALID;
}

/* DLDT-ROUNDING */
bool ppi_dldt_rounds_up(ppi_parameters p)
{
    bool hyphenated = ppi_dldt_value(p, PP_KEY_ROUNDING_HYPHEN).length >= 0;
    return !ppi_dldt_says(p, hyphenated ? PP_KEY_ROUNDING_HYPHEN : PP_KEY_ROUNDING_UNDERSCORE,
                          PP_WORD_FLOOR);
}

/* DLDT-METHOD */
ppi_number ppi_dldt_method(ppi_parameters p)
{
    bool caffe = ppi_dldt_is_caffe(p);
    int32_t key = caffe ? PP_KEY_POOL : PP_KEY_POOL_METHOD;
    if (ppi_dldt_value(p, key).length <= 0 ||
        ppi_dldt_says(p, key, caffe ? PP_WORD_CAFFE_MAX : PP_WORD_MAX))
        return ppi_dldt_constant(PP_DLDT_MAX);
    if (caffe || ppi_dldt_says(p, key, PP_WORD_AVG))
        return ppi_dldt_constant(PP_DLDT_AVERAGE);
    return ppi_dldt_refused(ppi_refuse(PP_RULE_DLDT_METHOD, key, 0, 0));
}

ppi_number ppi_dldt_exclude_pad(ppi_parameters p)
{
    if (ppi_dldt_is_caffe(p))
        return ppi_dldt_constant(0);
    return ppi_dldt_flag(p, PP_KEY_EXCLUDE_PAD);
}
