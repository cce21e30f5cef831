#include "systems/dldt/values.h"

#define NOT_A_NUMBER ((int64_t)INT32_MIN - 1)

ppi_number ppi_dldt_constant(int64_t value)
{
    ppi_number number = {ppi_ok(), value};
    return number;
}

ppi_number ppi_dldt_refused(pp_status why)
{
    ppi_number number = {why, -1};
    return number;
}

/*@ predicate piece_of(pp_string text, integer from, integer end) =
      pp_readable_string(text) && 0 <= from <= end <= text.length; */

/*@ requires piece_of(text, from, end);
    assigns \nothing;
    ensures from <= \result == pp_past_spaces(text.bytes, from, end) <= end;
    ensures pp_stoi(text.bytes, from, end) == pp_signed_int(text.bytes, \result, end); */
static int64_t skip_spaces(pp_string text, int64_t from, int64_t end)
{
    int64_t at = from;
    /*@ loop invariant from <= at <= end;
        loop invariant pp_past_spaces(text.bytes, from, end) == pp_past_spaces(text.bytes, at, end);
        loop invariant pp_stoi(text.bytes, from, end) == pp_stoi(text.bytes, at, end);
        loop assigns at;
        loop variant end - at; */
    while (at < end &&
           (text.bytes[at] == ' ' || ('\t' <= text.bytes[at] && text.bytes[at] <= '\r')))
        at++;
    return at;
}

/*@ requires piece_of(text, at, end);
    assigns \nothing;
    ensures \result <==> pp_digit_at(text.bytes, at, end); */
static bool has_digit(pp_string text, int64_t at, int64_t end)
{
    return at < end && '0' <= text.bytes[at] && text.bytes[at] <= '9';
}

/* The value of the leading digits, or of as many as take it past every int. */
/*@ requires piece_of(text, from, end);
    assigns \nothing;
    ensures 0 <= \result == pp_with_digits(text.bytes, from, end, 0); */
static int64_t leading_digits(pp_string text, int64_t from, int64_t end)
{
    int64_t value = 0;
    /*@ loop invariant from <= at <= end && 0 <= value;
        loop invariant pp_with_digits(text.bytes, from, end, 0) ==
                       pp_with_digits(text.bytes, at, end, value);
        loop assigns at, value;
        loop variant end - at; */
    for (int64_t at = from; has_digit(text, at, end) && value <= -(int64_t)INT32_MIN; at++)
        value = 10 * value + (text.bytes[at] - '0');
    return value;
}

/* As std::stoi: spaces, a sign, digits, and then anything at all. */
/*@ requires piece_of(text, from, end);
    assigns \nothing;
    ensures NOT_A_NUMBER <= \result == pp_stoi(text.bytes, from, end) <= INT32_MAX; */
static int64_t to_int(pp_string text, int64_t from, int64_t end)
{
    int64_t at = skip_spaces(text, from, end);
    bool negative = at < end && text.bytes[at] == '-';
    if (negative || (at < end && text.bytes[at] == '+'))
        at++;
    int64_t size = leading_digits(text, at, end);
    int64_t value = negative ? -size : size;
    return has_digit(text, at, end) && INT32_MIN <= value && value <= INT32_MAX ? value
                                                                                : NOT_A_NUMBER;
}

/*@ requires piece_of(text, from, end) && INT32_MIN <= lowest;
    assigns \nothing;
    ensures ppi_at_least(\result, lowest) && \result.value == pp_stoi(text.bytes, from, end); */
static ppi_number parse(pp_string text, int64_t from, int64_t end, int32_t key, int64_t lowest)
{
    ppi_number number = ppi_dldt_constant(to_int(text, from, end));
    if (number.value == NOT_A_NUMBER)
        number.status = ppi_refuse(PP_RULE_DLDT_NUMBER, key, 0, 0);
    else if (number.value < lowest)
        number.status = ppi_refuse(PP_RULE_DLDT_LOW, key, number.value, lowest);
    return number;
}

