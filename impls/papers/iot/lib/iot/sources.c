/* Where ephemeral keys come from: the general multiplication, combs, BPV, or designated BPV. */
#include "suite.h"

static void general_times_base(projective *r, const wide k) {
    point base;
    base_point(&base);
    point_multiply(r, k, &base);
}

static void comb_times_base(projective *r, const wide k) {
    comb_multiply(r, k, base_comb());
}

static void draw_fresh(const session *s, flash_address tables, wide k, projective *on_base,
                       projective *on_peer) {
    scalar_random(k);
    if (on_base) {
        chosen.source->times_base(on_base, k);
    }
    if (on_peer && chosen.source->designated) {
        comb_multiply(on_peer, k, tables + (uint32_t)s->memory.peer_index * COMB_SIZE);
    } else if (on_peer) {
        point_multiply(on_peer, k, &s->memory.peer_key);
    }
}

/* 1 if a < b, for numbers below 2^15. */
static uint16_t is_below(uint16_t a, uint16_t b) {
    return (uint8_t)((uint16_t)(a - b) >> 8) >> 7;
}

static uint16_t random_below(uint16_t limit) {
    wide drawn = {0}, factor = {(uint8_t)limit, (uint8_t)(limit >> 8)};
    uint8_t product[2 * WIDE];
    random_bytes(drawn, WIDE);
    wide_multiply(product, drawn, factor);
    return (uint16_t)(product[WIDE] | product[WIDE + 1] << 8);
}

/* Floyd's algorithm, which never draws again, and so takes the same cycles for every subset. */
static uint8_t draw_subset(uint16_t subset[MOST_SUBSET]) {
    uint8_t size = (uint8_t)parameter("k");
    uint16_t last = (uint16_t)(parameter("n") - size);
    for (uint8_t i = 0; i < size; i++, last++) {
        uint16_t drawn = random_below((uint16_t)(last + 1)), taken = 0;
        for (uint8_t j = 0; j < i; j++) {
            taken |= is_below(drawn ^ subset[j], 1);
        }
        subset[i] = drawn ^ ((drawn ^ last) & (uint16_t)-taken);
    }
    return size;
}

/* Two sums of a table's random points meet with a chance of 2^-191. */
static void add_entry(projective *sum, flash_address address, bool first) {
    point term;
    point_from_flash(&term, address);
    if (first) {
        point_lift(sum, &term);
    } else {
        count("point additions", 1);
        point_add(sum, &term);
    }
}

static void sum_entries(flash_address table, uint16_t entry_size, uint16_t peer_offset, wide k,
                        projective *on_base, projective *on_peer) {
    uint16_t subset[MOST_SUBSET];
    uint8_t size = draw_subset(subset);
    memset(k, 0, WIDE);
    for (uint8_t i = 0; i < size; i++) {
        flash_address entry = table + (uint32_t)subset[i] * entry_size;
        wide term;
        flash_read(term, entry, WIDE);
        wide_reverse(term, term);
        scalar_add(k, term);
        if (on_base) {
            add_entry(on_base, entry + WIDE, i == 0);
        }
        if (on_peer) {
            add_entry(on_peer, entry + peer_offset, i == 0);
        }
    }
}

void draw_bpv_pair(flash_address table, wide k, projective *on_base) {
    sum_entries(table, WIDE + POINT_SIZE, 0, k, on_base, 0);
}

static void draw_bpv(const session *s, flash_address table, wide k, projective *on_base,
                     projective *on_peer) {
    draw_bpv_pair(table, k, on_base);
    if (on_peer) {
        point_multiply(on_peer, k, &s->memory.peer_key);
    }
}

static void draw_dbpv(const session *s, flash_address table, wide k, projective *on_base,
                      projective *on_peer) {
    uint16_t columns = (uint16_t)(WIDE + chosen.protocol->sends_point * POINT_SIZE);
    sum_entries(table, (uint16_t)(columns + s->node.peers * POINT_SIZE),
                (uint16_t)(columns + s->memory.peer_index * POINT_SIZE), k, on_base, on_peer);
}

const source source_none = {draw_fresh, general_times_base, false, false};
const source source_table = {draw_fresh, comb_times_base, false, false};
const source source_dtable = {draw_fresh, comb_times_base, false, true};
const source source_bpv = {draw_bpv, general_times_base, true, false};
const source source_dbpv = {draw_dbpv, general_times_base, true, true};
