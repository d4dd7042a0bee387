/* Algorithm 9, with the last rejection of Hoffstein, Pipher, Whyte and Zhang, which it omits. */
#include <math.h>
#include <string.h>

#include "pqntrusign.h"

#define MOST_AF 215
#define LOG_M 2.0

typedef struct {
    polynomial r, a, product;
    int8_t signs[N];
    uint64_t coins;
} attempt;

/* With the chance 1 / (M exp(-|af|² / 2σ²) cosh(<s, af> / σ²)). */
static bool keeps(int32_t af_squared, int32_t s_dot_af, uint64_t coins) {
    double variance = SIGMA * SIGMA, draw = ldexp((double)(coins >> 11), -53);
    return draw * exp(LOG_M - af_squared / (2 * variance)) * cosh(s_dot_af / variance) < 1;
}

/* The tests come in the order of their cost, which does not change what passes them all. */
FOR_EACH_PROCESSOR static bool try_signing(arithmetic *source, const ntru_key *key,
                                           const ntru_mapping *m, attempt *restrict t,
                                           polynomial *restrict v) {
    count_events("attempts", 1);
    gaussian_sample(source, &t->r);
    pooled_bytes(source, t->signs, sizeof t->signs);
    pooled_bytes(source, &t->coins, sizeof t->coins);
    for (size_t i = 0; i < N; i++) {
        v->at[i] = 2 * t->r.at[i] + m->u[i];
    }
    ring_transform(v, v);
    ring_product(v, v, &key->h);

    for (size_t i = 0; i < N; i++) {
        t->a.at[i] = (m->v[i] ^ v->at[i]) & 1;
    }
    ring_transform(&t->a, &t->a);
    ring_product(&t->a, &t->a, &key->g_inverse_mod_2);
    /* Each 1 of a takes a sign of its own, which includes the sign b of the whole. */
    for (size_t i = 0; i < N; i++) {
        t->a.at[i] = (t->a.at[i] & 1) * (t->signs[i] < 0 ? -1 : 1);
    }
    ring_transform(&t->a, &t->a);

    ring_product(&t->product, &t->a, &key->f);
    int32_t af_squared = 0, s_dot_af = 0;
    for (size_t i = 0; i < N; i++) {
        t->r.at[i] += t->product.at[i];
        af_squared += t->product.at[i] * t->product.at[i];
        s_dot_af += t->r.at[i] * t->product.at[i];
    }
    if (af_squared > MOST_AF * MOST_AF || !keeps(af_squared, s_dot_af, t->coins)) {
        return false;
    }
    ring_product(&t->product, &t->a, &key->g);
    for (size_t i = 0; i < N; i++) {
        v->at[i] += t->product.at[i];
    }
    return ring_is_within(&t->product, MOST_AG) && ring_is_within(v, MOST_V) &&
           ring_is_within(&t->r, MOST_S);
}

bool ntru_sign(aggregate *self, void *key, const void *mapping, void *signature) {
    attempt work;
    while (!try_signing(&self->numbers, key, mapping, &work, signature)) {
    }
    explicit_bzero(&work, sizeof work);
    return true;
}