ppi_number ppi_dldt_number(ppi_parameters p, int32_t key, ppi_number fallback)
{
    pp_string text = ppi_dldt_value(p, key);
    if (text.length <= 0)
        return fallback;
    return parse(text, 0, text.length, key, 0);
}

/*@ requires piece_of(text, from, text.length);
    assigns \nothing;
    ensures from <= \result == pp_next_comma(text.bytes, from, text.length) <= text.length; */
static int64_t next_comma(pp_string text, int64_t from)
{
    int64_t at = from;
    /*@ loop invariant from <= at <= text.length;
        loop invariant pp_next_comma(text.bytes, from, text.length) ==
                       pp_next_comma(text.bytes, at, text.length);
        loop assigns at;
        loop variant text.length - at; */
    while (at < text.length && text.bytes[at] != ',')
        at++;
    return at;
}

typedef struct number_list {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    int64_t count;
    int64_t entry[PP_DLDT_MAX_LIST];
} number_list;

/*@ predicate has_entries(number_list list, pp_string text) = 0 <= list.count <= PP_DLDT_MAX_LIST &&
      \forall integer i; 0 <= i < list.count ==>
        0 <= list.entry[i] == pp_entry(text.bytes, text.length, i) <= INT32_MAX; */

/*@ requires pp_readable_string(text) && 0 <= lowest;
    assigns \nothing;
    ensures pp_entries(text.bytes, text.length, lowest, 0) ==
      (\result.status.rule == PP_OK ? \result.count : -1);
    ensures has_entries(\result, text); */
static number_list parse_list(pp_string text, int32_t key, int64_t lowest)
{
    number_list list = {.status = ppi_ok()};
    int64_t from = 0;
    /*@ loop invariant list.status.rule == PP_OK && has_entries(list, text);
        loop invariant 0 <= from == pp_entry_start(text.bytes, text.length, list.count);
        loop invariant counted: pp_entries(text.bytes, text.length, lowest, 0) ==
                                pp_entries(text.bytes, text.length, lowest, list.count);
        loop assigns from, list;
        loop variant PP_DLDT_MAX_LIST - list.count; */
    while (from < text.length) {
        if (list.count == PP_DLDT_MAX_LIST) {
            list.status = ppi_refuse(PP_RULE_DLDT_LONG_LIST, key, 0, PP_DLDT_MAX_LIST);
            break;
        }
        int64_t end = next_comma(text, from);
        ppi_number number = parse(text, from, end, key, lowest);
        //@ assert number.value == pp_entry(text.bytes, text.length, list.count);
        list.status = number.status;
        if (number.status.rule != PP_OK)
            break;
        list.entry[list.count] = number.value;
        list.count++;
        from = end < text.length ? end + 1 : end;
    }
    return list;
}

ppi_number ppi_dldt_listed(ppi_parameters p, int32_t key, int64_t lowest, int64_t from_last)
{
    pp_string text = ppi_dldt_value(p, key);
    number_list list = parse_list(text, key, lowest);
    if (list.status.rule != PP_OK)
        return ppi_dldt_refused(list.status);
    if (list.count < from_last)
        return ppi_dldt_refused(ppi_refuse(PP_RULE_DLDT_SHORT_LIST, key, list.count, from_last));
    int64_t entry = list.entry[list.count - from_last];
    //@ assert entry == pp_entry_from_last(text.bytes, text.length, list.count, from_last);
    return ppi_dldt_constant(entry);
}

ppi_number ppi_dldt_flag(ppi_parameters p, int32_t key)
{
    pp_string text = ppi_dldt_value(p, key);
    if (text.length <= 0)
        return ppi_dldt_constant(0);
    int64_t from = skip_spaces(text, 0, text.length);
    if (ppi_dldt_starts_with(text, from, PP_WORD_TRUE))
        return ppi_dldt_constant(1);
    if (ppi_dldt_starts_with(text, from, PP_WORD_FALSE))
        return ppi_dldt_constant(0);
    return parse(text, 0, text.length, key, INT32_MIN);
}
