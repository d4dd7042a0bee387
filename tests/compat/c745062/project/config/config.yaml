studies: [signatures, firmware]
preset: smoke
runtime: native
trials: 6
machine: A laptop
style: lncs
