/* Runs main on QEMU's mps2-an386, a Cortex-M4, over a painted stack. It exits 0 if main returns 0
 * and stays within STACK_BOUND bytes, which checks stack.awk against the processor. */
#include <stdint.h>

#ifndef STACK_BOUND
#define STACK_BOUND 0
#endif

enum {
    STACK_WORDS = 2048,
    PAINT = 0x5ca1ab1e,
    APPLICATION_EXIT = 0x20026,
};

int main(void);

static volatile uint32_t stack[STACK_WORDS] __attribute__((aligned(8)));

/* Semihosting's SYS_EXIT. `reason` arrives in r0. */
__attribute__((naked, noinline)) static void leave(__attribute__((unused)) uint32_t reason)
{
    __asm__("mov r1, r0; movs r0, #0x18; bkpt 0xab");
}

static void fault(void)
{
    leave(0);
}

static void reset(void)
{
    volatile uint32_t *top = 0;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (volatile uint32_t *word = stack; word < top; word++)
        *word = PAINT;
    int status = main();
    volatile uint32_t *deepest = stack;
    while (*deepest == PAINT)
        deepest++;
    leave(status == 0 && (top - deepest) * 4 <= STACK_BOUND ? APPLICATION_EXIT : 0);
}

__attribute__((section(".vectors"), used)) const struct {
    volatile uint32_t *stack;
    void (*handlers[3])(void); /* reset, NMI, hard fault */
} vectors = {stack + STACK_WORDS, {reset, fault, fault}};
