"""python -m sigbench.bundling.redraw SETTINGS: remakes a run's tables and report from its samples.

Keep this module's name and argument: later releases call it in the wheels of earlier bundles.
"""

import json
import sys
from pathlib import Path

from ..config.settings import read_settings
from ..errors import SigbenchError
from ..pipeline.analyse import analyse_run
from ..pipeline.plan import Plan
from ..report.writing import write_report

try:
    plan = Plan(read_settings(Path.cwd(), json.loads(sys.argv[1])), as_stored=True)
    analyse_run(plan)
    write_report(plan.folder)
except SigbenchError as error:
    print(f"sigbench: {error}", file=sys.stderr)
    sys.exit(error.exit_status)
