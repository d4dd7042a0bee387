title: A library under watch
experiments:
  host: {operations: [sign, verify], seconds: 1, cases: [stirred]}
