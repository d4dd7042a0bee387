name: avr
language: avr
source: ../../../library
files: [src/*.c]
includes: [include]

schemes:
  stirred-chip: {title: A toy exchange after a long stir, kind: key-exchange}
