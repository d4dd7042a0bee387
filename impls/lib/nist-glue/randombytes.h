/* For code that expects SUPERCOP to bring this header. */
#ifndef SIGBENCH_RANDOMBYTES_H
#define SIGBENCH_RANDOMBYTES_H

void randombytes(unsigned char *out, unsigned long long size);

#endif
