name: avr
language: avr
uses: [p192, iot]
schemes:
  p192-arithmetic: {title: The firmware's arithmetic}
