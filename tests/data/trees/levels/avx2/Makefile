CFLAGS += -Wall -O3 -mavx2 -mpopcnt \
  -march=native -mtune=native
SOURCES = sign.c toy.c randombytes.c round.S

test/toy2: test/test_toy.c $(SOURCES)
	$(CC) $(CFLAGS) -DTOY_MODE=2 -o $@ $^

test/toy3: test/test_toy.c $(SOURCES)
	$(CC) $(CFLAGS) -DTOY_MODE=3 -o $@ $^
