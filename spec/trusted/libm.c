#include "spec/trusted/libm.h"

/* Where the compiler takes libm to be pure, as under -fno-math-errno, only volatile keeps each call
 * between the two uses of errno. */
#if __has_include(<errno.h>)
#include <errno.h>
#define READ_ERRNO() (*(volatile int *)&errno)
#define WRITE_ERRNO(value) (*(volatile int *)&errno = (value))
#else
#define READ_ERRNO() 0
#define WRITE_ERRNO(value) (void)(value)
#endif

/* NOLINTBEGIN(readability-redundant-declaration) */
float sqrtf(float value);
double sqrt(double value);
float powf(float base, float exponent);
double pow(double base, double exponent);
/* NOLINTEND(readability-redundant-declaration) */

/* glibc's pow(NaN, 0) and pow(1, NaN) are 1 for a quiet NaN, and NaN for a signalling one. */
#define QUIET_F32(value) (__builtin_isnan(value) ? __builtin_nanf("") : (value))
#define QUIET_F64(value) (__builtin_isnan(value) ? __builtin_nan("") : (value))

float ppi_sqrtf(float value)
{
    const int callers_errno = READ_ERRNO();
    volatile float held = value;
    held = sqrtf(held);
    WRITE_ERRNO(callers_errno);
    return held;
}

double ppi_sqrt(double value)
{
    const int callers_errno = READ_ERRNO();
    volatile double held = value;
    held = sqrt(held);
    WRITE_ERRNO(callers_errno);
    return held;
}

float ppi_powf(float base, float exponent)
{
    const int callers_errno = READ_ERRNO();
    volatile float held = QUIET_F32(base);
    held = powf(held, QUIET_F32(exponent));
    WRITE_ERRNO(callers_errno);
    return held;
}

double ppi_pow(double base, double exponent)
{
    const int callers_errno = READ_ERRNO();
    volatile double held = QUIET_F64(base);
    held = pow(held, QUIET_F64(exponent));
    WRITE_ERRNO(callers_errno);
    return held;
}
