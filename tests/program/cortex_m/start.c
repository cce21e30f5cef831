/* Runs the harness on QEMU's mps2-an385, a Cortex-M3, with no C library. */
#include <stdint.h>

/* From harness.h, in the folder that `generate --format c` writes. */
void pp_harness_run(void (*put)(char character));

typedef struct {
    uint32_t data, state, control, interrupts, baud_divider;
} Uart;

enum {
    UART_TX_FULL = 1,
    UART_TX_ENABLE = 1,
    REQUEST_RESET = 0x05fa0004,
};

/* From link.ld. */
extern volatile Uart uart;
extern volatile uint32_t reset_control;
extern uint32_t stack_top[], data_image[], data_start[], data_end[], bss_end[];

static void put(char character)
{
    while (uart.state & UART_TX_FULL)
        continue;
    uart.data = (uint8_t)character;
}

/* Under -no-reboot, QEMU exits. */
static void stop(void)
{
    for (;;)
        reset_control = REQUEST_RESET;
}

static void reset(void)
{
    const uint32_t *image = data_image;
    for (volatile uint32_t *word = data_start; word < bss_end; word++)
        *word = word < data_end ? *image++ : 0;
    uart.baud_divider = 16;
    uart.control = UART_TX_ENABLE;
    pp_harness_run(put);
    stop();
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void); /* reset, NMI, hard fault */
} vectors = {stack_top, {reset, stop, stop}};
