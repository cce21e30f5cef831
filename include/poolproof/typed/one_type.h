/* Includes PP_TEMPLATE for the type in PP_ROW. A template sees:
 *
 *   PP_TYPE                 the type's bit, such as PP_F32
 *   PP_T                    the C type
 *   PP_NAME(name)           name_f32, name_i8 and so on
 *   PP_LOWEST, PP_HIGHEST   the finite limits, as stored
 */
#ifndef PP_NAME
#define PP_PASTE(name, suffix) name##_##suffix
#define PP_JOIN(name, suffix) PP_PASTE(name, suffix)
#define PP_NAME(name) PP_JOIN(name, PP_SUFFIX)
#define PP_PICK(column, ...) column(__VA_ARGS__)
#define PP_COLUMN_TYPE(bit, suffix, type, lowest, highest) bit
#define PP_COLUMN_SUFFIX(bit, suffix, type, lowest, highest) suffix
#define PP_COLUMN_T(bit, suffix, type, lowest, highest) type
#define PP_COLUMN_LOWEST(bit, suffix, type, lowest, highest) (lowest)
#define PP_COLUMN_HIGHEST(bit, suffix, type, lowest, highest) (highest)
#define PP_TYPE PP_PICK(PP_COLUMN_TYPE, PP_ROW)
#define PP_SUFFIX PP_PICK(PP_COLUMN_SUFFIX, PP_ROW)
#define PP_LOWEST PP_PICK(PP_COLUMN_LOWEST, PP_ROW)
#define PP_HIGHEST PP_PICK(PP_COLUMN_HIGHEST, PP_ROW)
#endif

/* PP_T is defined only in a template, so a file can be its own template by testing it. */
#define PP_T PP_PICK(PP_COLUMN_T, PP_ROW)
#include PP_TEMPLATE
#undef PP_T
#undef PP_ROW
