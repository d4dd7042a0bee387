/* The proofs of section 6. They use the source's r, t, u and v. */
#include "exponents.h"

bool is_strong_probable_prime(exponent_source *self, const mpz_t n, const mpz_t base) {
    mpz_ptr minus_one = self->t, x = self->u;
    count_events(
        mpz_sizeinbase(n, 2) > 64 ? "tests of long candidates" : "tests of short candidates", 1);
    mpz_sub_ui(minus_one, n, 1);
    mp_bitcnt_t twos = mpz_scan1(minus_one, 0);
    mpz_tdiv_q_2exp(x, minus_one, twos);
    mpz_powm(x, base, x, n);
    bool passes = mpz_cmp_ui(x, 1) == 0 || mpz_cmp(x, minus_one) == 0;
    while (!passes && --twos) {
        mpz_powm_ui(x, x, 2, n);
        passes = mpz_cmp(x, minus_one) == 0;
    }
    return passes;
}

/* Bleichenbacher's bases. */
bool is_short_prime(exponent_source *self, const mpz_t n) {
    static const unsigned bases[] = {2, 3, 5, 7, 11, 13, 23};
    bool prime = true;
    for (size_t i = 0; prime && i < sizeof bases / sizeof *bases; i++) {
        mpz_set_ui(self->v, bases[i]);
        prime = is_strong_probable_prime(self, n, self->v);
    }
    return prime;
}

/* a^(e-1) is the P-th power of a^2R, so this costs a composite one exponentiation. */
static bool holds_i(exponent_source *self, const mpz_t e, const mpz_t P, const mpz_t a) {
    count_events("tests of long candidates", 1);
    mpz_mul_2exp(self->t, self->r, 1);
    mpz_powm(self->t, a, self->t, e);
    mpz_powm(self->u, self->t, P, e);
    if (mpz_cmp_ui(self->u, 1) != 0) {
        return false;
    }
    mpz_sub_ui(self->t, self->t, 1);
    mpz_gcd(self->t, self->t, e);
    return mpz_cmp_ui(self->t, 1) == 0;
}

static bool holds_ii(exponent_source *self, const mpz_t P) {
    mpz_ptr x = self->t, y = self->u;
    mpz_mul_2exp(y, P, 1);
    mpz_fdiv_qr(x, y, self->r, y);
    mpz_mul(y, y, y);
    mpz_submul_ui(y, x, 4);
    return !mpz_perfect_square_p(y);
}

/* R ≡ m modulo 2Pm + 1 just if that divides e. */
static bool holds_iii(exponent_source *self, const mpz_t e, const mpz_t P) {
    mpz_pow_ui(self->t, P, 3);
    mpz_mul_2exp(self->t, self->t, 2);
    mpz_cdiv_q(self->t, e, self->t);
    mpz_set_ui(self->u, 1);
    for (unsigned long m = 1; mpz_cmp_ui(self->t, m) > 0; m++) {
        mpz_addmul_ui(self->u, P, 2);
        if (mpz_divisible_p(e, self->u)) {
            return false;
        }
    }
    return true;
}

int lemma2_failure(exponent_source *self, const mpz_t e, const mpz_t P, const mpz_t a) {
    mpz_tdiv_q_2exp(self->r, e, 1);
    mpz_divexact(self->r, self->r, P);
    return !holds_i(self, e, P, a) ? 1 : !holds_ii(self, P) ? 2 : !holds_iii(self, e, P) ? 3 : 0;
}
