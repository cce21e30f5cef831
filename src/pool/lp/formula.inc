/* The common exponents avoid pow, so that their results are the same with every libm. */
/*@ assigns \nothing; */
static PP_T PP_NAME(raised)(PP_T base, double exponent)
{
    if (exponent == 1.0)
        return base;
    if (exponent == 2.0)
        return base * base;
    return exponent == 0.5 ? PP_NAME(sqrt)(base) : PP_NAME(pow)(base, (PP_T)exponent);
}

/*@ assigns \nothing; */
static PP_T PP_NAME(weighted)(ppi_lp lp, PP_T value)
{
    return PP_NAME(ppi_divide)(value, lp.divisor) * (PP_T)lp.scale;
}

PP_T PP_NAME(ppi_lp_power)(ppi_lp lp, PP_T x)
{
    return PP_NAME(raised)(lp.absolute ? PP_NAME(abs)(x) : x, lp.exponent);
}

PP_T PP_NAME(ppi_lp_root)(ppi_lp lp, PP_T sum)
{
    return PP_NAME(raised)(PP_NAME(weighted)(lp, sum), 1.0 / lp.exponent);
}

PP_T PP_NAME(ppi_lp_slope)(ppi_lp lp, PP_T x, PP_T y)
{
    if (y == 0 || (lp.absolute && x == 0))
        return 0;
    PP_T sign = lp.absolute && x < 0 ? -1 : 1;
    return sign * PP_NAME(weighted)(lp, PP_NAME(raised)(sign * x / y, lp.exponent - 1.0));
}
