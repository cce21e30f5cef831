/* By default, less memory than the board has: a microcontroller's. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = DEFINED(flash_size) ? flash_size : 1M
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = DEFINED(ram_size) ? ram_size : 256K
}

uart = 0x40004000;
watchdog = 0x40008000;
reset_control = 0xe000ed0c;

/* Above the stack and outside every section, where neither a loader nor start.c clears it. */
progress = ORIGIN(RAM) + LENGTH(RAM) - 32;
stack_top = progress;

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.ARM.exidx*) . = ALIGN(8); } > FLASH
    .data : { data_start = .; *(.data*) . = ALIGN(8); data_end = .; } > RAM AT > FLASH
    .bss  : { *(.bss*) . = ALIGN(8); bss_end = .; } > RAM
    data_image = LOADADDR(.data);
}
