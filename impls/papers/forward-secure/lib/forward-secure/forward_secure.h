/* The forward-secure constructions. Any of a driver's offered_schemes that can be seeded is a base.
 */
#ifndef SIGBENCH_FORWARD_SECURE_H
#define SIGBENCH_FORWARD_SECURE_H

#include "scheme.h"

extern const scheme_class fss_bmtree, fss_isum, fss_mmm, fss_sum, fss_product;

#define FORWARD_SECURE_SCHEMES &fss_bmtree, &fss_isum, &fss_mmm, &fss_sum, &fss_product

#endif
