/* pqNTRUsign with the parameters Gaussian-512, where p = 2. */
#ifndef SIGBENCH_PQNTRUSIGN_H
#define SIGBENCH_PQNTRUSIGN_H

#include "aggregate.h"
#include "gaussian.h"

#define MOST_AG 40
#define MOST_V (Q / 2 - MOST_AG)
#define MOST_S (11 * SIGMA)
#define RESIDUE_BITS 17
#define KEY_DIGEST_SIZE 32

typedef struct {
    aggregate base;
    bool vectors;
} ntru;

/* (u_p, v_p), or a sum of them. A signature, or a sum of them, is a polynomial: the t-side v. */
typedef struct {
    uint8_t u[N], v[N];
} ntru_mapping;

typedef struct {
    /* All are transformed. The last three are absent from a public key. */
    polynomial h, h_inverse, f, g, g_inverse_mod_2;
    uint8_t public[N * RESIDUE_BITS / 8], secret[2 * N * 2 / 8], digest[KEY_DIGEST_SIZE];
} ntru_key;

void *ntru_keygen(scheme *self, const void *sibling);
void *ntru_load_secret(scheme *self, bytes encoded);
void *ntru_load_public(scheme *self, bytes encoded);
bool ntru_save_secret(scheme *self, const void *key, buffer *encoded);
bool ntru_save_public(scheme *self, const void *key, buffer *encoded);
void ntru_free_key(scheme *self, void *key);

/* Algorithm 9. */
bool ntru_sign(aggregate *self, void *key, const void *mapping, void *signature);
void ntru_add_up(aggregate *self, void *key, element_kind kind, const void *const *terms,
                 size_t count, void *sum);

#endif
