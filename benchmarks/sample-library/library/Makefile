libstir.a: src/stir.c include/stir.h
	$(CC) $(CFLAGS) -Iinclude -c src/stir.c
	ar rcs $@ stir.o
