/* How harness.c spells text and numbers, with no library. */
#ifndef POOLPROOF_HARNESS_LOG_H
#define POOLPROOF_HARNESS_LOG_H

#include "slots.h"

static void (*put_character)(char character);

/* The log has a result on each line, so nothing else may break one. */
static void put_printable(char character)
{
    if ((unsigned char)character < ' ')
        character = ' ';
    put_character(character);
}

static void put_text(const char *text)
{
    for (; *text; text++)
        put_printable(*text);
}

/* By subtraction, since a 64-bit division would call the compiler's library. */
static void put_number(int64_t number)
{
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    put_text(number < 0 ? "-" : "");
    int digits = 1;
    for (uint64_t power = 10; power <= rest; power *= 10)
        digits++;
    while (digits-- > 0) {
        uint64_t power = 1;
        for (int i = 0; i < digits; i++)
            power *= 10;
        char digit = '0';
        for (; rest >= power; rest -= power)
            digit++;
        put_character(digit);
    }
}

static void put_address(uint32_t address)
{
    put_text("0x");
    for (int shift = 28; shift >= 0; shift -= 4)
        put_character("0123456789abcdef"[address >> shift & 15]);
}

static void put_field(const char *key, const char *text)
{
    if (!text)
        return;
    put_text(key);
    put_character('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            put_character('\\');
        put_printable(*text);
    }
    put_character('"');
}

/* A tensor's cells, in the case's order. */
static void put_base64(const Slot *slot, const pp_plugin_tensor *tensor)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const unsigned char *data = tensor->data;
    size_t width = slot_cell_bytes(slot), total = slot_bytes(slot);
    for (size_t first = 0; first < total; first += 3) {
        uint32_t group = 0;
        for (size_t byte = first; byte < first + 3; byte++) {
            group <<= 8;
            if (byte < total)
                group |= data[slot_offset(slot, &tensor->view, byte / width) + byte % width];
        }
        for (size_t digit = 0; digit < 4; digit++)
            put_character(digits[first + digit <= total ? group >> (18 - 6 * digit) & 63 : 64]);
    }
}

#endif
