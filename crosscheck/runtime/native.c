// Stands in for KLEE, so that a translated program runs natively on one input.
//
// Standard input holds the draws, each as 16 bytes with the least significant first; those that are missing are zero.
// Standard output gets how the run ended, unless it returned.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void end(const char *kind, const char *message) {
    printf("%s\n%s\n", kind, message);
    exit(0);
}

void klee_make_symbolic(void *address, size_t size, const char *name) {
    unsigned char drawn[16] = {0};
    (void)name;
    if (fread(drawn, sizeof drawn, 1, stdin) != 1) memset(drawn, 0, sizeof drawn);
    for (size_t at = size; at < sizeof drawn; at++) {
        if (drawn[at] != (drawn[size - 1] & 0x80 ? 0xff : 0)) end("unsupported.err", "an input too wide for its variable");
    }
    memcpy(address, drawn, size);
}

_Noreturn void klee_silent_exit(int status) {
    (void)status;
    end("excluded", "");
}

void klee_assume(uintptr_t condition) {
    if (!condition) klee_silent_exit(0);
}

_Noreturn void klee_report_error(const char *file, int line, const char *message, const char *suffix) {
    (void)file, (void)line;
    end(suffix, message);
}

_Noreturn void __assert_fail(const char *message, const char *file, unsigned line, const char *function) {
    (void)file, (void)line, (void)function;
    end("assert.err", message);
}
