studies: stirred
runtime: native
