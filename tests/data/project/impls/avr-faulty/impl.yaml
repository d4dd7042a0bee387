name: avr
language: avr
schemes:
  faulty-firmware:
    title: Firmware that goes wrong
    compiled: [fault]
    parameters:
      fault: {default: none, choices: [none, jump, restart, write, recursion, frame, loop, sleep]}
      cycle_limit: {default: 3000000, choices: [3000000]}
