/* Counts the ways to place queens on a board so that none attacks another. */
#include <stdio.h>

enum { SIZE = 11, ALL_COLUMNS = (1 << SIZE) - 1 };

static unsigned placements(unsigned columns, unsigned rising, unsigned falling)
{
    unsigned count = columns == ALL_COLUMNS;
    for (unsigned queen = 1; queen < ALL_COLUMNS; queen <<= 1)
        if (!(queen & (columns | rising | falling)))
            count += placements(columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
    return count;
}

int main(void)
{
    printf("%u\n", placements(0, 0, 0));
    return 0;
}
