name: Toy-32
type: signature
nistkat-sha256: HASH
