# README.md, in this folder, lists every key and its default. --config key=value overrides them.
preset: quick
runtime: auto
hardware: [host]
seed: 1
