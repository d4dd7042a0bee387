/* The standard schemes, through OpenSSL's EVP interface. Keys are PKCS#8 and
 * SubjectPublicKeyInfo in DER; signatures are the bytes that OpenSSL writes. */
#ifndef SIGBENCH_EVP_SCHEMES_H
#define SIGBENCH_EVP_SCHEMES_H

#include "scheme.h"

extern const scheme_class evp_rsa_pkcs1v15, evp_rsa_pss, evp_dsa, evp_ecdsa, evp_ed25519, evp_ed448,
    evp_ml_dsa, evp_slh_dsa;

#define EVP_SCHEMES                                                                                \
    &evp_rsa_pkcs1v15, &evp_rsa_pss, &evp_dsa, &evp_ecdsa, &evp_ed25519, &evp_ed448, &evp_ml_dsa,  \
        &evp_slh_dsa

#endif
