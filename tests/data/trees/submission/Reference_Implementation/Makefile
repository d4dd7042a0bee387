CFLAGS = -O2 -DTOY_BITS=32 -Iinclude

PQCgenKAT_sign: src/*.c
	$(CC) $(CFLAGS) -o $@ $^ $(LDFLAGS) -lcrypto -lm
