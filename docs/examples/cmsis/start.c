/* Runs the harness on QEMU's MPS2 boards, with no C library. After a fault or a hang it resets the
 * board, and the harness goes on with the next case. */
#include "harness.h"

#ifndef HANG_SECONDS
#define HANG_SECONDS 20
#endif

typedef struct {
    uint32_t data, state, control, interrupts, baud_divider;
} Uart;

typedef struct {
    uint32_t load, value, control;
} Watchdog;

enum {
    CLOCK_HERTZ = 25000000,
    UART_TX_FULL = 1,
    UART_TX_ENABLE = 1,
    WATCHDOG_RAISES_NMI = 1,
    WATCHDOG_THEN_RESETS = 2,
    REQUEST_RESET = 0x05fa0004,
    STACKED_PC = 6, /* the word of an exception's frame */
};

/* From link.ld. */
extern volatile Uart uart;
extern volatile Watchdog watchdog;
extern volatile uint32_t reset_control;
extern volatile pp_harness_progress progress;
extern uint32_t stack_top[], data_image[], data_start[], data_end[], bss_end[];

/* The harness prints before and after each case, so this is the place to feed the watchdog. */
static void put(char character)
{
    watchdog.load = HANG_SECONDS * CLOCK_HERTZ;
    while (uart.state & UART_TX_FULL)
        continue;
    uart.data = (uint8_t)character;
}

__attribute__((used)) static void stop(const uint32_t *frame, uint32_t why)
{
    progress.stop = why;
    progress.address = frame[STACKED_PC];
    for (;;)
        reset_control = REQUEST_RESET;
}

__attribute__((naked)) static void on_watchdog(void)
{
    __asm__("mov r0, sp; movs r1, %0; b stop" : : "i"(PP_HARNESS_HANG));
}

__attribute__((naked)) static void on_fault(void)
{
    __asm__("mov r0, sp; movs r1, %0; b stop" : : "i"(PP_HARNESS_FAULT));
}

/* Semihosting's SYS_EXIT. On a real board, wait here instead. */
__attribute__((naked)) static void leave_qemu(void)
{
    __asm__("movs r0, #0x18; ldr r1, =0x20026; bkpt 0xab");
}

static void on_reset(void)
{
    const uint32_t *image = data_image;
    for (volatile uint32_t *word = data_start; word < bss_end; word++)
        *word = word < data_end ? *image++ : 0;
    uart.baud_divider = 16;
    uart.control = UART_TX_ENABLE;
    watchdog.control = WATCHDOG_RAISES_NMI | WATCHDOG_THEN_RESETS;
    pp_harness_resume(put, &progress);
    leave_qemu();
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void); /* reset, NMI, hard fault */
} vectors = {stack_top, {on_reset, on_watchdog, on_fault}};
