#include "columns/digits.h"

typedef struct division {
    int64_t quotient, remainder;
} division;

/*@ requires 0 <= number && 1 <= size;
    assigns \nothing;
    ensures 0 <= \result.quotient && 0 <= \result.remainder < size;
    ensures number == ppi_times(\result.quotient, size) + \result.remainder; */
static division divide(int64_t number, int64_t size)
{
    int64_t quotient = ppi_divide_down(number, size);
    return (division){quotient, number - ppi_scale(quotient, size, quotient)};
}

/*@ lemma times_apart: \forall integer i, j, size;
      1 <= size && i < j ==> ppi_times(i, size) + size <= ppi_times(j, size); */

ppi_digits ppi_digits_of(int64_t number, int64_t depth, int64_t height, int64_t width)
{
    division w = divide(number, width);
    division h = divide(w.quotient, height);
    division d = divide(h.quotient, depth);
    return (ppi_digits){d.quotient, d.remainder, h.remainder, w.remainder};
}
