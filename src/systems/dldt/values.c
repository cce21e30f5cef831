#include "systems/dldt/values.h"

/*@ predicate piece_of(pp_string text, integer from, integer end) =
      pp_readable_string(text) && 0 <= from <= end <= text.length; */

/*@ requires piece_of(text, from, end);
    assigns \nothing;
    ensures from <= \result <= end; */
static int64_t skip_spaces(pp_string text, int64_t from, int64_t end)
{
    int64_t at = from;
    /*@ loop invariant from <= at <= end; loop assigns at; loop variant end - at; */
    while (at < end &&
           (text.bytes[at] == ' ' || ('\t' <= text.bytes[at] && text.bytes[at] <= '\r')))
        at++;
    return at;
}

/* The value of the leading digits; -1 if there are none, or if it is past `highest`. */
/*@ requires piece_of(text, from, end) && highest <= UINT32_MAX;
    assigns \nothing;
    ensures -1 <= \result <= UINT32_MAX; */
static int64_t leading_digits(pp_string text, int64_t from, int64_t end, int64_t highest)
{
    int64_t value = 0;
    int64_t at = from;
    /*@ loop invariant from <= at <= end && 0 <= value <= UINT32_MAX;
        loop assigns at, value;
        loop variant end - at; */
    for (; at < end && '0' <= text.bytes[at] && text.bytes[at] <= '9'; at++) {
        value = 10 * value + (text.bytes[at] - '0');
        if (value > highest)
            return -1;
    }
    return at == from ? -1 : value;
}

/* As std::stoi: spaces, a sign, digits, and then anything at all. */
/*@ requires piece_of(text, from, end);
    assigns \nothing; */
static ppi_number parse(pp_string text, int64_t from, int64_t end, int32_t key, int64_t lowest)
{
    int64_t at = skip_spaces(text, from, end);
    bool negative = at < end && text.bytes[at] == '-';
    if (negative || (at < end && text.bytes[at] == '+'))
        at++;
    int64_t size = leading_digits(text, at, end, negative ? -(int64_t)INT32_MIN : INT32_MAX);

    ppi_number number = {ppi_ok(), negative ? -size : size};
    if (size < 0)
        number.status = ppi_refuse(PP_RULE_DLDT_NUMBER, key, 0, 0);
    else if (number.value < lowest)
        number.status = ppi_refuse(PP_RULE_DLDT_LOW, key, number.value, lowest);
    return number;
}

ppi_number ppi_dldt_number(ppi_parameters parameters, int32_t key, int64_t lowest,
                           ppi_number fallback)
{
    pp_string text = ppi_dldt_value(parameters, key);
    return text.length <= 0 ? fallback : parse(text, 0, text.length, key, lowest);
}

/*@ requires piece_of(text, from, text.length);
    assigns \nothing;
    ensures from <= \result <= text.length; */
static int64_t next_comma(pp_string text, int64_t from)
{
    int64_t at = from;
    /*@ loop invariant from <= at <= text.length; loop assigns at; loop variant text.length - at; */
    while (at < text.length && text.bytes[at] != ',')
        at++;
    return at;
}

ppi_list ppi_dldt_list(ppi_parameters parameters, int32_t key, int64_t lowest)
{
    pp_string text = ppi_dldt_value(parameters, key);
    ppi_list list = {.status = ppi_ok(), .key = key};
    int64_t from = 0;
    /*@ loop invariant 0 <= from && ppi_list_ok(list);
        loop assigns from, list;
        loop variant PP_DLDT_MAX_LIST - list.count; */
    while (from < text.length && list.status.rule == PP_OK) {
        if (list.count == PP_DLDT_MAX_LIST) {
            list.status = ppi_refuse(PP_RULE_DLDT_LONG_LIST, key, 0, PP_DLDT_MAX_LIST);
            break;
        }
        int64_t end = next_comma(text, from);
        ppi_number number = parse(text, from, end, key, lowest);
        list.status = number.status;
        list.entry[list.count] = number.value;
        list.count++;
        from = end < text.length ? end + 1 : end;
    }
    return list;
}

ppi_number ppi_dldt_flag(ppi_parameters parameters, int32_t key)
{
    pp_string text = ppi_dldt_value(parameters, key);
    ppi_number flag = {ppi_ok(), 0};
    if (text.length <= 0)
        return flag;
    int64_t from = skip_spaces(text, 0, text.length);
    flag.value = ppi_dldt_starts_with(text, from, WORD_TRUE);
    if (flag.value != 0 || ppi_dldt_starts_with(text, from, WORD_FALSE))
        return flag;
    return parse(text, from, text.length, key, INT32_MIN);
}
