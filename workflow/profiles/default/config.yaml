cores: all
# The default starts a solver before every job.
scheduler: greedy
# sigbench locks each run's folder itself, with a lock that a hard kill cannot leave behind.
nolock: true
rerun-incomplete: true
rerun-triggers: [mtime, params, input]
# The stages say what they are doing.
quiet: [host, progress, reason, rules]
