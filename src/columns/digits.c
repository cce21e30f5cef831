#include "columns/digits.h"

typedef struct division {
    int64_t quotient, remainder;
} division;

/*@ requires 0 <= number && 1 <= size;
    assigns \nothing;
    ensures 0 <= \result.quotient == number / size;
    ensures 0 <= \result.remainder == number % size < size;
    ensures number == ppi_times(\result.quotient, size) + \result.remainder; */
static division divide(int64_t number, int64_t size)
{
    int64_t quotient = ppi_divide_down(number, size);
    return (division){quotient, number - ppi_scale(quotient, size, quotient)};
}

/*@ lemma times_apart: \forall integer i, j, size;
      1 <= size && i < j ==> ppi_times(i, size) + size <= ppi_times(j, size); */

ppi_digits ppi_split(int64_t number, ppi_digits base)
{
    //@ assert 1 <= base.d && 1 <= base.h && 1 <= base.w;
    division w = divide(number, base.w);
    division h = divide(w.quotient, base.h);
    division d = divide(h.quotient, base.d);
    return (ppi_digits){d.quotient, d.remainder, h.remainder, w.remainder};
}

/*@ requires 0 <= i < count && 0 <= digit < size && ppi_times(count, size) <= INT64_MAX;
    assigns \nothing;
    ensures 0 <= \result == ppi_times(i, size) + digit < ppi_times(count, size);
    ensures \result / size == i && \result % size == digit; */
static int64_t append(int64_t i, int64_t count, int64_t digit, int64_t size)
{
    int64_t number = ppi_flat(i, count, digit, size);
    //@ assert number == ppi_times(number / size, size) + number % size;
    return number;
}

int64_t ppi_join(ppi_digits i, ppi_digits base)
{
    int64_t number = append(i.outer, base.outer, i.d, base.d);
    int64_t count = base.outer * base.d;
    number = append(number, count, i.h, base.h);
    return append(number, count * base.h, i.w, base.w);
}
