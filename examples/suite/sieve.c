/* Counts the primes below a limit. */
#include <stdbool.h>
#include <stdio.h>

enum { LIMIT = 3000000 };

static bool is_composite[LIMIT];

int main(void)
{
    unsigned primes = 0;
    for (unsigned n = 2; n < LIMIT; n++) {
        if (is_composite[n])
            continue;
        primes++;
        for (unsigned multiple = 2 * n; multiple < LIMIT; multiple += n)
            is_composite[multiple] = true;
    }
    printf("%u\n", primes);
    return 0;
}
