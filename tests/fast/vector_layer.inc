#define WIDTH ((int64_t)PP_NAME(PPI_WIDTH))

static void PP_NAME(fill)(PP_T *values, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        values[i] = PP_NAME(draw)();
}

static void PP_NAME(check_memory)(placement where)
{
    for (int64_t count = 0; count <= WIDTH; count++) {
        size_t bytes = (size_t)count * sizeof(PP_T);
        PP_T *from = new_guarded(bytes, sizeof(PP_T), where);
        PP_T *to = new_guarded(bytes, sizeof(PP_T), where);
        PP_NAME(fill)(from, count);
        LANES(PP_SUFFIX, PP_NAME(ppi_vload_first)(from, count), i < count ? from[i] : 0);
        PP_NAME(ppi_vstore_first)(to, PP_NAME(ppi_vload_first)(from, count), count);
        DEMAND(memcmp(to, from, bytes) == 0, "ppi_vstore_first", count);
        if (count == WIDTH) {
            PP_NAME(fill)(from, count);
            PP_NAME(ppi_vstore)(to, PP_NAME(ppi_vload)(from));
            DEMAND(memcmp(to, from, bytes) == 0, "ppi_vstore", count);
        }
        /* A count that the compiler knows to be small has instructions of its own. */
        const int64_t narrow = 16 / (int64_t)sizeof(PP_T);
        if (count == narrow)
            LANES(PP_SUFFIX, PP_NAME(ppi_vload_first)(from, narrow), i < narrow ? from[i] : 0);
        if (count <= narrow) {
            PP_NAME(fill)(from, count);
            PP_NAME(ppi_vstore_first)(to, PP_NAME(ppi_vload_first)(from, count), count);
            DEMAND(memcmp(to, from, bytes) == 0, "a narrow ppi_vstore_first", count);
        }
#if PP_TYPE & PP_BYTES
        if (count <= PPI_LANES) {
            PP_NAME(fill)(from, count);
            LANES(i32, PP_NAME(ppi_vload_widened)(from, count), i < count ? from[i] : 0);
            PP_NAME(ppi_vstore_narrowed)(to, PP_NAME(ppi_vload_widened)(from, count), count);
            DEMAND(memcmp(to, from, bytes) == 0, "ppi_vstore_narrowed", count);
        }
#endif
        DEMAND(free_guarded(), "a store wrote too much", count);
    }
}

static void PP_NAME(check_values)(void)
{
    PP_T a[2 * WIDTH];
    const PP_T *b = a + WIDTH;
    PP_NAME(fill)(a, 2 * WIDTH);
    PP_NAME(ppi_v) u = PP_NAME(ppi_vload)(a), v = PP_NAME(ppi_vload)(b);
    LANES(PP_SUFFIX, PP_NAME(ppi_vsplat)(a[0]), a[0]);
    LANES(PP_SUFFIX, PP_NAME(ppi_vmax)(u, v), a[i] > b[i] ? a[i] : b[i]);
    LANES(PP_SUFFIX, PP_NAME(ppi_vmin)(u, v), a[i] < b[i] ? a[i] : b[i]);
    LANES(PP_SUFFIX, PP_NAME(ppi_vevens)(u, v), a[2 * i]);
    LANES(PP_SUFFIX, PP_NAME(ppi_vodds)(u, v), a[2 * i + 1]);
#if !(PP_TYPE & PP_BYTES)
    MASK(PP_NAME(ppi_vabove)(u, v), a[i] > b[i]);
    MASK(PP_NAME(ppi_vequal)(u, v), a[i] == b[i]);
    LANES(PP_SUFFIX, PP_NAME(ppi_vselect)(PP_NAME(ppi_vabove)(v, u), u, v),
          b[i] > a[i] ? a[i] : b[i]);
#endif
}

#undef WIDTH
