name: sage
language: sage
module: scheme

schemes:
  @NAME@:
    title: @TITLE@
    security: 128
    # Keys and signatures may be any objects. Remove this once they are bytes, to get their sizes.
    encoding: none
