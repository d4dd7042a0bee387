# A user's C scheme as the base of the constructions.
name: own-base
language: c
uses: [evp, forward-secure]
libraries: [crypto]

schemes:
  renamed: {title: Renamed Ed448}
  fss-mmm:
    encoding: own
    parameters:
      base: {default: renamed}
