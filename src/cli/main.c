#include <stdio.h>

int main(void)
{
    puts("pbdcheck " PBDCHECK_VERSION);
    return 0;
}
