/* The exponent is cut into ROWS × TABLES pieces. A table has the products of its pieces' bases. */
#include "fixed_base.h"

#include <string.h>

/* With more rows, reading a whole table would cost more than the products that it saves. */
#define ROWS 5
#define TABLES 8
#define ENTRIES (1 << ROWS)

static uint64_t *entry_at(const fixed_base *self, size_t table, size_t index) {
    return self->tables + (table * ENTRIES + index) * entry_words(self->modulus);
}

void fixed_base_open(fixed_base *self, modulus *m, const BIGNUM *base) {
    size_t columns = ((size_t)BN_num_bits(m->n) + ROWS * TABLES - 1) / (ROWS * TABLES);
    *self = (fixed_base){m, columns, entries_new(m, TABLES * ENTRIES)};
    uint64_t *power = entry_at(self, 0, 1);
    entry_from_number(m, power, base);
    for (size_t piece = 1; piece < ROWS * TABLES; piece++) {
        uint64_t *next = entry_at(self, piece % TABLES, (size_t)1 << piece / TABLES);
        for (size_t i = 0; i < columns; i++, power = next) {
            entry_multiply(m, next, power, power);
        }
    }
    for (size_t table = 0; table < TABLES; table++) {
        entry_from_number(m, entry_at(self, table, 0), BN_value_one());
        for (size_t index = 3; index < ENTRIES; index++) {
            size_t rest = index & (index - 1);
            if (rest) {
                entry_multiply(m, entry_at(self, table, index), entry_at(self, table, rest),
                               entry_at(self, table, index - rest));
            }
        }
    }
}

void fixed_base_close(fixed_base *self) {
    entries_free(self->modulus, self->tables, TABLES * ENTRIES);
}

void fixed_base_power(const fixed_base *self, BIGNUM *result, const BIGNUM *exponent) {
    modulus *m = self->modulus;
    uint8_t bits[MOST_WORDS * 8 + ROWS * TABLES];
    _Alignas(64) uint64_t entry[MOST_WORDS], power[MOST_WORDS];
    must(BN_bn2lebinpad(exponent, bits, (int)bytes_for((int)self->columns * ROWS * TABLES)) >= 0);
    memcpy(power, entry_at(self, 0, 0), entry_words(m) * sizeof *power);
    for (size_t column = self->columns; column--;) {
        entry_multiply(m, power, power, power);
        for (size_t table = 0; table < TABLES; table++) {
            size_t index = 0;
            for (size_t row = 0; row < ROWS; row++) {
                size_t bit = (row * TABLES + table) * self->columns + column;
                index |= (size_t)(bits[bit / 8] >> bit % 8 & 1) << row;
            }
            entry_select(m, entry, entry_at(self, table, 0), ENTRIES, index);
            entry_multiply(m, power, power, entry);
        }
    }
    entry_to_number(m, result, power);
    explicit_bzero(power, sizeof power);
    explicit_bzero(bits, sizeof bits);
    explicit_bzero(entry, sizeof entry);
}
