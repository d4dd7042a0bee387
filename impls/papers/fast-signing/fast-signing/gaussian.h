#ifndef SIGBENCH_GAUSSIAN_H
#define SIGBENCH_GAUSSIAN_H

#include "numbers.h"
#include "ring.h"

#define SIGMA 107

/* The discrete Gaussian over the integers, to within 2^-63 for each value. Not constant in time. */
void gaussian_sample(arithmetic *source, polynomial *out);

#endif
