# --config key=value overrides these. config/README.md of sigbench lists every key.
studies: [@NAME@]
# smoke shows that all runs, and paper is for publishing.
preset: quick
# The figures' width and type: ieee, acm, lncs, iacr, or a width such as 120mm.
style: @STYLE@
