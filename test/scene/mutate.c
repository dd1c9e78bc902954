/* Most changes of a byte only break the syntax. Swapping in whole numbers reaches the engines. */
#include <random.h>
#include <stddef.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static const char *const numbers[] = {
    "0",    "-0.0", "1",    "-1",   "2",     "0.42",      "-0.42",  "1.5707963267948966",
    "1000", "5000", "1e9",  "-1e9", "1e-6",  "1e-9",      "1e-160", "5e-324",
    "1e5",  "0.01", "1e15", "1e30", "1e308", "999999999",
};

static int is_numeric(uint8_t byte) {
    return byte && strchr("0123456789+-.e", byte);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    uint64_t random = seed;
    size_t start = random_bits(&random) % (size + 1);
    while (start < size && (data[start] < '0' || data[start] > '9'))
        start++;
    size_t end = start;
    while (end < size && is_numeric(data[end]))
        end++;
    while (start > 0 && is_numeric(data[start - 1]))
        start--;

    const char *number = numbers[random_bits(&random) % (sizeof numbers / sizeof *numbers)];
    size_t length = strlen(number);
    size_t new_size = size - (end - start) + length;
    if (start == end || new_size > capacity || random_below(&random, 3) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)number[i];
    return new_size;
}
