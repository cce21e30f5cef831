/* The streaming floor: reads every input byte and writes every output byte, at an even pace. */
#include <stdint.h>
#ifdef __AVX__
#include <immintrin.h>
#endif

#ifdef __AVX512F__
#define UNIT_BYTES 64
#define BYPASS_CACHE(to, value) _mm512_stream_si512((void *)(to), value)
#elif defined __AVX__
#define UNIT_BYTES 32
#define BYPASS_CACHE(to, value) _mm256_stream_si256(to, value)
#else
#define UNIT_BYTES 16
#define BYPASS_CACHE(to, value) (*(to) = (value))
#endif

typedef long long unit __attribute__((vector_size(UNIT_BYTES)));

/* Both buffers start on a cache line. */
typedef struct stream {
    const unit *read;
    unit *written;
    int64_t read_bytes, written_bytes, threads;
    int64_t streams; /* 1 or 4 places that are read side by side */
    int64_t bypass_cache;
} stream;

void bench_stream(const stream *job);

enum {
    UNITS_PER_STEP = 4, /* of the smaller buffer */
};

static unit read_some(const unit *from, int64_t begin, int64_t end, int64_t step, int64_t apart)
{
    unit seen = {0};
    for (const unit *at = from + begin * step; at < from + end * step; at += step)
        seen |= (at[0] | at[apart]) | (at[2 * apart] | at[3 * apart]);
    return seen;
}

static void write_some(unit *to, int64_t begin, int64_t end, unit value, int64_t bypass_cache)
{
    if (bypass_cache) {
        for (int64_t at = begin; at < end; at++)
            BYPASS_CACHE(to + at, value);
    } else {
        for (int64_t at = begin; at < end; at++)
            to[at] = value;
    }
}

static void stream_part(const stream *job, const unit *from, int64_t reads, unit *to,
                        int64_t writes)
{
    int64_t quads = reads / 4;
    int64_t steps = (quads < writes ? quads : writes) / UNITS_PER_STEP + 1;
    int64_t read = 0, written = 0, read_debt = 0, write_debt = 0;
    int64_t read_pace = quads / steps, read_rest = quads % steps;
    int64_t write_pace = writes / steps, write_rest = writes % steps;
    unit seen = {0};
    for (int64_t at = 4 * quads; at < reads; at++)
        seen |= from[at];
    for (int64_t step = 0; step < steps; step++) {
        int64_t read_more = (read_debt += read_rest) >= steps;
        int64_t write_more = (write_debt += write_rest) >= steps;
        read_debt -= read_more * steps;
        write_debt -= write_more * steps;
        int64_t read_end = read + read_pace + read_more;
        int64_t write_end = written + write_pace + write_more;
        seen |= job->streams == 1 ? read_some(from, read, read_end, 4, 1)
                                  : read_some(from, read, read_end, 1, quads);
        write_some(to, written, write_end, seen, job->bypass_cache);
        read = read_end;
        written = write_end;
    }
#ifdef __AVX__
    _mm_sfence();
#endif
}

static void stream_share(const stream *job, int64_t share)
{
    int64_t reads = job->read_bytes / UNIT_BYTES, writes = job->written_bytes / UNIT_BYTES;
    int64_t read = reads * share / job->threads, written = writes * share / job->threads;
    stream_part(job, job->read + read, reads * (share + 1) / job->threads - read,
                job->written + written, writes * (share + 1) / job->threads - written);
}

void bench_stream(const stream *job)
{
    if (job->threads == 1) {
        stream_share(job, 0);
        return;
    }
#pragma omp parallel for num_threads(job->threads)
    for (int64_t share = 0; share < job->threads; share++)
        stream_share(job, share);
}
