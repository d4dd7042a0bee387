/* For users of the library, with every level's names and none of the interface's. */
int toy2_keypair(unsigned char *pk, unsigned char *sk);
int toy3_keypair(unsigned char *pk, unsigned char *sk);
