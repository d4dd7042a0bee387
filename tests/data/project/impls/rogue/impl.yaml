# Breaks the protocol itself.
name: rogue
language: other
command: [python, rogue.py]

schemes:
  rogue:
    title: Rogue
    parameters:
      reply:
        default: text
        choices: [text, binary, list, two-lines, endless, not-hex, no-key, nothing]
