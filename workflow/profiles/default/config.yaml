cores: all
# Snakemake's default scheduler starts a solver before every job.
scheduler: greedy
# sigbench locks each run's folder itself, with a lock that a hard kill cannot leave behind.
nolock: true
rerun-incomplete: true
rerun-triggers: [mtime, params, input]
# sigbench's stages print their own progress.
quiet: [host, progress, reason, rules]
