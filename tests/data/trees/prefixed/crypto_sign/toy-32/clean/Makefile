CFLAGS=-O3 -Wall -std=c99 -I../../../common $(EXTRAFLAGS)

libtoy-32_clean.a: sign.o
	$(AR) -r $@ $^
