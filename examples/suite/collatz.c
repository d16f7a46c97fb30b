/* Finds the longest Collatz chain that starts below a limit. */
#include <stdint.h>
#include <stdio.h>

enum { LIMIT = 100000 };

static unsigned chain_length(uint64_t n)
{
    unsigned length = 1;
    for (; n != 1; length++)
        n = n % 2 ? 3 * n + 1 : n / 2;
    return length;
}

int main(void)
{
    unsigned longest = 0;
    for (uint64_t start = 1; start < LIMIT; start++) {
        unsigned length = chain_length(start);
        if (length > longest)
            longest = length;
    }
    printf("%u\n", longest);
    return 0;
}
