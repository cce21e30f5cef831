# make host      tests the kernels here, as a plugin
# make device    tests them on a Cortex-M4 under QEMU
# CASES='--model FILE.tflite' tests a model's layers instead of the suite.
POOLPROOF = poolproof
CASES =
BUDGET = 512K
# Bytes of scratch on the device, beyond what generate gives.
SCRATCH = 0
KERNELS = pooling.c mean.c
# From a copy of this folder, where poolproof's headers are not installed: INCLUDE=SOURCES/include
INCLUDE = ../../../include
CFLAGS = -O2 -Wall -Wextra

SOURCES = plugin.c $(KERNELS)

host: kernels.so
	$(POOLPROOF) run --profile profile.json --plugin kernels.so $(CASES)

kernels.so: $(SOURCES) $(wildcard *.h)
	$(CC) $(CFLAGS) -shared -fPIC -I$(INCLUDE) $(SOURCES) -o $@

device:
	$(POOLPROOF) generate --profile profile.json --format c --budget $(BUDGET) -o vectors $(CASES)
	arm-none-eabi-gcc $(CFLAGS) -mcpu=cortex-m4 -nostartfiles -T link.ld -Ivectors \
	    -DPP_HARNESS_SCRATCH=$(SCRATCH) \
	    start.c vectors/harness.c vectors/vectors.c $(SOURCES) -o image.elf
	qemu-system-arm -M mps2-an386 -display none -nic none -semihosting -icount 5 \
	    -serial file:device.log -kernel image.elf
	$(POOLPROOF) verify --profile profile.json vectors/cases.jsonl device.log

clean:
	rm -rf kernels.so vectors image.elf device.log

.PHONY: host device clean
