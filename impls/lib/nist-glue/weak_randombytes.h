/* Comes before each of the scheme's files, so that its own generator gives way and is not inlined.
 */
#ifndef __ASSEMBLER__
#pragma weak randombytes
#pragma weak PQCLEAN_randombytes
#endif
