/* Compiler glue shared by the public headers. */
#ifndef POOLPROOF_LINKAGE_H
#define POOLPROOF_LINKAGE_H

#ifdef __cplusplus
#define PP_BEGIN_DECLS extern "C" {
#define PP_END_DECLS }
#else
#define PP_BEGIN_DECLS
#define PP_END_DECLS
#endif

#ifdef __GNUC__
#define PP_MUST_CHECK __attribute__((warn_unused_result))
#else
#define PP_MUST_CHECK
#endif

#endif
