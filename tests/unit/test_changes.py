"""The changes to a signature cover it, and a signed message keeps its message through them."""

import random

from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import given
from hypothesis import strategies as st

from sigbench.checks import changes
from sigbench.checks.exchanges import SigningWithin, Token
from sigbench.checks.group_orders import GROUP_ORDERS
from sigbench.checks.keys import KeyPair

KEY = KeyPair(b"", b"")


@given(st.integers(1, 700), st.integers())
def test_every_bit_is_flipped_once_and_every_byte_before_any_again(size, seed):
    places = list(changes.flip_places(size, random.Random(seed)))
    assert sorted(places) == [(byte, bit) for byte in range(size) for bit in range(8)]
    if size <= changes.STRETCHES:
        assert {byte for byte, _ in places[:size]} == set(range(size))


@given(st.integers(257, 50_000), st.integers())
def test_the_first_flips_leave_no_wide_gap_in_a_long_signature(size, seed):
    places = changes.flip_places(size, random.Random(seed))
    first = sorted(next(places)[0] for _ in range(changes.STRETCHES))
    gaps = [end - start for start, end in zip([0, *first], [*first, size], strict=True)]
    assert max(gaps) <= 2 * size // changes.STRETCHES + 1


@given(st.binary(min_size=1, max_size=200))
def test_a_change_alters_only_the_bits_that_it_says_are_lost(signature):
    makers = (changes.edge_flips, changes.overwritten_fields)
    for change in (change for make in makers for change in make(signature)):
        before, after = (int.from_bytes(data, "little") for data in (signature, change.signature))
        assert (len(change.signature), (before ^ after) & ~change.lost) == (len(signature), 0)


@given(st.binary(max_size=40), st.binary(max_size=40))
def test_a_signed_message_is_changed_around_its_message_or_within_it(before, after):
    message, exchange = random.Random(1).randbytes(32), SigningWithin(KEY)
    token = Token(KEY, message, before + message + after, message)
    assert exchange.bare_body(token) == before + after
    changed = exchange.with_bare_body(token, bytes(len(before + after)))
    assert changed.body == bytes(len(before)) + message + bytes(len(after))
    assert exchange.with_message(token, b"other").body == before + b"other" + after


def test_the_orders_are_those_of_another_library():
    curves = {"P-256": ec.SECP256R1, "secp256k1": ec.SECP256K1, "P-521": ec.SECP521R1}
    for name, curve in curves.items():
        assert GROUP_ORDERS[name][0] == curve.group_order
    assert all(pow(2, order - 1, order) == 1 for order, _, _ in GROUP_ORDERS.values())
