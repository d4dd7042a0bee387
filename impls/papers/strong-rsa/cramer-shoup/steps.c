/* The steps of key generation and of signing as operations of their own, each with its checker. */
#include "cramer_shoup.h"

typedef struct {
    cramer_shoup *self;
    cs_key *key;
    const record *inputs;
    record *outputs;
    BIGNUM *first, *second, *third;
} step;

static bytes given(const step *s, const char *name) {
    const buffer *found = record_find(s->inputs, name);
    return found ? buffer_bytes(found) : (bytes){0};
}

static bool take_all(const step *s, const char *name, BIGNUM *number, size_t size) {
    reader in = {given(s, name), false};
    return take_bignum(&in, number, size, s->key->n->n) && in.rest.size == 0;
}

static bool is_prime_by_openssl(const step *s, const BIGNUM *number) {
    return BN_check_prime(number, s->self->numbers.scratch, NULL) == 1;
}

static bool make_safe_prime(const step *s) {
    draw_safe_prime(s->self, s->first);
    put_bignum(record_field(s->outputs, "p"), s->first, s->self->size / 2);
    return true;
}

static bool judge_safe_prime(const step *s) {
    return take_all(s, "p", s->first, s->self->size / 2) &&
           BN_num_bits(s->first) == s->self->bits / 2 && is_prime_by_openssl(s, s->first) &&
           BN_rshift1(s->first, s->first) && is_prime_by_openssl(s, s->first);
}

static bool make_prime(const step *s) {
    draw_prime(s->self, s->key, s->first, record_field(s->outputs, "as_signed"));
    put_bignum(record_field(s->outputs, "e"), s->first, s->self->hash_size + 1);
    /* A changed prime is too often a prime again for the checker to be tested on that alone. */
    hash_to_number(s->self, s->second, buffer_bytes(record_find(s->outputs, "e")));
    put_bignum(record_field(s->outputs, "digest"), s->second, s->self->hash_size);
    return true;
}

static bool judge_prime(const step *s) {
    hash_to_number(s->self, s->third, given(s, "e"));
    return take_all(s, "digest", s->second, s->self->hash_size) &&
           BN_cmp(s->second, s->third) == 0 &&
           exponent_read(&s->self->exponents, s->key->extra,
                         &(reader){given(s, "as_signed"), false}, s->first) &&
           take_all(s, "e", s->second, s->self->hash_size + 1) &&
           BN_cmp(s->first, s->second) == 0 && is_prime_by_openssl(s, s->first);
}

static bool make_commitment(const step *s) {
    commit(s->self, s->key, given(s, "message"), s->first, record_field(s->outputs, "opening"));
    put_bignum(record_field(s->outputs, "u"), s->first, s->self->hash_size);
    return true;
}

static bool judge_commitment(const step *s) {
    return open_commitment(s->self, s->key, given(s, "message"),
                           &(reader){given(s, "opening"), false}, s->first) &&
           take_all(s, "u", s->second, s->self->hash_size) && BN_cmp(s->first, s->second) == 0;
}

/* e is the greatest prime of l + 1 bits, and u the message's hash. */
static void pose_equation(const step *s) {
    BN_zero(s->first);
    must(BN_set_bit(s->first, s->self->l + 1) &&
         BN_sub_word(s->first, s->self->l == 160 ? 159 : 93));
    hash_to_number(s->self, s->second, given(s, "message"));
}

static bool make_solution(const step *s) {
    pose_equation(s);
    solve(s->self, s->key, s->third, s->first, s->second);
    put_bignum(record_field(s->outputs, "y"), s->third, s->self->size);
    return true;
}

static bool judge_solution(const step *s) {
    pose_equation(s);
    return take_all(s, "y", s->third, s->self->size) &&
           is_solution(s->self, s->key, s->third, s->first, s->second);
}

/* For tests: any witness, and the condition that fails as a byte. */
static bool apply_lemma2(const step *s) {
    exponent_source *source = &s->self->exponents;
    mpz_ptr e = source->chain[1], P = source->chain[0], a = source->chain[2];
    integer_read(e, given(s, "e"));
    integer_read(P, given(s, "P"));
    integer_read(a, given(s, "a"));
    mpz_sub_ui(source->t, e, 1);
    size_t bits = mpz_sizeinbase(P, 2);
    if (bits < 8 || bits > 128 || mpz_sizeinbase(e, 2) > 3 * bits + 2 || mpz_cmp(e, P) < 0 ||
        mpz_even_p(e) || mpz_even_p(P) || !mpz_divisible_p(source->t, P)) {
        return fail("e must be 2PR + 1, and at most about as long as P cubed");
    }
    *buffer_resize(record_field(s->outputs, "failed"), 1) =
        (uint8_t)lemma2_failure(source, e, P, a);
    return true;
}

static bool run(bool (*body)(const step *), scheme *base, cs_key *key, const record *inputs,
                record *outputs, bool *verdict) {
    if (!key) {
        return fail("the operation needs a key");
    }
    arithmetic *numbers = (arithmetic *)base;
    BN_CTX_start(numbers->scratch);
    bool result =
        body(&(step){(cramer_shoup *)base, key, inputs, outputs, number_temporary(numbers),
                     number_temporary(numbers), number_temporary(numbers)});
    BN_CTX_end(numbers->scratch);
    if (verdict) {
        *verdict = result;
    }
    return verdict || result;
}

#define OPERATION(body, key, verdict)                                                              \
    static bool run_##body(scheme *self, void *secret, void *public, const record *inputs,         \
                           record *outputs, bool *valid) {                                         \
        (void)secret, (void)public, (void)valid;                                                   \
        return run(body, self, key, inputs, outputs, verdict);                                     \
    }

OPERATION(make_safe_prime, secret, NULL)
OPERATION(make_prime, secret, NULL)
OPERATION(make_commitment, secret, NULL)
OPERATION(make_solution, secret, NULL)
OPERATION(apply_lemma2, public, NULL)
OPERATION(judge_safe_prime, public, valid)
OPERATION(judge_prime, public, valid)
OPERATION(judge_commitment, public, valid)
OPERATION(judge_solution, public, valid)

const extra_operation cs_steps[] = {
    {"safe_prime", run_make_safe_prime, false}, {"is_safe_prime", run_judge_safe_prime, true},
    {"draw_prime", run_make_prime, false},      {"is_prime", run_judge_prime, true},
    {"commit", run_make_commitment, false},     {"is_commitment", run_judge_commitment, true},
    {"solve", run_make_solution, false},        {"is_solution", run_judge_solution, true},
    {"lemma2", run_apply_lemma2, false},        {0},
};
