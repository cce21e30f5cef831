/* By default, less memory than the board has: a small microcontroller's. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = DEFINED(flash_size) ? flash_size : 80K
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = DEFINED(ram_size) ? ram_size : 8K
}

uart = 0x40004000;
reset_control = 0xe000ed0c;
stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.ARM.exidx*) . = ALIGN(8); } > FLASH
    .data : { data_start = .; *(.data*) . = ALIGN(8); data_end = .; } > RAM AT > FLASH
    .bss  : { *(.bss*) . = ALIGN(8); bss_end = .; } > RAM
    data_image = LOADADDR(.data);
}
