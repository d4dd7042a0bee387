# snakemake reproduce-all --profile profiles/slurm
executor: slurm
jobs: 20
# Unlike sacct, squeue needs no accounting database.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 5
seconds-between-status-checks: 3
latency-wait: 60
