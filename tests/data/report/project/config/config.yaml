preset: smoke
studies: [mine, plain]
runtime: native
run: stored
machine: stored
