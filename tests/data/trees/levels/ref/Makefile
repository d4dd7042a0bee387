CFLAGS += -Wall -O3 -fomit-frame-pointer
SOURCES = sign.c toy.c randombytes.c round.c

test/toy2: test/test_toy.c $(SOURCES)
	$(CC) $(CFLAGS) -DTOY_MODE=2 -o $@ $^

test/toy3: test/test_toy.c $(SOURCES)
	$(CC) $(CFLAGS) -DTOY_MODE=3 -o $@ $^
