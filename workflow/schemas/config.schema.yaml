$schema: https://json-schema.org/draft/2020-12/schema
description: config/config.yaml and --config. config/README.md explains the keys.
type: object
default:
  preset: quick
  run:
  runtime: auto
  base_image:
  studies:
  hardware: [host]
  on_every_profile: [baselines]
  least_effect: 0.015
  machine:
  style: report
  seed: 1
  messages:
  message_bytes: 32
  effort: 1
  trials:
  timeout: 30
  presets:
    smoke: {launches: 3, keys: 2, precision: 0.2}
    quick: {launches: 20, keys: 3, precision: 0.05}
    paper: {launches: 60, keys: 16, precision: 0.02}
additionalProperties: false
properties:
  preset: {enum: [smoke, quick, paper]}
  run:
    type: [string, integer, "null"]
    pattern: ^\w[\w .+-]{0,99}\Z
    description: a folder's name, of letters, digits, spaces and ._+-
  runtime: {enum: [auto, docker, native]}
  base_image:
    type: [string, "null"]
    pattern: ^[A-Za-z0-9][\w./:@-]*\Z
    description: an image's name, such as debian:bookworm-slim
  studies: {type: [string, array, "null"], items: {type: string}}
  hardware: {type: [string, array], items: {type: string}, minItems: 1}
  on_every_profile: {type: [string, array, "null"], items: {type: string}}
  least_effect: {type: number, minimum: 0.001, maximum: 1}
  machine: {type: [string, "null"], minLength: 1}
  style: {type: string, minLength: 1}
  seed: {type: integer, minimum: 0}
  messages: {type: [string, "null"], minLength: 1}
  message_bytes: {type: integer, minimum: 0, maximum: 16777216}
  effort: {type: number, minimum: 0.01, maximum: 10000}
  trials: {type: [integer, "null"], minimum: 3, maximum: 10000000}
  timeout: {type: number, minimum: 0.1, maximum: 1000000}
  presets:
    type: object
    additionalProperties: false
    properties:
      smoke: &preset
        type: object
        additionalProperties: false
        properties:
          launches: {type: integer, minimum: 3, maximum: 10000}
          keys: {type: integer, minimum: 2, maximum: 1000}
          precision: {type: number, minimum: 0.001, maximum: 1}
      quick: *preset
      paper: *preset
