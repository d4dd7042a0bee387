$schema: https://json-schema.org/draft/2020-12/schema
description: config/hardware.yaml. docs/hardware.md explains the keys.
type: object
propertyNames:
  type: string
  pattern: ^[a-z0-9][a-z0-9_-]*\Z
  description: a name of lower-case letters, digits, - and _
additionalProperties:
  type: object
  additionalProperties: false
  required: [title]
  dependentRequired: {simulates: [hertz], hertz: [simulates]}
  properties:
    title: {type: string, minLength: 1}
    simulates: {enum: [atmega2560]}
    hertz: {type: integer, minimum: 1}
    cpu: {type: integer, minimum: 0}
    environment:
      type: object
      propertyNames:
        type: string
        pattern: ^[A-Za-z_][A-Za-z0-9_]*\Z
        description: the name of an environment variable
      properties:
        OPENSSL_ia32cap:
          type: string
          pattern: ^~?0x[0-9a-fA-F]{1,16}(:~?0x[0-9a-fA-F]{1,16}){4}\Z
          description: five fields such as ~0x20, with colons between; OpenSSL would clear the features that it cannot read
      additionalProperties: {type: string}
    methods:
      {type: array, minItems: 1, items: {enum: [interleaved, loads, processes, throughput, lifetimes, demonstrations]}}
    effort: {type: number, minimum: 0.01, maximum: 100}
    counts: {enum: [instructions]}
    limits:
      type: object
      minProperties: 1
      additionalProperties: false
      properties:
        cpus: {type: number, minimum: 0.25, maximum: 1024}
        megabytes: {type: integer, minimum: 32}
    slurm:
      type: object
      additionalProperties: false
      properties:
        partition: &word {type: string, pattern: "^[\\w.,&|*()\\[\\]+-]+\\Z", description: a name or an expression without spaces}
        constraint: *word
        account: *word
        cpus: {type: integer, minimum: 1}
