preset: "smoke"
studies: ["firmware", "methods", "signatures"]
hardware: "host,instructions"
on_every_profile: ["baselines"]
least_effect: 0.015
style: "lncs"
seed: 1
messages: null
message_bytes: 32
effort: 1
trials: 6
timeout: 30
presets: {"smoke": {"launches": 3, "keys": 2, "precision": 0.2}, "quick": {"launches": 20, "keys": 3, "precision": 0.05}, "paper": {"launches": 60, "keys": 16, "precision": 0.02}}
