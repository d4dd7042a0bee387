void randombytes_init(const unsigned char *entropy);
int randombytes(unsigned char *out, unsigned long long size);
