/* Template: AVG-DIVISION and AVG-EMPTY. */

/*@ assigns \nothing;
    ensures PP_NAME(ppi_once)(sum, divisor, \result); */
static PP_T PP_NAME(divide_once)(PP_T sum, ppi_divisor divisor)
{
    //@ assert ppi_unseals(0);
    return sum / (PP_T)product(divisor);
}

/*@ assigns \nothing;
    ensures PP_NAME(ppi_in_turn)(sum, divisor, \result); */
static PP_T PP_NAME(divide_in_turn)(PP_T sum, ppi_divisor divisor)
{
    //@ assert ppi_unseals(0);
    return sum / (PP_T)divisor.d / (PP_T)divisor.h / (PP_T)divisor.w;
}

PP_T PP_NAME(ppi_divide)(PP_T sum, ppi_divisor divisor)
{
    if (divisor.gives_zero)
        return 0;
    if (divisor.per_axis)
        return PP_NAME(divide_in_turn)(sum, divisor);
    return PP_NAME(divide_once)(sum, divisor);
}
