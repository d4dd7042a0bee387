# A C scheme that prints, reads its input, and can skip its work in the timed loop.
name: chatty
language: c
uses: [evp]
libraries: [crypto]

schemes:
  chatty:
    title: Chatty
    parameters:
      idle: {default: 0, choices: [0, 1]}
